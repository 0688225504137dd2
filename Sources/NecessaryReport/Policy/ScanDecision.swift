/// What a scan may go on to approve. The phone is told this and nothing else. A stricter decision is greater.
public enum ScanDecision: String, Sendable, CaseIterable, Comparable {
    /// The scan may approve a request by itself.
    case allow
    /// The scan approves a request only together with a step-up proof or a PIN proof.
    case secondFactor = "second_factor"
    /// The scan approves nothing, and the phone should scan afresh.
    case scanAgain = "scan_again"
    /// The scan approves nothing, and the request comes back as held.
    case review
    /// The scan approves nothing, and the request is refused.
    case block

    public static func < (left: ScanDecision, right: ScanDecision) -> Bool {
        left != right && allCases.first { $0 == left || $0 == right } == left
    }
}
