"""Sessions, the request proof and re-authentication: requests.md."""

from dataclasses import dataclass
from typing import Literal, NamedTuple
from uuid import UUID

from encoding import sha256
from installations import active, spend_nonce
from limits import count, count_address, take_back
from messages import Message, readable
from refusals import Refusal, check, need
from server import Request, Server
from store import Installation
from tokens import join

Takes = Literal["installation", "account", "either"]


class Operation(NamedTuple):
    """A request, as proofs, scans and PIN entries name it."""

    method: str
    path: str
    query: str
    body_digest: bytes


@dataclass(frozen=True)
class Caller:
    """What a request proof establishes."""

    installation: Installation
    signed_in_as: str | None
    session_digest: bytes
    token_digest: bytes
    operation: Operation
    nonce: bytes
    checked_at: int

    @property
    def account(self) -> str:
        return need(self.signed_in_as, "SESSION-2")


def bearer_token(request: Request) -> str:
    authorization = need(request.header("Authorization"), "SESSION-1")
    words = [word for word in authorization.split(" ") if word]
    check(len(authorization.encode()) <= 16_384 and len(words) == 2 and words[0].lower() == "bearer", "SESSION-1")
    return words[1]


def prove(server: Server, request: Request, takes: Takes) -> Caller:
    token, account = bearer_token(request), None
    if token.startswith("nis~"):
        check(takes != "account", "SESSION-2")
        opened_by, identity, expiry = server.keyring.open("installation-session", token[4:], "SESSION-4", "SESSION-5")
        check(server.now() < expiry, "SESSION-6")
        installation_id, thumbprint = UUID(bytes=identity[:16]), identity[16:]
        session_fields = join("installation", opened_by)
    else:
        check(takes != "installation", "SESSION-3")
        session = need(server.account_session(token), "SESSION-7")
        installation_id, thumbprint = need(session.installation, "SESSION-8")
        account, session_fields = session.account, join("account", session.account, session.id)
    installation = active(server, installation_id, thumbprint)
    check(installation.proved, "SESSION-9" if account is None else "SESSION-10")

    check(request.target.startswith(server.settings.path_prefix + "/"), "REQUEST-1")
    path, _, query = request.target.removeprefix(server.settings.path_prefix).partition("?")
    operation, token_digest = Operation(request.method, path, query, sha256(request.body)), sha256(token.encode())

    proof = readable(need(request.header("X-Access-Proof"), "REQUEST-2"), "REQUEST-3")
    check(proof.integer("version") == 2, "REQUEST-4")
    check(proof.id("installation_id") == installation.id, "REQUEST-5")
    check_operation(proof, operation, "REQUEST-6", "REQUEST-7", "REQUEST-8", "REQUEST-9")
    check(proof.digest("access_token_sha256") == token_digest, "REQUEST-10")
    nonce, checked_at = proof.nonce("nonce"), server.now()
    check(abs(proof.integer("timestamp") - checked_at) <= 120, "REQUEST-11")
    signature = need(request.header("X-Access-Signature"), "REQUEST-12")
    check(installation.key.signed(proof.data, signature), "REQUEST-13")
    if account is None:
        count_address(server, "installation_requests", request.address)
    spend_nonce(server, installation, nonce, checked_at, "REQUEST-14")
    check(account not in server.store.frozen, "SESSION-13")
    if account is not None and account not in installation.links:
        check(server.store.link(installation, account), "INSTALLATION-1")

    session_digest = sha256(installation.identity + session_fields)
    return Caller(installation, account, session_digest, token_digest, operation, nonce, checked_at)


def check_operation(proof: Message, actual: Operation, *rules: str) -> None:
    """All four members are read before any is compared."""
    claimed = Operation(proof.text("method"), proof.text("path"), proof.text("query"), proof.digest("body_sha256"))
    for claim, fact, rule in zip(claimed, actual, rules, strict=True):
        check(claim == fact, rule)


def reauthenticate(server: Server, caller: Caller, body: Message) -> None:
    by_account = count(server, "wrong_credentials_per_account", caller.account)
    try:
        by_installation = count(server, "wrong_credentials_per_installation", caller.installation.key.thumbprint)
    except Refusal:
        take_back(server, by_account)
        raise
    check(server.accepts_credentials(caller.account, body), "SESSION-11")
    take_back(server, by_account)
    take_back(server, by_installation)
