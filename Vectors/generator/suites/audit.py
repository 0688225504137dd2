"""The audit event and its call: docs/spec/lockout.md."""

from cast import ALICE, ALICE_ON_ANDROID, STRANGER, Operation, Session
from messages import Spoil
from scenario import Scenario
from script import START, Refused, Request, refusal
from spec import AUDIT
from suite import Suite
from wire import ABSENT, Json, Object, digest, padded_to
from wire import write as json_text

PATH = "/audit/events"
PSEUDONYM = digest(b"E621E1F8-C36C-495A-93FC-0C247A3E6E5F")
EVENT = {
    "event_type": "ANTI_TAMPERING_LOCKOUT",
    "reason_code": "FRIDA_DETECTED",
    "app_version": "3.2.0",
    "build_number": "3200",
    "device_id_pseudo": PSEUDONYM,
    "timestamp": "2027-01-01T00:00:00Z",
    "environment": "PRODUCTION",
}
FORMS = {f"AUDIT-{number}" for number in range(1, 9)}

# For each member in the order of checking: its rule, values that pass, and values that do not.
MEMBERS: dict[str, tuple[str, list[str], list[Json]]] = {
    "event_type": ("AUDIT-2", [], ["anti_tampering_lockout", "ANTI_TAMPERING_LOCKOUT "]),
    "reason_code": (
        "AUDIT-3",
        ["JAILBREAK_DETECTED", "CODESIGN_INVALID", "DETECTOR_ERROR"],
        ["frida_detected", "JAILBREA\u212a_DETECTED", "DEBUGGER_DETECTED", ["FRIDA_DETECTED"]],
    ),
    "app_version": (
        "AUDIT-4",
        ["0.0.0", "1.0.0-0a.0.--+001.b-c", "1.0.0+a-01", "9" * 60 + ".0.0"],
        [
            *("3.2", "3.2.0.1", "03.2.0", "v3.2.0", "3.2.0-", "3.2.0+", "3.2.0-01", "3.2.0-a..b", "3.2.0+a+b"),
            *("3.2.0-a_b", "3.2.0\n", "\u0663.2.0", "9" * 61 + ".0.0"),
        ],
    ),
    "build_number": ("AUDIT-5", ["0", "007", "9" * 18], [3200, "", "+1", "-1", "1.0", "1\n", "\uff11", "1" * 19]),
    "device_id_pseudo": ("AUDIT-6", [], [PSEUDONYM.upper(), PSEUDONYM[1:], PSEUDONYM + "0", PSEUDONYM + "\n"]),
    "timestamp": (
        "AUDIT-7",
        [],
        [
            START,
            *(f"2027-01-01T00:00:00{end}" for end in ("", "z", "+00:00", ".Z", ",5Z", ".1234567890Z", "Z\n")),
            *(
                f"2027-01-01{time}Z"
                for time in (" 00:00:00", "t00:00:00", "T24:00:00", "T00:60:00", "T23:59:60", "T00:00")
            ),
            *(f"{day}T00:00:00Z" for day in ("2027-02-29", "2100-02-29", "2027-04-31", "2027-13-01", "2027-01-00")),
            *("1969-12-31T23:59:59Z", "2027-+1-01T00:00:00Z"),
        ],
    ),
    "environment": ("AUDIT-8", ["DEBUG", "SIMULATOR", "QA", "RELEASE", "TESTFLIGHT"], ["production", "STAGING"]),
}
TIMES = {
    "1970-01-01T00:00:00Z": 0,
    "2000-02-29T00:00:00Z": 951_782_400,
    "2027-01-01T00:00:00.5Z": START,
    "2027-01-01T00:00:00.999999999Z": START,
    "9999-12-31T23:59:59Z": 253_402_300_799,
}


class AuditCalls(Scenario):
    kind = "audit_call"

    def __init__(self, **settings: Json) -> None:
        super().__init__([ALICE, ALICE_ON_ANDROID], settings)

    def post(self, request: Request, refused: Refused = None) -> None:
        self.send(request, refused or {"accepted": True, "status": 202, "answer": {"accepted": True}})

    def unsigned(self, refused: Refused = None, body: Json = EVENT) -> None:
        self.post(self.bare(Operation.post(PATH, body)), refused)

    def signed(self, refused: Refused = None, body: Json = EVENT, session: Session = ALICE) -> None:
        self.post(self.proved(Operation.post(PATH, body), session), refused)


def write(suite: Suite) -> None:
    of_the_core = {"SESSION-1", "REQUEST-2", "REQUEST-12", "REQUEST-13", "REQUEST-14", "INSTALLATION-3"}
    suite.declare("audit_event", FORMS)
    suite.declare("audit_call", set(AUDIT) - FORMS | {"AUDIT-1", "AUDIT-3"} | of_the_core)
    events(suite)
    calls(suite)
    limits(suite)


def events(suite: Suite) -> None:
    def add(name: str, changes: Object, expect: Object, near: str | None = None) -> None:
        members = {"kind": "audit_event", "event": json_text(EVENT | changes), "expect": expect}
        suite.add(f"an event {name}", members, near)

    add("with another member", {"user_id": "alice"}, {"rule": "AUDIT-1"})
    add("with another member that is null, and a wrong type", {"event_type": "", "x": None}, {"rule": "AUDIT-1"})
    for text, seconds in TIMES.items():
        add(f"at {text}", {"timestamp": text}, {"accepted": True, "time": seconds}, "AUDIT-7")
    for place, (member, (rule, good, bad)) in enumerate(MEMBERS.items()):
        refused = {"rule": rule, "field": member}
        add(f"that ends before its {member}", dict.fromkeys(list(MEMBERS)[place:], ABSENT), refused)
        for value in good:
            add(f"whose {member} is {value!a}", {member: value}, {"accepted": True, "time": START}, rule)
        for wrong in [None, *bad]:
            add(f"whose {member} is {'null' if wrong is None else ascii(wrong)}", {member: wrong}, refused)


def calls(suite: Suite) -> None:
    text = json_text(EVENT).encode()
    operation = Operation.post(PATH, EVENT)

    s = suite.sequence("the body of a call", AuditCalls(path_prefix="/api"))
    s.unsigned(body=padded_to(2048)(text))
    s.unsigned("MESSAGE-1", padded_to(2049)(text))
    s.signed("MESSAGE-1", padded_to(2049)(text))
    s.unsigned("MESSAGE-2", [EVENT])
    s.unsigned("MESSAGE-2", text.replace(b"{", b'{"environment":"QA",'))
    s.unsigned("AUDIT-1", EVENT | {"user_id": "alice"})
    s.signed(refusal("AUDIT-3", field="reason_code"), EVENT | {"reason_code": "OTHER"})
    s.post(s.bare(Operation("POST", PATH, "a=1", text)).adding("Content-Type", "text/plain"))

    s = suite.sequence("a failed proof is not taken as unsigned", AuditCalls())
    s.post(s.proved(operation, spoil=Spoil(signer=STRANGER)), "REQUEST-13")
    s.post(s.proved(operation).setting("X-Access-Proof", None), "REQUEST-2")
    s.post(s.proved(operation).setting("X-Access-Signature", None), "REQUEST-12")
    s.post(s.bare(operation).adding("X-Access-Proof", ""), "SESSION-1")
    s.post(s.bare(operation).adding("Authorization", "nonsense"))
    request = s.proved(operation)
    s.post(request)
    s.post(request, "REQUEST-14")

    s = suite.sequence("by default no event switches anything off", AuditCalls(), near="INSTALLATION-3")
    s.signed()
    s.signed(session=s.installation_session())
    s.route(s.proved())

    s = AuditCalls(switching_off=["FRIDA_DETECTED"])
    suite.sequence("a signed event with a chosen reason switches off its signer alone", s)
    s.post(s.bare(operation).adding("Authorization", f"Bearer {ALICE.token}"))
    s.signed(body=EVENT | {"reason_code": "DETECTOR_ERROR"})
    s.route(s.proved())
    s.signed()
    s.route(s.proved(), "INSTALLATION-3")
    s.signed("INSTALLATION-3")
    s.route(s.proved(session=ALICE_ON_ANDROID))


def limits(suite: Suite) -> None:
    def one(name: str, seconds: int) -> AuditCalls:
        return AuditCalls(limits={name: {"count": 1, "window_seconds": seconds}})

    s = suite.sequence("an address pays for malformed events too", one("unsigned_audit_events_per_address", 3600))
    s.unsigned("MESSAGE-2", b"[]")
    s.wait(3599)
    s.unsigned(refusal("AUDIT-9", retry_after_seconds=1))
    s.signed()
    s.address = "192.0.2.2"
    s.unsigned()
    s.wait(1)
    s.unsigned()

    s = suite.sequence("valid unsigned events are counted together", one("unsigned_audit_events", 3600))
    s.unsigned("MESSAGE-2", b"[]")
    s.unsigned()
    s.wait(3599)
    s.address = "192.0.2.2"
    s.unsigned(refusal("AUDIT-10", retry_after_seconds=1))
    s.signed()
    s.wait(1)
    s.unsigned()

    s = suite.sequence("signed events are counted by installation", one("audit_events_per_installation", 86_400))
    s.signed()
    s.wait(86_399)
    s.signed(refusal("AUDIT-11", retry_after_seconds=1), session=s.installation_session())
    s.signed(session=ALICE_ON_ANDROID)
    s.unsigned()
    s.wait(1)
    s.signed()
