"""The phones, sessions and requests that the sequences share."""

from dataclasses import dataclass, replace
from uuid import UUID

from sealing import fields
from signing import Key
from wire import Json, Object, derive_id, digest, sha256, write

PASSWORD = "correct horse"
PIN = "048163"
OTHER_PIN = "592704"


@dataclass(frozen=True)
class StepUpKey:
    key: Key
    factor: str = "biometric"
    window_seconds: int = 0

    @property
    def json(self) -> Object:
        return {"key": self.key.jwk, "factor": self.factor, "window_seconds": self.window_seconds}

    @property
    def offer(self) -> Object:
        mode = "windowed" if self.window_seconds else "per_use"
        auth = {"factor": self.factor, "mode": mode, "window_seconds": self.window_seconds}
        return {"stepup_public_key": self.key.jwk, "stepup_key_auth": auth}


@dataclass(frozen=True)
class Phone:
    id: UUID
    platform: str
    key: Key
    step_up: StepUpKey | None = None
    proved: bool = True

    @property
    def json(self) -> Object:
        record = {"id": str(self.id), "platform": self.platform, "key": self.key.jwk, "proved": self.proved}
        return record | ({"step_up": self.step_up.json} if self.step_up else {})

    @property
    def names(self) -> Object:
        return {"installation_id": str(self.id), "thumbprint": self.key.thumbprint}

    @property
    def identity(self) -> bytes:
        return fields(self.id, bytes.fromhex(self.key.thumbprint))

    @property
    def registration(self) -> Object:
        body = {"installation_id": str(self.id), "platform": self.platform, "public_key": self.key.jwk}
        return body | (self.step_up.offer if self.step_up else {})


@dataclass(frozen=True)
class AccountSession:
    token: str
    account: str
    id: str
    phone: Phone
    is_bound: bool = True

    @property
    def json(self) -> Object:
        session: Object = {"token": self.token, "account": self.account, "id": self.id}
        return session | (self.phone.names if self.is_bound else {})

    @property
    def digest(self) -> bytes:
        return sha256(fields(self.phone.identity, "account", self.account, self.id))


@dataclass(frozen=True)
class InstallationSession:
    token: str
    phone: Phone


Session = AccountSession | InstallationSession


@dataclass(frozen=True)
class Operation:
    """A request as the app means it, before any header."""

    method: str
    path: str
    query: str = ""
    body: bytes = b""

    @staticmethod
    def post(path: str, body: Json) -> "Operation":
        return Operation("POST", path, body=body if isinstance(body, bytes) else write(body).encode())

    @property
    def description(self) -> Object:
        return {"method": self.method, "path": self.path, "query": self.query, "body_sha256": digest(self.body)}


IPHONE_STEP_UP = StepUpKey(Key("iphone step-up"))
ANDROID_STEP_UP = StepUpKey(Key("android step-up"), "passcode", 30)
NEW_STEP_UP = StepUpKey(Key("re-enrolled step-up"))
STRANGER = Key("stranger")

IPHONE = Phone(derive_id("iphone"), "ios", Key("iphone"), IPHONE_STEP_UP)
ANDROID = Phone(derive_id("android"), "android", Key("android"), ANDROID_STEP_UP)
PLAIN_IPHONE = replace(IPHONE, step_up=None)
# Another key, which takes the iPhone's ID once that is free.
USURPER = replace(IPHONE, key=STRANGER)

ALICE = AccountSession("token-alice", "alice", "session-1", IPHONE)
ALICE_REFRESHED = replace(ALICE, token="token-alice-refreshed")
ALICE_AGAIN = AccountSession("token-alice-again", "alice", "session-2", IPHONE)
# These have Alice's session ID, so that only the phone or only the account tells them from hers.
ALICE_ON_ANDROID = AccountSession("token-alice-android", "alice", "session-1", ANDROID)
BOB = AccountSession("token-bob", "bob", "session-1", IPHONE)

PAYOUT = Operation("POST", "/payouts", "currency=EUR", b'{"amount":2500}')
OTHER_PAYOUTS = {
    "method": replace(PAYOUT, method="PUT"),
    "path": replace(PAYOUT, path="/refunds"),
    "query": replace(PAYOUT, query="currency=GBP"),
    "body": replace(PAYOUT, body=b'{"amount":9500}'),
    "split between path and query": replace(PAYOUT, path="/payoutsc", query="urrency=EUR"),
}
