/// The one rule that a request broke. It is for the operator: the phone sees only its ``code`` and ``next`` step.
public struct RefusalReason: Hashable, Sendable, CustomStringConvertible {
    /// The contents of a reason. They are boxed so that a reason is one word, since it is passed to every check that
    /// could fail for it.
    private final class Parts: Sendable {
        let id: String
        let code: RefusalCode
        let next: NextStep
        let summary: String
        let stop: Stop?

        init(id: String, code: RefusalCode, next: NextStep, summary: String, stop: Stop?) {
            self.id = id
            self.code = code
            self.next = next
            self.summary = summary
            self.stop = stop
        }
    }

    private var parts: Parts

    /// A name that never changes, such as `REQUEST-4`. It is fit for a metric's label.
    public var id: String { parts.id }
    /// What the phone is told.
    public var code: RefusalCode { parts.code }
    /// What the app should do about it.
    public var next: NextStep { parts.next }
    /// What was wrong, in a few words for the operator.
    public var summary: String { parts.summary }
    /// How the reason stops the action itself, which no other proof makes good. It is `nil` if it does not.
    package var stop: Stop? { parts.stop }

    /// Creates a reason of your own. `next` defaults to the code's.
    public init(_ id: String, _ code: RefusalCode, next: NextStep? = nil, _ summary: String) {
        parts = Parts(id: id, code: code, next: next ?? code.next, summary: summary, stop: nil)
    }

    /// Whether two reasons are equal in all their parts.
    public static func == (left: Self, right: Self) -> Bool {
        if left.parts === right.parts { return true }
        return left.id == right.id && left.code == right.code && left.next == right.next
            && left.summary == right.summary && left.stop == right.stop
    }

    /// Hashes the ID.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(id)
    }

    public var description: String { "\(id) \(summary)" }
}

extension RefusalReason {
    /// The ways in which an action is stopped. Stricter is greater.
    package enum Stop: Comparable, Sendable {
        case waitingPeriod
        case hold
        case block
    }

    package func stopping(as stop: Stop) -> RefusalReason {
        var reason = self
        reason.parts = Parts(id: id, code: code, next: next, summary: summary, stop: stop)
        return reason
    }
}
