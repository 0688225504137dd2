"""The phone's side of each call, with the answer that the specification gives when the call is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from cast import (
    ALICE,
    IPHONE,
    IPHONE_STEP_UP,
    NEW_STEP_UP,
    PASSWORD,
    PAYOUT,
    PIN,
    AccountSession,
    InstallationSession,
    Operation,
    Phone,
    Session,
    StepUpKey,
)
from measurements import EVERY_PROBE, LOWEST_COLLECTOR, REQUIRED
from messages import INTACT, Spoil, signed
from script import Refused, Request, Script
from sealing import fields
from wire import ABSENT, Json, Object, answer_time, base64url, changed, digest, sha256

REGISTER = "/v1/installations/register"
KEY_CHALLENGE = "/v1/installations/challenge"
KEY_PROOF = "/v1/installations/verify"
SCAN_CHALLENGE = "/v1/integrity/challenge"
REPORT = "/v1/integrity/report"
SET_PIN = "/v1/account/app-pin"
ENTER_PIN = "/v1/account/app-pin/proof"
REENROL = "/v1/installations/stepup-key"


@dataclass(frozen=True)
class KeyChallenge:
    id: UUID
    phone: Phone
    payload: bytes


@dataclass(frozen=True)
class ScanChallenge:
    id: UUID
    nonce: bytes
    session: Session


@dataclass(frozen=True)
class PINProof:
    token: str
    nonce: bytes


class Scenario(Script):
    def __init__(self, held: Sequence[Phone | AccountSession], settings: Object) -> None:
        super().__init__(held, settings)
        self.pin_ids: dict[str, UUID] = {}

    # Requests

    def bare(self, operation: Operation) -> Request:
        query = f"?{operation.query}" if operation.query else ""
        return Request(operation.method, self.settings.get("path_prefix", "") + operation.path + query, operation.body)

    def _claims(self, operation: Operation, session: Session, nonce: bytes) -> Object:
        return {
            "version": 2,
            "installation_id": str(session.phone.id),
            **operation.description,
            "access_token_sha256": digest(session.token.encode()),
            "nonce": base64url(nonce),
            "timestamp": self.now,
        }

    def proved(
        self,
        operation: Operation = PAYOUT,
        session: Session = ALICE,
        spoil: Spoil = INTACT,
        nonce: bytes | None = None,
    ) -> Request:
        claims = self._claims(operation, session, nonce or self.fresh_nonce())
        proof, signature = signed(claims, session.phone.key, spoil)
        request = self.bare(operation).adding("Authorization", f"Bearer {session.token}")
        return request.adding("X-Access-Proof", proof).adding("X-Access-Signature", signature)

    def stepped_up(
        self,
        key: StepUpKey = IPHONE_STEP_UP,
        session: Session = ALICE,
        spoil: Spoil = INTACT,
        nonce: bytes | None = None,
        operation: Operation = PAYOUT,
    ) -> Request:
        nonce = nonce or self.fresh_nonce()
        claims = self._claims(operation, session, nonce) | {"purpose": "stepup", "factor": key.factor}
        proof, signature = signed(claims, key.key, spoil)
        request = self.proved(operation, session, nonce=nonce)
        return request.adding("X-Step-Up-Proof", proof).adding("X-Step-Up-Signature", signature)

    def with_pin(self, proof: PINProof, operation: Operation = PAYOUT, session: Session = ALICE) -> Request:
        return self.proved(operation, session, nonce=proof.nonce).adding("X-App-PIN-Proof", proof.token)

    def with_report(self, report: str, operation: Operation = PAYOUT, session: Session = ALICE) -> Request:
        return self.proved(operation, session).adding("X-Integrity-Report", report)

    def route(self, request: Request, refused: Refused = None, *requirements: Json) -> None:
        self.send(request, refused, route={"requires": requirements})

    def sign_in(self, session: Session, refused: Refused = None) -> None:
        self.send(self.proved(Operation.post("/sign-in", {}), session), refused, route={"session": "installation"})

    # Installations

    def register(self, phone: Phone, refused: Refused = None, body: Json = None, **answer: Json) -> None:
        usual = {"installation_id": str(phone.id), "stepup_key_registered": phone.step_up is not None}
        operation = Operation.post(REGISTER, phone.registration if body is None else body)
        self.send(self.bare(operation), refused, usual | answer)

    def key_challenge(self, phone: Phone = IPHONE, refused: Refused = None, **changes: Json) -> KeyChallenge:
        challenge_id, nonce, expiry = self.fresh_id(), self.fresh_nonce(), self.now + 120
        payload = self.keys.seal("key-challenge", fields(challenge_id, phone.identity, expiry, nonce))
        answer = {"challenge_id": str(challenge_id), "payload": base64url(payload), "expires_at": answer_time(expiry)}
        operation = Operation.post(KEY_CHALLENGE, {"installation_id": str(phone.id)} | changes)
        self.send(self.bare(operation), refused, answer, fresh={"id": str(challenge_id), "nonce": base64url(nonce)})
        return KeyChallenge(challenge_id, phone, payload)

    def prove_key(self, challenge: KeyChallenge, refused: Refused = None, **changes: Json) -> InstallationSession:
        body = {
            "installation_id": str(challenge.phone.id),
            "challenge_id": str(challenge.id),
            "payload": base64url(challenge.payload),
            "signature": base64url(challenge.phone.key.sign(challenge.payload).der),
        }
        session = self.installation_session(challenge.phone, challenge.id)
        answer = {"device_token": session.token, "expires_at": answer_time(self.now + 600)}
        self.send(self.bare(Operation.post(KEY_PROOF, body | changes)), refused, answer)
        return session

    def installation_session(self, phone: Phone = IPHONE, challenge_id: UUID | None = None) -> InstallationSession:
        content = fields(challenge_id or self.fresh_id(), phone.identity, self.now + 600)
        return InstallationSession("nis~" + base64url(self.keys.seal("installation-session", content)), phone)

    def reenrol(
        self,
        key: StepUpKey = NEW_STEP_UP,
        session: Session = ALICE,
        refused: Refused = None,
        spoil: Spoil = INTACT,
        changes: Object | None = None,
    ) -> None:
        nonce = self.fresh_nonce()
        claims = {
            "version": 1,
            "installation_id": str(session.phone.id),
            "purpose": "stepup_reenrol",
            "stepup_key_thumbprint": key.key.thumbprint,
            "nonce": base64url(nonce),
            "timestamp": self.now,
        }
        proof, signature = signed(claims, key.key, spoil)
        body = key.offer | {"stepup_key_proof": proof, "stepup_key_signature": signature, "password": PASSWORD}
        operation = Operation.post(REENROL, changed(body, changes or {}))
        self.send(self.proved(operation, session, nonce=nonce), refused, {"stepup_key_registered": True})

    # Scans

    def scan_challenge(self, session: Session = ALICE, refused: Refused = None, body: Json = b"{}") -> ScanChallenge:
        challenge = ScanChallenge(self.fresh_id(), self.fresh_nonce(), session)
        answer = {
            "challenge_id": str(challenge.id),
            "nonce": base64url(challenge.nonce),
            "platform": session.phone.platform,
            "required_probes": list(REQUIRED[session.phone.platform]),
            "optional_probes": self.settings.get("personal_probes", []),
            "expires_at": answer_time(self.now + 60),
        }
        fresh = {"id": answer["challenge_id"], "nonce": answer["nonce"]}
        self.send(self.proved(Operation.post(SCAN_CHALLENGE, body), session), refused, answer, fresh=fresh)
        return challenge

    def report_body(self, challenge: ScanChallenge, spoil: Spoil = INTACT) -> Object:
        phone = challenge.session.phone
        # A policy that places holds also reads what phones send unasked.
        unasked = {"device": EVERY_PROBE[phone.platform]["device"]} if self.settings.get("holds") else {}
        claims = {
            "version": 1,
            "installation_id": str(phone.id),
            "challenge_id": str(challenge.id),
            "challenge_nonce": base64url(challenge.nonce),
            "platform": phone.platform,
            "collected_at": self.now,
            "collector_version": LOWEST_COLLECTOR[phone.platform],
            "probe_results": REQUIRED[phone.platform] | unasked,
        }
        payload, signature = signed(claims, phone.key, spoil)
        return {"report_payload": payload or ABSENT, "report_signature": signature or ABSENT}

    def report(
        self,
        challenge: ScanChallenge,
        refused: Refused = None,
        spoil: Spoil = INTACT,
        decided: str = "allow",
        body: Json = None,
    ) -> str:
        report_id = str(self.fresh_id())
        request = self.proved(Operation.post(REPORT, body or self.report_body(challenge, spoil)), challenge.session)
        self.send(request, refused, {"integrity": {"report_id": report_id, "next": decided}}, fresh={"id": report_id})
        return report_id

    def scan(self, operation: Operation = PAYOUT, session: Session = ALICE, decision: str | None = None) -> str:
        """A whole scan for one action. A `decision` overrides the policy."""
        challenge = self.scan_challenge(session, body={"operation": operation.description})
        report_id = self.report(challenge, decided=decision or "allow")
        if decision:
            self.amend(decision=decision)
        return report_id

    # The PIN

    def set_pin(
        self, pin: Json = PIN, refused: Refused = None, session: Session = ALICE, password: Json = PASSWORD
    ) -> None:
        pin_id = self.fresh_id()
        request = self.proved(Operation.post(SET_PIN, {"pin": pin, "password": password}), session)
        self.send(request, refused, {"app_pin_set": True}, fresh={"id": str(pin_id)})
        if refused is None and isinstance(session, AccountSession):
            self.pin_ids[session.account] = pin_id

    def enter_pin(
        self,
        pin: Json = PIN,
        refused: Refused = None,
        session: AccountSession = ALICE,
        operation: Operation = PAYOUT,
        changes: Object | None = None,
        takes: int = 0,
    ) -> PINProof:
        """`takes` is how many seconds pass before the answer."""
        nonce, expiry = self.fresh_nonce(), self.now + takes + 120
        body = {"pin": pin, "request": operation.description | {"nonce": base64url(nonce)}}
        named = sha256(fields(operation.method, operation.path, operation.query, sha256(operation.body), nonce))
        pin_id = self.pin_ids.get(session.account, UUID(int=0))
        token = base64url(self.keys.seal("pin-proof", fields(pin_id, expiry, session.digest, named)))
        request = self.proved(Operation.post(ENTER_PIN, changed(body, changes or {})), session)
        self.send(request, refused, {"app_pin_proof": token, "expires_at": answer_time(expiry)})
        return PINProof(token, nonce)
