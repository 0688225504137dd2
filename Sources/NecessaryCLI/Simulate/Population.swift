import NecessaryRisk
import NecessaryTesting

/// A made-up month: who does what, when and from where.
struct Population {
    static let minute: Int = 60
    static let hour: Int = 3600
    static let day: Int = 86_400
    static let month: Int = 30 * day

    /// An account's user on one installation.
    struct Person {
        var account: Int
        var installation: Int
        var hint: Int
        var address: Int
        var usualAmount: Int
        var findings: [ScanFinding.Code] = []
        var labels: [AddressLabel] = []
        /// The fraud that the person takes part in, or `nil` for an honest one. The engine never sees it.
        var pattern: FraudPattern?
        /// Whether a trusted phone is at hand to approve this one.
        var canGetApproval: Bool = false
    }

    struct Step {
        /// When the step happens, in seconds into the month. What comes before the month is only history.
        let time: Int
        let person: Person
        /// What the engine is asked about first, if anything.
        let action: RiskEvent?
        /// What is recorded, unless the engine's answer stops it.
        let event: RiskEvent
        /// How many equal parts the action is sent in. Together they count as one attempt.
        var parts: Int = 1
        /// Whether all the parts are decided before any is recorded.
        var isRace: Bool = false
    }

    var dice: SeededDice
    private(set) var steps: [Step] = []
    /// Those who had an account before the month, each with a payee called "usual".
    var customers: [(person: Person, ageDays: Int)] = []
    private var lastNumber: Int = Population.sharedAddresses.upperBound

    /// The addresses that many people share. The first four are carriers', and the rest are offices'.
    static let sharedAddresses: ClosedRange<Int> = 0...23

    init(seed: UInt64, accounts: Int, hasFraud: Bool) {
        dice = SeededDice(seed: seed)
        addHonestPeople(accounts)
        if hasFraud { for pattern in FraudPattern.allCases { add(pattern, amongAccounts: accounts) } }
        steps.sort { $0.time < $1.time }
    }

    /// A new number for an account, an installation, a hint, an address or a payee.
    mutating func number() -> Int {
        lastNumber += 1
        return lastNumber
    }

    mutating func newPerson(_ pattern: FraudPattern? = nil) -> Person {
        Person(
            account: number(), installation: number(), hint: number(), address: number(),
            usualAmount: dice.around(4000, spread: 0.8), pattern: pattern)
    }

    mutating func record(_ event: RiskEvent, by person: Person, at time: Int) {
        steps.append(Step(time: time, person: person, action: nil, event: event))
    }

    mutating func attempt(_ action: RiskEvent, endingIn event: RiskEvent? = nil, by person: Person, at time: Int) {
        steps.append(Step(time: time, person: person, action: action, event: event ?? action))
    }

    /// Attempts a payout as a fraudster would. One in three splits the sum, and half of those send the parts together.
    /// One in four first floods the history.
    mutating func attemptEvasively(_ payout: RiskEvent, by person: Person, at time: Int) {
        for index in 0..<(dice.chance(0.25) ? 150 : 0) {
            record(RiskEvent(index.isMultiple(of: 2) ? .scan : .signIn), by: person, at: time - 1)
        }
        var step = Step(time: time, person: person, action: payout, event: payout)
        if dice.chance(1 / 3) {
            step.parts = dice.pick(3...12)
            step.isRace = dice.chance(0.5)
        }
        steps.append(step)
    }

    /// Records a sign-up, with the registration of its new phone just before.
    mutating func signUp(_ person: Person, at time: Int) {
        record(RiskEvent(.registration), by: person, at: time - 1)
        record(.signUp, by: person, at: time)
    }

    mutating func newPayout(_ amount: Int) -> RiskEvent { .payout(Int64(amount), to: "\(number())") }

    mutating func receive(from senders: Int, by person: Person, at time: Int, within seconds: Int) {
        for _ in 0..<senders {
            let payment = RiskEvent.incomingPayment(Int64(dice.around(3000, spread: 1)), from: "\(number())")
            record(payment, by: person, at: time + dice.pick(0...seconds))
        }
    }
}
