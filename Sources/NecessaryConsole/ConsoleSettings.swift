/// What a console knows of your business.
public struct ConsoleSettings: Sendable {
    /// The currency of your amounts, such as `EUR`. Without it they are shown as bare numbers of the smallest unit.
    public var currency: String?
    /// How many decimal places that currency's smallest unit has.
    public var currencyDecimals: Int = 2
    /// The address of your own page for the action that a decision was about. It must begin with `https://`, `http://` or
    /// one `/`, and any other is not shown.
    public var recordAddress: (@Sendable (RiskDecision) -> String?)?
    /// Finds an account by what your staff know it by, such as a customer number. The search asks this about any text.
    public var findAccount: (@Sendable (_ text: String) async throws -> AccountID?)?
    /// For each rule of your own, by name: what its measure means, in words such as "4 payouts in a day".
    public var explanations: [String: @Sendable (_ measure: Double) -> String] = [:]

    /// The defaults, with no currency and no links to your own pages.
    public init() {}
}
