"""The browser's and the app's side of a sign-in, by docs/spec/handoff.md."""

from dataclasses import dataclass, replace
from uuid import UUID

from cast import IPHONE, AccountSession, Operation, Phone
from messages import INTACT, Spoil
from scenario import Scenario
from script import Refused, Request
from sealing import fields
from wire import ABSENT, Json, Object, answer_time, base64url, derive, sha256

ORIGIN = "https://app.example.org"
AUTHORIZE = "/native/sign-in"
CALLBACK = "/native/sign-in/complete"
EXCHANGE = "/api/client/v1/auth/exchange"
SESSION = "/api/client/v1/session"

# RFC 7636, appendix B
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
STATE = base64url(derive("state"))

BROWSER = {"account": "alice", "secret": "cookie-1"}


def configuration(**changes: Json) -> Object:
    offer = {
        "enabled": True,
        "clients": ["android", "ios"],
        "codeChallengeMethods": ["S256"],
        "authorizationPath": AUTHORIZE,
        "exchangePath": EXCHANGE,
        "sessionPath": SESSION,
        "sessionBinding": "required",
        "minimumAppVersions": {},
    }
    return {"contractVersion": 2, "origin": ORIGIN, "authentication": {"nativeSignIn": offer | changes}}


@dataclass(frozen=True)
class Attempt:
    client: str = "ios"
    version: str = "1.2.0+7"
    verifier: str = VERIFIER
    state: str = STATE

    def target(self, **changes: Json) -> str:
        """The canonical one, but for `changes`, which are written as they stand."""
        query = {
            "client": self.client,
            "app_version": self.version.replace("+", "%2B"),
            "code_challenge": base64url(sha256(self.verifier.encode())),
            "code_challenge_method": "S256",
            "state": self.state,
        } | changes
        return f"{AUTHORIZE}?" + "&".join(f"{name}={value}" for name, value in query.items() if value is not ABSENT)


USUAL = Attempt()


@dataclass(frozen=True)
class Grant:
    id: UUID
    code: str
    attempt: Attempt
    account: str


@dataclass(frozen=True)
class AppSession:
    token: str
    phone: Phone | None
    answer: Object

    def on(self, phone: Phone) -> AccountSession:
        """For signing requests. Only its token and phone show in them."""
        return AccountSession(self.token, "", "", phone)


class SignIn(Scenario):
    kind = "sign_in"

    def __init__(self, *phones: Phone, limits: Object | None = None, **site: Json) -> None:
        super().__init__([IPHONE, *phones], {"site": site} | ({"limits": limits} if limits else {}))

    def set_site(self, **site: Json) -> None:
        self.act("set_site", site=site)

    def set_account(self, status: str) -> None:
        self.act("set_account", account="alice", status=status)

    def get(self, path: str, refused: Refused = None, answer: Object | None = None) -> None:
        self.send(Request("GET", path, b""), refused, answer)

    def form(self, attempt: Attempt = USUAL, browser: Object = BROWSER) -> str:
        """The confirmation that the server would put in its form now."""
        context = sha256(fields(browser["account"], browser["secret"], attempt.target().partition("?")[2]))
        return base64url(self.keys.seal("handoff-confirmation", fields(self.now + 600), context=context))

    def visit(self, target: str, refused: Refused = None, attempt: Attempt = USUAL, method: str = "GET") -> None:
        answer = {"form": attempt.target(), "confirmation": self.form(attempt)}
        self.send(Request(method, target, b""), refused, answer, route={"browser": BROWSER})

    def confirm(
        self,
        attempt: Attempt = USUAL,
        refused: Refused = None,
        browser: Object = BROWSER,
        body: str | None = None,
        origins: tuple[str, ...] = (ORIGIN,),
        denied: bool = False,
        fetch_site: str | None = None,
    ) -> Grant:
        grant = Grant(self.fresh_id(), base64url(self.fresh_nonce()), attempt, browser["account"])
        body = f"confirmation={self.form(attempt, browser)}&decision=allow" if body is None else body
        request = Request("POST", attempt.target(), body.encode(), tuple(("Origin", each) for each in origins))
        result = "error=access_denied" if denied else f"code={grant.code}"
        self.send(
            request.adding("Sec-Fetch-Site", fetch_site),
            refused,
            {"redirect": f"{ORIGIN}{CALLBACK}?{result}&state={attempt.state}"},
            route={"browser": browser},
            fresh=None if denied else {"id": str(grant.id), "secret": grant.code},
        )
        return grant

    def exchanging(
        self, grant: Grant, phone: Phone | None = IPHONE, body: Json = None, spoil: Spoil = INTACT
    ) -> Request:
        usual = {"code": grant.code, "codeVerifier": grant.attempt.verifier}
        operation = Operation.post(EXCHANGE, usual if body is None else body)
        request = self.proved(operation, self.installation_session(phone), spoil) if phone else self.bare(operation)
        return request.adding("X-Client", grant.attempt.client).adding("X-App-Version", grant.attempt.version)

    def exchange(
        self, grant: Grant, refused: Refused = None, phone: Phone | None = IPHONE, request: Request | None = None
    ) -> AppSession:
        secret = base64url(self.fresh_nonce())
        answer = {
            "sessionId": str(grant.id),
            "expiresAt": answer_time(self.now + 43_200),
            "bound": phone is not None,
            "account": {"name": grant.account},
        }
        session = AppSession(f"handoff_{secret}", phone, answer)
        request = request or self.exchanging(grant, phone)
        self.send(request, refused, answer | {"sessionToken": session.token}, fresh={"secret": secret})
        return session

    def use(self, session: AppSession, refused: Refused = None, method: str = "GET") -> None:
        operation = Operation(method, SESSION)
        request = self.bare(operation).adding("Authorization", f"Bearer {session.token}")
        if session.phone:
            request = self.proved(operation, session.on(session.phone))
        self.send(request, refused, {"revoked": True} if method == "DELETE" else session.answer)

    def pay(self, session: AppSession, refused: Refused = None, phone: Phone = IPHONE) -> None:
        self.route(self.proved(session=session.on(phone)), refused)


def claiming(grant: Grant, **changes: Json) -> Grant:
    """The same code, in the hands of an app that says something else."""
    return replace(grant, attempt=replace(grant.attempt, **changes))
