"""The app's and the operator's side of admission, by docs/spec/attestation.md."""

from dataclasses import dataclass, replace

import android
import apple
from attesting import b64
from cast import ALICE, PAYOUT, AccountSession, Operation, Phone, Session
from certificates import DAY, key_info
from evidence import NEW_KEY, Binding, Evidence
from scenario import Scenario
from script import Refused, Request
from sealing import fields
from wire import ABSENT, Json, Object, answer_time, base64url, digest, sha256

APPLICATION = "wallet"
OTHER = "shop"
ANDROID_APP = {"package": android.PACKAGE, "signer": android.SIGNER.hex()}
ORIGIN = "https://app.example.org"
API_KEY = "nak_example"
PAYLOAD = PAYOUT.body.decode()
INSTALLATION_PATH = "/v1/installations/attestation"

CODES = ("email_code", "text_message_code")
OPENINGS = ("sign_in", "guest_session")
ACTIONS = (*CODES, *OPENINGS, "request")

# The purposes of a binding.
REGISTER = "register"
SIGN_IN = "sign-in"
OVER_PAYLOAD = f"payload.{digest(PAYOUT.body)}"

SETTINGS: Object = {
    "roots": {
        "app_attest": [b64(key_info(apple.ROOT))],
        "receipts": [b64(key_info(apple.RECEIPT_ROOT))],
        "android": [b64(key_info(android.ROOT.subject))],
    },
    "revoked": [],
    "trust_seconds": 90 * DAY,
}


@dataclass(frozen=True)
class Admitted:
    credential: str
    trust: str | None = None
    reason: str | None = None

    @property
    def by_session(self) -> "Admitted":
        return replace(self, credential="session")

    @property
    def attestation(self) -> Object:
        if self.trust is None:
            return {}
        shown = {"status": "verified" if self.trust == "hardware" else self.trust, "trust": self.trust}
        return {"attestation": shown | ({"reason": self.reason} if self.reason else {})}


def degraded(reason: str) -> Admitted:
    return Admitted("attestation", "degraded", reason)


HARDWARE = Admitted("attestation", "hardware")
UNLOCKED_PHONE = degraded("bootloader_unlocked")
CANNOT_ATTEST = degraded("device_cannot_attest")
DEVELOPMENT = Admitted("development", "development")
BY_API_KEY = Admitted("api_key")
BY_ORIGIN = Admitted("origin")
UNATTESTED = Admitted("older_sdk")

# What a request is given, or else the rule or the whole refusal that it meets.
Outcome = Admitted | str | Object
# Evidence that is bound as its call requires, or a finished object that is sent as it stands.
Offer = Evidence | Object


def limit(name: str, count: int, seconds: int = 3600) -> Object:
    return {name: {"count": count, "window_seconds": seconds}}


class Admission(Scenario):
    """It begins with one application, which has an app on each platform."""

    kind = "admission"

    def __init__(self, *held: AccountSession, **settings: Json) -> None:
        super().__init__(held, SETTINGS | settings)
        self.enter(APPLICATION)

    # The operator

    def enter(self, application: str) -> None:
        """Makes an application with an app on each platform, which later steps are for."""
        self.application = application
        self.configure(ios_apps=[apple.APP], android_apps=[ANDROID_APP])

    def operate(self, action: str, **members: Json) -> None:
        self.act(action, application=self.application, **members)

    def configure(self, **changes: Json) -> None:
        self.operate("configure", **changes)

    def start_development(self, hours: int = 1) -> None:
        self.operate("start_development", hours=hours)

    def end_development(self) -> None:
        self.operate("end_development")

    def set_api_keys(self, *keys: str) -> None:
        self.operate("set_api_keys", api_keys=keys)

    def set_revoked(self, *serials: int) -> None:
        self.act("set_revoked", revoked=[f"{serial:x}" for serial in serials])

    # Making an attestation

    def challenge(self, phone: Phone | None = None, application: str | None = None) -> str:
        """One that the server could issue now, to an application or to one of its installations."""
        audience = fields(application or self.application, bytes.fromhex(phone.key.thumbprint) if phone else b"")
        content = fields(self.fresh_id(), self.now + 300)
        return base64url(self.keys.seal("attestation-challenge", content, context=sha256(audience)))

    def bound(
        self, *parts: Evidence, to: str | Phone = SIGN_IN, challenge: str | None = None, suffix: str | None = None
    ) -> Object:
        """An `attestation` object with the members of all its `parts`, for a purpose or an installation."""
        if isinstance(to, Phone):
            binding = Binding(challenge or self.challenge(to), suffix or f"{to.key.thumbprint}.installation", self.now)
        else:
            binding = Binding(challenge or self.challenge(), suffix or f"{self.application}.{to}", self.now)
        return {name: value for part in parts for name, value in part.members(binding).items()}

    def _finished(self, offer: Offer, to: str | Phone) -> Object:
        return offer if isinstance(offer, dict) else self.bound(offer, to=to)

    # The calls of an application

    def _unproved(self, call: str, body: Json) -> Request:
        return self.bare(Operation.post(f"/{call}", body)).adding("X-App-Id", self.application or None)

    def _issued(self) -> Object:
        return {"challenge": True, "expires_at": answer_time(self.now + 300)}

    def ask_for_challenge(self, refused: Refused = None) -> None:
        self.send(self._unproved("challenge", {}), refused, self._issued(), route={"admission": "challenge"})

    def register_key(self, offer: Offer = NEW_KEY, refused: Refused = None) -> None:
        body = self._finished(offer, REGISTER) | {"platform": ABSENT}
        self.send(self._unproved("register_key", body), refused, route={"admission": "register_key"})

    def sign_payload(self, offer: Offer, refused: Refused = None, payload: str = PAYLOAD) -> None:
        """`payload` is the one that the server has."""
        body = self._finished(offer, OVER_PAYLOAD) | {"platform": ABSENT}
        call = "token_payload" if "integrityToken" in body else "payload"
        self.send(self._unproved(call, body), refused, route={"admission": call, "payload": payload})

    def admit(
        self,
        action: str,
        outcome: Outcome,
        offer: Offer | None = None,
        api_key: str | None = None,
        origin: str | None = None,
        **sessions: str,
    ) -> None:
        """`sessions` may name the one that the request is `under`, and the one that it `opens`."""
        body = {} if offer is None else {"attestation": self._finished(offer, SIGN_IN)}
        request = self._unproved(action, body).adding("X-Api-Key", api_key).adding("Origin", origin)
        route = {"admission": action, **sessions}
        if isinstance(outcome, Admitted):
            self.send(request, None, {"credential": outcome.credential} | outcome.attestation, route=route)
        else:
            self.send(request, outcome, route=route)

    def google_answered(self, status: int, body: Object) -> None:
        """Gives the last step an answer from Google."""
        self._steps[-1]["google"] = {"status": status, "body": body}

    # The calls of an installation

    def installation_call(self, request: Request, refused: Refused = None, answer: Object | None = None) -> None:
        """Unless it has another `answer`, it gets a challenge."""
        route = {"admission": "installation", "application": self.application}
        self.send(request, refused, answer or self._issued(), route=route)

    def attesting(self, body: Json, session: Session = ALICE) -> Request:
        return self.proved(Operation.post(INSTALLATION_PATH, body), session)

    def attest(self, outcome: Outcome, offer: Offer, session: Session = ALICE) -> None:
        request = self.attesting({"attestation": self._finished(offer, session.phone)}, session)
        if isinstance(outcome, Admitted):
            self.installation_call(request, answer=outcome.attestation)
        else:
            self.installation_call(request, outcome)

    def require(self, trust: str, refused: Refused = None, session: Session = ALICE) -> None:
        route = {"admission": "trusted", "application": self.application, "trust": trust}
        self.send(self.proved(session=session), refused, route=route)
