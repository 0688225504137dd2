"""The host that a sequence describes, and the running of its steps: Vectors/README.md."""

import hashlib
import hmac
import secrets
from uuid import UUID, uuid4

from calls import answer
from encoding import Object, read_base64url
from expectations import compare
from keys import read_key
from messages import Message
from refusals import Failure
from requirements import Approval, second_stage
from server import AccountSession, Limit, PinSettings, Request, Settings
from sessions import prove
from store import Hold, Installation, StepUpKey, Store
from tokens import Keyring

POLICY = {"complete": "allow", "partial": "allow", "incomplete": "scan_again", "invalid": "review"}


class Sequence:
    """A `Server` whose clock, chance and policy follow the current step."""

    def __init__(self, vector: Object) -> None:
        state = vector["state"]
        self.usual_settings: Object = vector.get("settings", {})
        self.keyring = _keyring(vector["keys"])
        self.store = Store(self.reach)
        self.password = state.get("password")
        self.sessions = {each["token"]: _session(each) for each in state.get("sessions", [])}
        for installation in map(_installation, state.get("installations", [])):
            self.store.installations[installation.id] = installation
        self.clock = 0
        self.step: Object = {}

    def run(self, steps: list[Object]) -> None:
        for number, step in enumerate(steps, 1):
            self.clock, self.step = step["at"], dict(step)
            try:
                if "action" in step:
                    self._act(step)
                else:
                    compare(step["expect"], self._outcome(step))
                    if "meanwhile" in self.step:
                        raise AssertionError(f"{step['meanwhile']['before']} was never reached")
            except AssertionError as mismatch:
                raise AssertionError(f"step {number}: {mismatch}") from None

    def reach(self, point: str) -> None:
        step = self.step
        if step.get("meanwhile", {}).get("before") == point:
            meanwhile = step.pop("meanwhile")
            self.run(meanwhile.get("steps", []))
            self.clock, self.step = meanwhile.get("until", self.clock), step

    def _outcome(self, step: Object) -> Object | Failure | None:
        request, route = _request(step["request"]), step.get("route")
        try:
            if route is None:
                return answer(self, request)
            caller = prove(self, request, route.get("session", "account"))
            if step.get("meanwhile", {}).get("before") == "second_stage":
                self.reach("second_stage")
                caller = second_stage(self, caller, request)
            Approval(self, caller, request).require(route.get("requires", []))
        except Failure as failure:
            return failure
        return None

    def _act(self, step: Object) -> None:
        thumbprint = bytes.fromhex(step.get("thumbprint", ""))
        match step["action"]:
            case "switch_off":
                self.store.switched_off[thumbprint] = step["code"]
            case "switch_on":
                self.store.switched_off.pop(thumbprint, None)
            case "freeze":
                self.store.frozen.add(step["account"])
            case "unfreeze":
                self.store.frozen.discard(step["account"])
            case "erase":
                self.store.erase(UUID(step["installation_id"]), thumbprint)
            case "place_hold":
                self.store.holds[thumbprint] = Hold(step["decision"], step["expires_at"])
            case "clear_hold":
                if hold := self.store.holds.get(thumbprint):  # Ended but kept, for ACTION-11
                    hold.expires_at = min(hold.expires_at, self.clock)
            case "set_keys":
                self.keyring = _keyring(step["keys"])
            case "add_session":
                self.sessions[step["session"]["token"]] = _session(step["session"])
            case unknown:
                raise ValueError(f"unknown action {unknown}")

    @property
    def settings(self) -> Settings:
        chosen = dict(self.step.get("settings", self.usual_settings))
        chosen["pin"] = PinSettings(**chosen.get("pin", {}))
        chosen["limits"] = {name: Limit(**limit) for name, limit in chosen.get("limits", {}).items()}
        return Settings(**chosen)

    def now(self) -> int:
        return self.clock

    def fresh_id(self) -> UUID:
        given = self.step.get("fresh", {}).get("id")
        return UUID(given) if given else uuid4()

    def fresh_nonce(self) -> bytes:
        return read_base64url(self.step.get("fresh", {}).get("nonce", "")) or secrets.token_bytes(32)

    def account_session(self, token: str) -> AccountSession | None:
        return self.sessions.get(token)

    def accepts_credentials(self, account: str, body: Message) -> bool:
        return self.password is not None and body.members.get("password") == self.password

    def decide(self, judgement: str) -> str:
        return "second_factor" if self.finds_typing_service() else str(self.step.get("decision", POLICY[judgement]))

    def finds_typing_service(self) -> bool:
        return "may_be_typing" in self.step

    def hash_pin(self, secret: bytes, salt: bytes) -> bytes:
        self.reach("rekey_pin")
        return _slow_hash(secret, salt)

    def compare_pin(self, secret: bytes, salt: bytes, expected: bytes) -> bool | None:
        self.reach("compare_pin")
        return None if self.step.get("comparison_fails") else hmac.compare_digest(_slow_hash(secret, salt), expected)


def _slow_hash(secret: bytes, salt: bytes) -> bytes:
    """Far too cheap for real PINs. No vector sees the hash."""
    return hashlib.scrypt(secret, salt=salt, n=2, r=1, p=1, dklen=32)


def _keyring(keys: Object) -> Keyring:
    by_id = {bytes.fromhex(key_id): bytes.fromhex(key) for key_id, key in keys["keys"].items()}
    return Keyring(bytes.fromhex(keys["current"]), by_id)


def _session(given: Object) -> AccountSession:
    bound = (UUID(given["installation_id"]), bytes.fromhex(given["thumbprint"])) if "thumbprint" in given else None
    return AccountSession(given["account"], given["id"], bound)


def _installation(given: Object) -> Installation:
    extra = given.get("step_up")
    step_up = StepUpKey(read_key(extra["key"]), extra["factor"], extra["window_seconds"]) if extra else None
    return Installation(UUID(given["id"]), given["platform"], read_key(given["key"]), step_up, given["proved"])


def _request(given: Object) -> Request:
    body = read_base64url(given.get("body_base64url", "")) or given.get("body", "").encode()
    return Request(given["method"], given["target"], given["headers"], given["address"], body)
