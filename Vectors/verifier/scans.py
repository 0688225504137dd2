"""Challenges, reports and scans for one action: scans.md."""

import re
from dataclasses import asdict
from uuid import UUID

from encoding import ID, Object, sha256, write_base64url, write_time
from judgement import judge
from limits import count
from messages import Message, readable
from refusals import check, need
from server import Server
from sessions import Caller
from shapes import CONTRACT
from store import Challenge, Hold, Plan, Report
from tokens import join

# Nothing is left to chance.
REQUIRED = {
    platform: [
        name
        for name, probe in CONTRACT[platform]["probes"].items()
        if probe["role"] in ("essential", "always_asked", "variable")
    ]
    for platform in ("android", "ios")
}
NOT_APPROVING = {"scan_again": "ACTION-7", "review": "ACTION-8", "block": "ACTION-9"}


def described(request: Message) -> bytes:
    method, path = request.text("method", "[A-Z]+"), request.text("path", "/[^?]*")
    return join(method, path, request.text("query"), request.digest("body_sha256"))


def scan_challenge(server: Server, caller: Caller, body: Message) -> Object:
    operation = described(Message(body.members, "SCAN-1").object("operation")) if body.has("operation") else None
    check(operation is None or caller.signed_in_as is not None, "SCAN-2")
    installation = caller.installation
    count(server, "scans", installation.key.thumbprint)

    challenge_id, nonce, now = server.fresh_id(), server.fresh_nonce(), server.now()
    plan = Plan(REQUIRED[installation.platform], server.settings.personal_probes)
    server.store.challenges[challenge_id] = Challenge(
        installation.identity, caller.session_digest, operation, sha256(nonce), plan, now
    )
    return {
        "challenge_id": str(challenge_id),
        "nonce": write_base64url(nonce),
        "platform": installation.platform,
        **asdict(plan),
        "expires_at": write_time(now + 60),
    }


def scan_report(server: Server, caller: Caller, body: Message) -> Object:
    installation, platform = caller.installation, caller.installation.platform
    body = Message(body.members, "REPORT-1")
    text, signature = body.text("report_payload"), body.text("report_signature")
    report = readable(text, "REPORT-1", limit=87_382)
    check(report.integer("version") == 1, "REPORT-2")
    check(report.id("installation_id") == installation.id, "REPORT-3")
    challenge = need(server.store.challenges.get(report.id("challenge_id")), "REPORT-4")
    check(challenge.identity == installation.identity, "REPORT-5")
    check(challenge.session_digest == caller.session_digest, "REPORT-6")
    check(report.text("platform", "android|ios") == platform, "REPORT-7")
    check(not challenge.used, "REPORT-8")
    check(server.now() < challenge.at + 60, "REPORT-9")
    check(sha256(report.nonce("challenge_nonce")) == challenge.nonce_digest, "REPORT-10")
    check(abs(report.integer("collected_at") - server.now()) <= 90, "REPORT-11")
    lowest = max(CONTRACT[platform]["lowest_collector"], server.settings.lowest_collectors.get(platform, 0))
    check(report.integer("collector_version") >= lowest, "REPORT-12")
    probes = report.get("probe_results", dict)
    missing = [name for name in challenge.plan.required_probes if name not in probes]
    check(not missing, "REPORT-13", missing_probes=missing)
    check(installation.key.signed(report.data, signature), "REPORT-14")
    check(server.store.use_challenge(report.id("challenge_id")), "REPORT-8")
    judgement, _ = judge(report.data, challenge.plan)
    check(judgement != "refused", "REPORT-15")

    report_id, decision, hold = server.fresh_id(), server.decide(judgement), _last_hold(server, caller)
    if hold and server.now() < hold.expires_at and decision != "block":
        decision = hold.decision
    server.store.reports[report_id] = Report(
        challenge.identity,
        challenge.session_digest,
        challenge.operation,
        decision,
        hold,
        server.now(),
        server.finds_typing_service(),
    )
    return {"integrity": {"report_id": str(report_id), "next": decision}}


def check_scan(server: Server, caller: Caller, header: str) -> tuple[UUID, Report]:
    """Steps 1 to 8 of a scan for one action. Returns the report with its ID."""
    check(re.fullmatch(ID, header) is not None, "ACTION-2")
    report = need(server.store.reports.get(UUID(header)), "ACTION-2")
    check(report.session_digest == caller.session_digest, "ACTION-3")
    check(report.operation == join(*caller.operation), "ACTION-4")
    check(not report.spent, "ACTION-5")
    check(server.now() < report.at + 120, "ACTION-6")
    for decision, rule in NOT_APPROVING.items():
        check(report.decision != decision, rule)
    check_no_hold(server, caller)
    if hold := _last_hold(server, caller):
        check(hold is report.last_hold, "ACTION-11")
    return UUID(header), report


def check_no_hold(server: Server, caller: Caller) -> None:
    if hold := _last_hold(server, caller):
        check(server.now() >= hold.expires_at, NOT_APPROVING[hold.decision])


def _last_hold(server: Server, caller: Caller) -> Hold | None:
    return server.store.holds.get(caller.installation.key.thumbprint) if server.settings.holds else None
