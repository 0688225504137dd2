/// The host's say on an account. It is asked before a code is made, at the exchange and at every use of a session.
public protocol HandoffAccounts: Sendable {
    /// Returns whether the account may use the app. If this throws, the check could not be made.
    ///
    /// To turn an account down, return its state. Do not throw a `Refusal`.
    func state(of account: AccountID) async throws -> HandoffAccountState
}

/// Whether an account may sign in to the app, and what the app is told of it. Printing one does not show the summary.
public struct HandoffAccountState: Sendable {
    private let summary: Redacted<JSONObject?>
    private let name: String

    /// The account is verified and enabled.
    ///
    /// The app gets `summary` as `account`: put the name and the present roles there.
    public static func active(summary: JSONObject) -> Self { Self(summary: Redacted(summary), name: "active") }
    /// The account is not verified yet, and so may not use the app.
    public static let unverified: Self = Self(summary: Redacted(nil), name: "not verified")
    /// The account is disabled, or does not exist.
    public static let disabled: Self = Self(summary: Redacted(nil), name: "disabled")

    func requireActive(else reason: RefusalReason) throws(Refusal) -> JSONObject {
        guard let summary = summary.value else { throw Refusal(reason, "it is \(name)") }
        return summary
    }
}
