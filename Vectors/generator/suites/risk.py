"""Trust, decisions, holds and approval codes: docs/spec/risk.md."""

from dataclasses import replace

from cast import (
    ALICE,
    ALICE_AGAIN,
    ALICE_ON_ANDROID,
    ANDROID,
    ANDROID_STEP_UP,
    BOB,
    OTHER_PAYOUTS,
    PAYOUT,
    AccountSession,
    Operation,
)
from scenario import Scenario
from script import Refused, Request, refusal
from spec import RISK
from suite import Suite
from wire import Object

FIRST, SECOND = ALICE, ALICE_ON_ANDROID
BOB_ON_ANDROID = replace(BOB, token="token-bob-android", phone=ANDROID)
CODE, OTHER_CODE = "00481637", "59270418"
TWO_DAYS, WEEK = 172_800, 604_800


def rule(answer: str, measure: int | None = 1, enforced: bool = True) -> Object:
    return {"answer": answer, "measure": measure, "limit": 0, "enforced": enforced}


class Decisions(Scenario):
    """Alice begins by signing in on her first phone."""

    kind = "risk"

    def __init__(self) -> None:
        super().__init__([FIRST, SECOND, ALICE_AGAIN, BOB, BOB_ON_ANDROID], {})
        self.link("sign_in", FIRST)

    def link(self, action: str, session: AccountSession) -> None:
        self.act(action, session.phone, account=session.account)

    def decide(
        self, request: Request, refused: Refused, *rules: Object, amount: int = 2500, payee: str = "landlord"
    ) -> None:
        self.send(request, refused, route={"rules": rules, "amount": amount, "payee": payee})

    def trusted(self, session: AccountSession, is_trusted: bool) -> None:
        """A trusted key is asked for a second factor instead."""
        self.decide(self.proved(session=session), "STEPUP-1" if is_trusted else "RISK-1", rule("trusted_phone"))

    def held(self, refused: Refused = "RISK-2", operation: Operation = PAYOUT, session: AccountSession = FIRST) -> None:
        self.decide(self.proved(operation, session), refused, rule("hold"))

    def ask(self, code: str = CODE, session: AccountSession = SECOND) -> None:
        request = self.proved(Operation.post("/phones/code", {}), session)
        self.send(request, None, {"code": code}, route={"approval": "ask"}, fresh={"code": code})

    def approve(self, code: str = CODE, refused: Refused = None, session: AccountSession = FIRST) -> None:
        request = self.proved(Operation.post("/phones/approve", {"code": code}), session)
        self.send(request, refused, route={"approval": "give"})


def write(suite: Suite) -> None:
    suite.declare("risk", set(RISK) | {"STEPUP-1"})
    for part in trust, answers, holds, approvals:
        part(suite)


def trust(suite: Suite) -> None:
    s = suite.sequence("the first key is trusted, and another after two days", Decisions())
    s.trusted(FIRST, True)
    s.wait(100)
    s.link("sign_in", SECOND)
    s.wait(TWO_DAYS - 1)
    s.link("sign_in", SECOND)
    s.trusted(SECOND, False)
    s.wait(1)
    s.trusted(SECOND, True)

    s = suite.sequence("a decision makes the first link, if no sign-in did", Decisions())
    s.decide(s.proved(session=BOB), None)
    s.trusted(BOB_ON_ANDROID, False)
    s.trusted(BOB, True)

    s = suite.sequence("trust is each account's own", Decisions())
    s.link("sign_in", BOB_ON_ANDROID)
    s.trusted(BOB, False)
    s.trusted(SECOND, False)
    s.trusted(BOB_ON_ANDROID, True)

    s = suite.sequence("ending the first link passes its trust to nobody", Decisions())
    s.wait(TWO_DAYS)
    s.link("end_link", FIRST)
    s.trusted(SECOND, False)
    s.trusted(FIRST, False)
    s.wait(TWO_DAYS - 1)
    s.trusted(FIRST, False)
    s.wait(1)
    s.trusted(FIRST, True)

    s = suite.sequence("a link that is made again has lost its approval", Decisions())
    s.ask()
    s.approve()
    s.link("end_link", SECOND)
    s.link("sign_in", SECOND)
    s.trusted(SECOND, False)


def answers(suite: Suite) -> None:
    s = suite.sequence("a rule answers only if it is enforced and above its limit", Decisions())
    s.decide(s.proved(), None)
    s.decide(s.proved(), None, rule("block", measure=0), rule("block", measure=None), rule("block", enforced=False))
    s.decide(s.proved(), "RISK-3", rule("block"))

    s = suite.sequence("the strictest answer wins, wherever it stands", Decisions())
    order = {"second_factor": "STEPUP-1", "trusted_phone": "RISK-1", "hold": "RISK-2", "block": "RISK-3"}
    for place, refused in enumerate(order.values()):
        rules = [rule(answer) for answer in list(order)[: place + 1]]
        s.decide(s.proved(session=SECOND), refused, *rules)
        s.decide(s.proved(session=SECOND), refused, *reversed(rules))

    s = suite.sequence("a second factor meets only the answer that asks for one", Decisions())
    s.decide(s.stepped_up(), None, rule("second_factor"))
    s.decide(s.stepped_up(), None, rule("trusted_phone"))
    s.decide(s.stepped_up(ANDROID_STEP_UP, SECOND), "RISK-1", rule("trusted_phone"))
    s.decide(s.stepped_up(), "RISK-2", rule("hold"))

    s = suite.sequence("step-up is no second factor on a key that is not trusted", Decisions())
    s.decide(s.stepped_up(ANDROID_STEP_UP, SECOND), "RISK-1", rule("second_factor"))
    s.wait(TWO_DAYS)
    s.decide(s.stepped_up(ANDROID_STEP_UP, SECOND), None, rule("second_factor"))


def holds(suite: Suite) -> None:
    s = suite.sequence("an action has one hold, which waits whatever the rules say later", Decisions())
    s.held()
    s.held()
    s.decide(s.proved(), "RISK-2")
    s.decide(s.proved(), "RISK-3", rule("block"))
    s.wait(WEEK)
    s.decide(s.proved(), "RISK-2")
    s.act("release")

    s = suite.sequence("a release passes one request, in any session", Decisions())
    s.held()
    s.act("release")
    s.decide(s.proved(), "RISK-3", rule("block"))
    s.held(None, session=ALICE_AGAIN)
    s.held()

    for name, operation in OTHER_PAYOUTS.items():
        s = suite.sequence(f"a release passes its action in a request with another {name}", Decisions())
        s.held()
        s.held(operation=operation)
        s.act("release")
        s.held(None, operation)
        s.held()

    s = suite.sequence("a release passes no other action", Decisions())
    s.held()
    s.act("release")
    s.held(session=SECOND)
    s.held(session=BOB)
    s.decide(s.proved(), "RISK-2", rule("hold"), amount=9500)
    s.decide(s.proved(), "RISK-2", rule("hold"), payee="stranger")
    s.held(None)

    s = suite.sequence("ending the link puts its release back in the queue", Decisions())
    s.held()
    s.act("release")
    s.link("end_link", FIRST)
    s.decide(s.proved(), "RISK-2")
    s.act("reject")
    s.held("RISK-4")

    s = suite.sequence("an account's sixth hold does not wait", Decisions())
    for amount in range(1, 7):
        s.decide(s.proved(), "RISK-2", rule("hold"), amount=amount)
    s.decide(s.proved(), "RISK-2", amount=5)
    s.decide(s.proved(), None, amount=6)

    for age, refused in (WEEK - 1, None), (WEEK, "RISK-2"):
        s = suite.sequence(f"a release, {age:,} seconds later", Decisions(), near="RISK-2")
        s.held()
        s.wait(WEEK)
        s.act("release")
        s.wait(age)
        s.held(refused)

    s = suite.sequence("a rejection stands for a week, for the account and the payee", Decisions())
    s.held()
    s.wait(100)
    s.act("reject")
    s.held("RISK-4")
    s.decide(s.proved(OTHER_PAYOUTS["body"]), "RISK-4", amount=1)
    s.decide(s.proved(session=SECOND), "RISK-4")
    s.decide(s.proved(), None, payee="stranger")
    s.decide(s.proved(session=BOB), None)
    s.wait(WEEK - 1)
    s.decide(s.proved(), "RISK-4")
    s.wait(1)
    s.decide(s.proved(), None)


def approvals(suite: Suite) -> None:
    s = suite.sequence("a code approves a phone once", Decisions())
    s.ask()
    s.trusted(SECOND, False)
    s.approve(CODE.lstrip("0"), "RISK-6")
    s.approve("", "RISK-6")
    s.approve(f" {CODE[:4]} {CODE[4:]}\n")
    s.trusted(SECOND, True)
    s.approve(refused="RISK-6")

    s = suite.sequence("a phone cannot approve itself, and its tries are not counted", Decisions())
    s.ask()
    for _ in range(5):
        s.approve(refused="RISK-5", session=SECOND)
    s.approve()

    s = suite.sequence("another account's phone cannot approve", Decisions())
    s.link("sign_in", BOB)
    s.ask()
    s.approve(refused="RISK-6", session=BOB)
    s.trusted(SECOND, False)

    s = suite.sequence("a code replaces the last", Decisions())
    s.ask()
    s.ask(OTHER_CODE)
    s.approve(refused="RISK-6")
    s.approve(OTHER_CODE)

    for age, refused in (599, None), (600, "RISK-6"):
        s = suite.sequence(f"a code that is {age} seconds old", Decisions(), near="RISK-6")
        s.ask()
        s.wait(age)
        s.approve(refused=refused)

    s = suite.sequence("a code ends with its link", Decisions())
    s.ask()
    s.link("end_link", SECOND)
    s.approve(refused="RISK-6")
    s.link("sign_in", SECOND)
    s.approve(refused="RISK-6")

    s = suite.sequence("a phone whose link has ended cannot approve", Decisions())
    s.ask()
    s.link("end_link", FIRST)
    s.approve(refused="RISK-5")

    s = suite.sequence("a phone that is marked as fraud cannot approve", Decisions())
    s.ask()
    s.act("mark_fraud", FIRST.phone)
    s.approve(refused="RISK-5")

    s = suite.sequence("five tries in a window, however many codes", Decisions())
    for _ in range(5):
        s.approve(OTHER_CODE, "RISK-6")
    s.wait(599)
    s.ask()
    s.approve(refused=refusal("RISK-7", retry_after_seconds=1))
    s.wait(1)
    s.approve()
