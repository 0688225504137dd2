/// What a console knows of your business.
public struct ConsoleSettings: Sendable {
    /// The currency of your amounts, such as `EUR`. With `nil`, they are shown as bare numbers of the smallest unit.
    public var currency: String?
    /// How many decimal places the smallest unit of ``currency`` has, from 0 to 18. The default is 2.
    public var currencyDecimals: Int = 2
    /// The closure that gives the address of your own page for the action that a decision was about. An address must
    /// begin with `https://`, `http://` or one `/`, and any other is not shown.
    public var recordAddress: (@Sendable (RiskDecision) -> String?)?
    /// The closure that finds an account by what your staff know it by, such as a customer number. The search asks it
    /// about any text.
    public var findAccount: (@Sendable (_ text: String) async throws -> AccountID?)?
    /// The closures that put the measures of your own rules into words, such as "4 payouts in a day", by rule name.
    public var explanations: [String: @Sendable (_ measure: Double) -> String] = [:]

    /// Makes the default settings, which have no currency and no links to your own pages.
    public init() {}
}
