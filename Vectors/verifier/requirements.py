"""Weighing the requirements of a host's route: requests.md. They are written as in the vectors."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from encoding import Object, sha256
from installations import active
from pin import check_pin_proof
from refusals import Refusal, check, need
from scans import check_no_hold, check_scan
from server import Request, Server
from sessions import Caller, bearer_token
from stepup import check_step_up
from store import Report, StepUpKey
from tokens import join

Requirement = str | Object

SECOND_FACTOR: Requirement = {"any_of": [{"step_up": "any"}, "app_pin"]}
STOPS = {"ACTION-8": 1, "ACTION-9": 2}


def second_stage(server: Server, caller: Caller, request: Request) -> Caller:
    check(server.now() - caller.checked_at < 120, "APPROVAL-2")
    session = need(server.account_session(bearer_token(request)), "SESSION-7")
    identity = caller.installation.id, caller.installation.key.thumbprint
    digest = sha256(caller.installation.identity + join("account", session.account, session.id))
    check(session.installation == identity and digest == caller.session_digest, "SESSION-7")
    installation = active(server, *identity)
    check(caller.account not in server.store.frozen, "SESSION-13")
    check(caller.account in installation.links, "SESSION-12")
    return replace(caller, installation=installation)


def strictest(refusals: list[Refusal]) -> Refusal:
    """A block, then a hold, and then whichever is listed first."""
    return max(refusals, key=lambda refusal: STOPS.get(refusal.rule or "", 0))


@dataclass
class Approval:
    """Each proof is checked only if a requirement calls for it, and only once."""

    server: Server
    caller: Caller
    request: Request
    used_report: UUID | None = None
    bad_step_up: Refusal | None = None

    def require(self, requirements: list[Requirement]) -> None:
        failures: list[Refusal] = []
        for requirement in requirements:
            try:
                if rule := self.unmet(requirement):
                    failures.append(Refusal(rule))
            except Refusal as bad_proof:
                failures.append(bad_proof)
        if failures:
            raise strictest(failures)
        if self.used_report:
            check(self.server.store.spend_report(self.used_report), "ACTION-5")

    def unmet(self, requirement: Requirement) -> str | None:
        """The rule by which a requirement is unmet, or None if it is met. A bad proof raises."""
        match requirement:
            case "scan":
                return self._unmet_scan(SECOND_FACTOR)
            case {"scan_second_factor": second_factor}:
                return self._unmet_scan(second_factor)
            case "app_pin":
                return None if self._pin else "PINPROOF-1"
            case {"step_up": factor, "only": list(only)}:
                return self._unmet_step_up(factor, only)
            case {"step_up": factor}:
                return self._unmet_step_up(factor, [])
            case {"any_of": list(alternatives)}:
                return self._unmet_alternatives(alternatives)
        raise ValueError(f"unknown requirement {requirement}")

    def _unmet_alternatives(self, alternatives: list[Requirement]) -> str | None:
        """No short cut: a bad proof refuses the request even after an alternative that is met."""
        rules: list[str | None] = []
        bad_proofs: list[Refusal] = []
        for alternative in alternatives:
            try:
                rules.append(self.unmet(alternative))
            except Refusal as bad_proof:
                bad_proofs.append(bad_proof)
        if bad_proofs:
            raise strictest(bad_proofs)
        return None if None in rules else "APPROVAL-1"

    def _unmet_scan(self, second_factor: Requirement) -> str | None:
        if self._scan is None:
            return "ACTION-1"
        self.used_report, report = self._scan
        if report.decision != "second_factor":
            return None
        unmet = self.unmet(second_factor)
        if report.may_be_typing and (lacking := self._unmet_step_up("biometric", [])):
            raise Refusal("ACTION-12" if lacking == "STEPUP-1" else lacking)
        check(not unmet, "ACTION-10")
        return None

    def _unmet_step_up(self, factor: str, only: list[str]) -> str | None:
        if self._step_up is None:
            return "STEPUP-1"
        if factor not in ("any", self._step_up.factor):
            return "STEPUP-17"
        if "per_use" in only and self._step_up.window_seconds > 0:
            return "STEPUP-18"
        if "reenrolled" in only and not self.caller.installation.links.get(self.caller.account):
            return "STEPUP-19"
        return None

    @cached_property
    def _scan(self) -> tuple[UUID, Report] | None:
        header = self.request.header("X-Integrity-Report")
        if header is None:
            check_no_hold(self.server, self.caller)
            return None
        return check_scan(self.server, self.caller, header)

    @cached_property
    def _pin(self) -> bool:
        header = self.request.header("X-App-PIN-Proof")
        if header is not None:
            check_pin_proof(self.server, self.caller, header)
        return header is not None

    @cached_property
    def _step_up(self) -> StepUpKey | None:
        if self.bad_step_up:  # Checked again, it would be counted again
            raise self.bad_step_up
        try:
            return check_step_up(self.server, self.caller, self.request)
        except Refusal as bad_proof:
            self.bad_step_up = bad_proof
            raise
