"""The API check must fail on each kind of break, and on nothing else."""

import unittest

from api_record import from_text, to_text
from check_api import breaks

RELEASED = """\
Gate
    final class Gate
    conforms to Sendable
    @discardableResult func pay(_: Int, to: [String] = [f("a, b)")], note: String) async -> Bool
    var limit: Int { get set }
    var name: String { get }

Mode
    enum Mode
    case on

Status
    @nonexhaustive enum Status
    case ok

Store
    protocol Store
    a conforming type needs func read()
    func sweep()
"""


def faults(old: str, new: str) -> list[str]:
    if RELEASED.count(old) != 1:
        raise ValueError(f"{old} does not stand once")
    return breaks(from_text(RELEASED), from_text(RELEASED.replace(old, new)))


class APICheck(unittest.TestCase):
    def test_a_record_reads_back(self) -> None:
        self.assertEqual(to_text(from_text(RELEASED)), RELEASED)

    def test_each_break_is_one_fault(self) -> None:
        for old, new, fault in [
            ("    conforms to Sendable\n", "", "Gate has lost: conforms to Sendable"),
            ("async -> Bool", "async throws -> Bool", "Gate has lost: @discardableResult func pay"),
            ("note: String", "memo: String", "Gate has lost: @discardableResult func pay"),
            (' = [f("a, b)")]', "", "Gate has lost: @discardableResult func pay"),
            ("@discardableResult ", "", "Gate has lost: @discardableResult func pay"),
            ("{ get set }", "{ get }", "Gate has lost: var limit"),
            ("case on", "case on\n    case off", "Mode has gained: case off"),
            ("@nonexhaustive ", "", "Status has lost: @nonexhaustive enum Status"),
            ("func sweep()", "a conforming type needs func sweep()", "Store has gained: a conforming type needs"),
            ("protocol Store", "protocol Store\n    conforms to Sendable", "Store has gained: conforms to Sendable"),
        ]:
            with self.subTest(old=old):
                self.assertEqual([found[: len(fault)] for found in faults(old, new)], [fault])

    def test_an_addition_is_no_break(self) -> None:
        for old, new in [
            ("note: String", 'note: String = ""'),
            ('[f("a, b)")]', "[]"),
            ("String { get }", "String { get set }"),
            ("case on", "indirect case on"),
            ("case ok", "case ok\n    case late"),
            ("func sweep()", "func sweep()\n    func count()"),
            ("a conforming type needs func read()", "func read()"),
        ]:
            with self.subTest(old=old):
                self.assertEqual(faults(old, new), [])


if __name__ == "__main__":
    unittest.main()
