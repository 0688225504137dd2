"""Asking, deciding and spending: docs/spec/confirmations.md."""

from cast import ALICE, ALICE_ON_ANDROID, ANDROID, ANDROID_STEP_UP, BOB, IPHONE, AccountSession, Operation
from receipts import receipt
from scenario import Scenario
from script import Refused, Request, refusal
from spec import CONFIRM
from suite import Suite
from wire import ABSENT, Json, Object, answer_time, changed

LIST = "/v1/account/confirmations"
DECIDE = f"{LIST}/decide"
CODE, WRONG_CODE = "048163", "048164"
DETAILS = {"Amount": "25.00 EUR", "To": "Zo\u00eb"}
SECOND_FACTOR = {"second_factor": {"any_of": [{"step_up": "any", "only": []}, "app_pin"]}}


class Confirming(Scenario):
    """Alice has signed in on her iPhone, and then on an Android phone, which is not yet trusted."""

    kind = "confirmation"

    def __init__(self, **settings: Json) -> None:
        super().__init__([ALICE, ALICE_ON_ANDROID, BOB], settings)
        self.act("sign_in", IPHONE, account="alice")
        self.wait(600)
        self.act("sign_in", ANDROID, account="alice")
        self.id = str(self.fresh_id())
        self.receipt: Object = {}

    def host(self, call: str, refused: Refused, answer: Object | None, changes: Object, **members: Json) -> None:
        body = {"account": "alice", "kind": "payout", "details": DETAILS} | changes
        self.send(self.bare(Operation.post("/host", body)), refused, answer, route={"host": call}, **members)

    def ask(self, refused: Refused = None, **changes: Json) -> None:
        self.id = str(self.fresh_id())
        drawn = {"id": self.id, "code": CODE}
        self.host("ask", refused, drawn, {"requires": [SECOND_FACTOR]} | changes, fresh=drawn)

    def spend(self, refused: Refused = None, **changes: Json) -> None:
        self.host("spend", refused, {"receipt": self.receipt}, {"id": self.id} | changes)

    def cancel(self, is_cancelled: bool) -> None:
        self.host("cancel", None, {"cancelled": is_cancelled}, {"id": self.id})

    def listed(self, *entries: Object, session: AccountSession = ALICE) -> None:
        self.send(self.proved(Operation.post(LIST, {}), session), None, {"confirmations": list(entries)})

    def approval(self, **changes: Json) -> Operation:
        body = {"id": self.id, "decision": "approve", "code": CODE, "details": DETAILS}
        return Operation.post(DECIDE, changed(body, changes))

    def approve(self, refused: Refused = None, request: Request | None = None, **changes: Json) -> None:
        request = request or self.stepped_up(operation=self.approval(**changes))
        self.send(request, refused, {"state": "approved"})
        unsigned = {"account": "alice", "received_at": answer_time(self.now), "pin_checked": False}
        self.receipt = receipt(request, IPHONE) | {"unsigned": unsigned}

    def decline(self, refused: Refused = None, session: AccountSession = ALICE) -> None:
        operation = Operation.post(DECIDE, {"id": self.id, "decision": "decline"})
        self.send(self.proved(operation, session), refused, {"state": "declined"})


def write(suite: Suite) -> None:
    suite.declare("confirmation", set(CONFIRM) | {"APPROVAL-1", "MESSAGE-3"})
    for part in asking, deciding, spending:
        part(suite)


def asking(suite: Suite) -> None:
    s = suite.sequence("the list has what waits for this account, the oldest first", Confirming(), "CONFIRM-4")
    entries = []
    for _ in range(2):
        s.ask()
        entries.append({"id": s.id, "kind": "payout", "details": DETAILS, "expires_at": answer_time(s.now + 300)})
        s.wait(100)
    s.listed(*entries)
    s.listed(session=BOB)
    s.wait(100)
    s.listed(entries[1], session=ALICE_ON_ANDROID)
    s.decline()
    s.listed()

    s = suite.sequence("what a phone could not show faithfully", Confirming())
    for text in "a\nAmount: 1 EUR", "\u202e01", "a\u2028b", "a" * 513:
        s.ask("CONFIRM-16", details={"To": text})
    s.ask("CONFIRM-16", details={"": "a"})
    s.ask("CONFIRM-16", details={f"{number}": "a" for number in range(17)})
    s.ask("CONFIRM-16", kind="")
    s.ask(details={f"{number}": "\u200c\u200f" + "a" * 506 for number in range(16)})

    for name in "confirmations", "confirmations_in_a_day":
        limits = {name: {"count": 2, "window_seconds": 600}}
        s = suite.sequence(f"only approval gives a place in {name} back", Confirming(limits=limits))
        s.ask()
        s.decline()
        s.ask()
        s.approve()
        s.ask()
        s.ask("CONFIRM-10")
        s.ask(account="bob")
        s.wait(600)
        s.ask()


def deciding(suite: Suite) -> None:
    s = suite.sequence("a confirmation that is not the account's", Confirming())
    s.approve("CONFIRM-1")
    s.ask()
    s.approve("CONFIRM-2", s.stepped_up(session=BOB, operation=s.approval()))
    s.decline("CONFIRM-2", BOB)
    s.approve()

    s = suite.sequence("a message that cannot be read", Confirming())
    s.ask()
    for name, value in ("id", "1"), ("decision", "Approve"), ("code", 48163), ("code", ABSENT), ("details", []):
        s.approve(refusal("MESSAGE-3", field=name), None, **{name: value})

    s = suite.sequence("one decision wins", Confirming())
    s.ask()
    s.approve()
    s.approve(refusal("CONFIRM-3", state="approved"))
    s.decline(refusal("CONFIRM-3", state="approved"))
    s.ask()
    s.decline(session=ALICE_ON_ANDROID)
    s.approve(refusal("CONFIRM-3", state="declined"))
    s.ask()
    s.cancel(True)
    s.approve(refusal("CONFIRM-3", state="cancelled"))

    s = suite.sequence("it waits for five minutes", Confirming())
    s.ask()
    s.wait(299)
    s.approve()
    s.ask()
    s.wait(300)
    s.approve(refusal("CONFIRM-4", state="expired"))
    s.decline("CONFIRM-4")

    s = suite.sequence("the details are compared as bytes, in any order", Confirming())
    s.ask()
    s.approve("CONFIRM-5", details=ABSENT)
    s.approve("CONFIRM-5", details={"Amount": "25.00 EUR", "to": DETAILS["To"]})
    for change in {"Amount": "25.01 EUR"}, {"To": "Zoe\u0308"}, {"To": "Zo\u00eb "}, {"Amount": 25}, {"Fee": ""}:
        s.approve("CONFIRM-6", details=DETAILS | change)
    s.approve(details=dict(reversed(DETAILS.items())))

    s = suite.sequence("a phone that is not trusted", Confirming())
    s.ask()
    s.approve("CONFIRM-7", s.stepped_up(ANDROID_STEP_UP, ALICE_ON_ANDROID, operation=s.approval()))
    s.act("mark_fraud", IPHONE)
    s.approve("CONFIRM-7")

    s = suite.sequence("without a second factor no code is tried", Confirming())
    s.ask()
    for code in WRONG_CODE, WRONG_CODE, WRONG_CODE, CODE:
        s.approve("APPROVAL-1", s.proved(s.approval(code=code)))
    s.approve()

    s = suite.sequence("a code as people type it", Confirming(), "CONFIRM-8")
    for code in " 048 163\n", "\u0660\u0664\u0668\u0661\u0666\u0663":
        s.ask()
        s.approve(code=code)

    s = suite.sequence("the PIN is a second factor", Confirming(), "APPROVAL-1")
    s.set_pin()
    s.ask()
    s.approve(request=s.with_pin(s.enter_pin(operation=s.approval()), s.approval()))

    s = suite.sequence("the third wrong code cancels it", Confirming())
    s.ask()
    s.approve("CONFIRM-8", code=WRONG_CODE)
    s.approve("CONFIRM-8", code="48163")
    s.approve("CONFIRM-9", code="")
    s.approve(refusal("CONFIRM-3", state="cancelled"))


def spending(suite: Suite) -> None:
    s = suite.sequence("an approval is spent once, on what was approved", Confirming())
    s.spend("CONFIRM-1")
    s.ask()
    s.spend("CONFIRM-11")
    s.approve()
    s.spend("CONFIRM-2", account="bob")
    s.spend("CONFIRM-14", kind="loan")
    s.spend("CONFIRM-14", details=DETAILS | {"Amount": "95.00 EUR"})
    s.spend()
    s.spend("CONFIRM-12")
    s.cancel(False)

    s = suite.sequence("an approval lasts five minutes", Confirming())
    for seconds, refused in (299, None), (300, "CONFIRM-13"):
        s.ask()
        s.approve()
        s.wait(seconds)
        s.spend(refused)

    s = suite.sequence("an approval can be taken back", Confirming())
    s.ask()
    s.approve()
    s.switch_off(IPHONE)
    s.spend("CONFIRM-15")
    s.act("switch_on", IPHONE)
    s.cancel(True)
    s.spend("CONFIRM-11")
