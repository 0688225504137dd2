/// What a gate does with its operators' calls, and how long it keeps what they look at.
public struct OperatorSettings: Sendable {
    /// The closure that hears of each call once it is done, so that you can end your own sessions and tell the
    /// customer.
    ///
    /// If it throws, the upkeep gives it the same entry again every minute. An erasure is the exception: the hook hears
    /// of it beforehand, and nothing is erased if it throws.
    public var hook: (@Sendable (TrailEntry) async throws -> Void)?
    /// How long the audit trail is kept, which is at least a day. The default is ten years.
    public var trailRetentionSeconds: Int = 3653 * 86_400
    /// How long a refusal can be found by its reference, from ten minutes to 90 days. The default is seven days.
    public var refusalRetentionSeconds: Int = 7 * 86_400

    /// Makes the default settings, which have no hook.
    public init() {}

    func validate() throws(ConfigurationError) {
        try requireSetting("trailRetentionSeconds", trailRetentionSeconds, in: 86_400...VerifierSettings.longestSpan)
        try requireSetting("refusalRetentionSeconds", refusalRetentionSeconds, in: 600...90 * 86_400)
    }
}
