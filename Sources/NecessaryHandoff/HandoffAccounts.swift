/// The host's say on an account. It is asked before a code is made, at the exchange and at every use of a session.
public protocol HandoffAccounts: Sendable {
    /// If this throws, the check could not be made.
    func state(of account: AccountID) async throws -> HandoffAccountState
}

/// Printing one does not show the summary.
public struct HandoffAccountState: Sendable {
    private let summary: Redacted<JSONObject?>
    private let name: String

    /// Verified and enabled. The app gets `summary` as `account`: put the name and the present roles there.
    public static func active(summary: JSONObject) -> Self { Self(summary: Redacted(summary), name: "active") }
    public static let unverified: Self = Self(summary: Redacted(nil), name: "not verified")
    /// Also for an account that does not exist.
    public static let disabled: Self = Self(summary: Redacted(nil), name: "disabled")

    func requireActive(else reason: RefusalReason) throws(Refusal) -> JSONObject {
        guard let summary = summary.value else { throw Refusal(reason, "it is \(name)") }
        return summary
    }
}
