"""Weighing the requirements of a host's route: requests.md. They are written as in the vectors."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from encoding import Object
from installations import active
from pin import check_pin_proof
from refusals import Refusal, check
from scans import check_scan
from server import Request, Server
from sessions import Caller
from stepup import check_step_up
from store import StepUpKey

Requirement = str | Object

SECOND_FACTOR: Requirement = {"any_of": [{"step_up": "any"}, "app_pin"]}


def second_stage(server: Server, caller: Caller) -> Caller:
    check(server.now() - caller.checked_at < 120, "APPROVAL-2")
    return replace(caller, installation=active(server, caller.installation.id, caller.installation.key.thumbprint))


@dataclass
class Approval:
    """Each proof is a cached property, so it is checked only if a requirement calls for it, and only once."""

    server: Server
    caller: Caller
    request: Request
    used_report: UUID | None = None

    def require(self, requirements: list[Requirement]) -> None:
        for requirement in requirements:
            if rule := self.unmet(requirement):
                raise Refusal(rule)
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
            case {"any_of": alternatives}:
                # No short cut: a bad proof refuses the request even after an alternative that is met.
                rules = [self.unmet(each) for each in alternatives]
                return None if None in rules else "APPROVAL-1"
        raise ValueError(f"unknown requirement {requirement}")

    def _unmet_scan(self, second_factor: Requirement) -> str | None:
        if self._scan is None:
            return "ACTION-1"
        self.used_report, decision = self._scan
        check(decision != "second_factor" or not self.unmet(second_factor), "ACTION-10")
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
    def _scan(self) -> tuple[UUID, str] | None:
        header = self.request.header("X-Integrity-Report")
        return None if header is None else check_scan(self.server, self.caller, header)

    @cached_property
    def _pin(self) -> bool:
        header = self.request.header("X-App-PIN-Proof")
        if header is not None:
            check_pin_proof(self.server, self.caller, header)
        return header is not None

    @cached_property
    def _step_up(self) -> StepUpKey | None:
        return check_step_up(self.server, self.caller, self.request)
