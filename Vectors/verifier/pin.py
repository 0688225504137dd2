"""The PIN and its proofs: pin.md."""

import re
import secrets
from contextlib import suppress
from uuid import UUID, uuid4

from encoding import Object, sha256, write_time
from limits import count
from messages import Message
from refusals import Failure, Unavailable, check, need
from scans import described
from server import Server
from sessions import Caller, reauthenticate
from store import Pin, Verifier
from tokens import join


def set_pin(server: Server, caller: Caller, body: Message) -> Object:
    digits = body.text("pin")
    reauthenticate(server, caller, body)
    check(re.fullmatch("[0-9]*", digits) is not None and len(digits) == server.settings.pin.digits, "PIN-1")
    count(server, "pin_changes", caller.account)
    server.store.pins[caller.account] = Pin(server.fresh_id(), _verifier(server, caller.account, digits))
    return {"app_pin_set": True}


def enter_pin(server: Server, caller: Caller, body: Message) -> Object:
    account, request, digits = caller.account, body.object("request"), body.text("pin")
    request_digest = sha256(described(request) + request.nonce("nonce"))
    _claimable(server, account)
    count(server, "pin_checks", account)

    pin, claim = _claimable(server, account), uuid4()
    pin.claims[claim] = server.now() + server.settings.pin.lease_seconds
    pin_id, verifier = pin.id, pin.verifier

    right, has_key = None, verifier.key_id in server.keyring.keys
    if has_key:
        secret = server.keyring.mac(verifier.key_id, "pin", join(account, digits))
        right = server.compare_pin(secret, verifier.salt, verifier.hash)
    if right is None:
        with suppress(Failure):
            _settle(server, account, pin_id, claim, right)
        raise Unavailable("pin_unavailable", "wait" if has_key else "set_pin")
    pin = _settle(server, account, pin_id, claim, right)
    check(right, "PIN-6" if pin.lock else "PIN-5")
    if verifier.key_id != server.keyring.current:
        moved = _verifier(server, account, digits)
        if server.store.pins[account].id == pin_id:  # The hash is slow, so the PIN may have been replaced
            server.store.pins[account].verifier = moved

    expiry = server.now() + 120
    proof = server.keyring.seal("pin-proof", pin_id, expiry, caller.session_digest, request_digest)
    return {"app_pin_proof": proof, "expires_at": write_time(expiry)}


def check_pin_proof(server: Server, caller: Caller, header: str) -> None:
    pin_id, expiry, session, request = server.keyring.open("pin-proof", header, "PINPROOF-2", "PINPROOF-3")
    check(0 < expiry - server.now() <= 240, "PINPROOF-4")
    check(session == caller.session_digest, "PINPROOF-5")
    check(request == sha256(join(*caller.operation, caller.nonce)), "PINPROOF-6")
    check(need(server.store.pins.get(caller.account), "PINPROOF-7").id.bytes == pin_id, "PINPROOF-7")


def _claimable(server: Server, account: str) -> Pin:
    pin, settings = need(server.store.pins.get(account), "PIN-2"), server.settings.pin
    check(not _locked(server, pin), "PIN-3")
    pin.claims = {claim: end for claim, end in pin.claims.items() if server.now() < end}
    room = min(settings.concurrent_checks, settings.tries - pin.wrong_tries)
    check(len(pin.claims) < room, "PIN-4", retry_after_seconds=1)
    return pin


def _settle(server: Server, account: str, pin_id: UUID, claim: UUID, right: bool | None) -> Pin:
    """`right` is None for a comparison that was not run. A shared store would write the result by `replace_pin`."""
    pin = need(server.store.pins.get(account), "PIN-7")
    check(pin.id == pin_id, "PIN-7")
    if claim not in pin.claims or server.now() >= pin.claims[claim]:
        raise Unavailable("pin_unavailable")
    check(not _locked(server, pin), "PIN-3")
    del pin.claims[claim]
    if right is not None:
        pin.wrong_tries = 0 if right else pin.wrong_tries + 1
    pin.lock = _locked(server, pin)
    return pin


def _locked(server: Server, pin: Pin) -> bool:
    return pin.lock or pin.wrong_tries >= server.settings.pin.tries


def _verifier(server: Server, account: str, digits: str) -> Verifier:
    key_id, salt = server.keyring.current, secrets.token_bytes(32)
    return Verifier(key_id, salt, server.hash_pin(server.keyring.mac(key_id, "pin", join(account, digits)), salt))
