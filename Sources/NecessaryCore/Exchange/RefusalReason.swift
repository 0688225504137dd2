/// The one rule that a request broke. It is for the operator: the phone sees only its ``code`` and ``next`` step.
public struct RefusalReason: Hashable, Sendable, CustomStringConvertible {
    /// A name that never changes, such as `REQUEST-4`. It is fit for a metric's label.
    public let id: String
    public let code: RefusalCode
    public let next: NextStep
    public let summary: String
    /// Set for a reason that stops the action itself, which no other proof makes good.
    package private(set) var stop: Stop?

    /// `next` defaults to the code's own.
    public init(_ id: String, _ code: RefusalCode, next: NextStep? = nil, _ summary: String) {
        self.id = id
        self.code = code
        self.next = next ?? code.next
        self.summary = summary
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
        reason.stop = stop
        return reason
    }
}
