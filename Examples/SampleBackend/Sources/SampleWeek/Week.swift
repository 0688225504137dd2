import NecessaryTesting

/// Seven days of customers, fraudsters and staff. Who does what is the same in every run.
struct Week {
    private static let hours: Int = 7 * 24
    private static let customerCount: Int = 90

    private let bank: Bank
    private var apps: [SimulatedApp] = []
    private var holds: [DecisionID] = []

    init(keys: Keyring, store: any GateStore) async throws {
        let start = SystemWallClock().now.adding(seconds: -Self.hours * 3600)
        bank = try await Bank(keys: keys, store: store, startingAt: start)
    }

    mutating func run() async throws {
        let start = bank.now
        for number in 0..<Self.customerCount {
            let platform: PhonePlatform = number % 3 == 0 ? .ios : .android
            apps.append(try await bank.customer(account(number), usually: usual(number), on: platform))
        }
        for hour in 0..<Self.hours {
            bank.bench.clock.now = start.adding(seconds: hour * 3600 + hour * 37 % 20 * 60)
            try await staff(at: hour)
            try await customers(at: hour)
            try await trouble(at: hour)
            try await bank.gate.sweep()
        }
    }

    private func account(_ number: Int) -> AccountID { AccountID("customer-\(1000 + number)") }
    private func usual(_ number: Int) -> Int64 { Int64(1500 + number * 731 % 9000) }
    private func pause() { bank.bench.clock.advance(seconds: 170) }

    private func customers(at hour: Int) async throws {
        for turn in 0..<(hour % 24 < 7 ? 1 : 3) {
            let number = (hour * 31 + turn * 17) % Self.customerCount
            let spread = Int64((hour * 53 + turn * 29) % 100)
            // Now and then an honest customer pays a large bill to someone new.
            let payout: RiskEvent =
                spread < 9
                ? .payout(usual(number) * (5 + spread * 4), to: "builder \(hour)")
                : .payout(usual(number) * (50 + spread) / 100, to: ["landlord", "grocer", "sister"][turn])
            try await bank.attempt(payout, from: apps[number])
            pause()
        }
    }

    private mutating func trouble(at hour: Int) async throws {
        // Scams need a screen to share, which only the Android phones here report.
        let victim = hour * 7 % 30 * 3 + 1
        if hour % 9 == 4 {
            var app = apps[victim]
            app.phone.measurements["screen_capture"]?["recording"] = true
            try await attempt(.payout(usual(victim) * Int64(6 + hour % 50), to: "safe account \(hour % 4)"), from: app)
        }
        if hour % 31 == 9 { try await takeOver(victim + 1) }
        if hour == 140 { try await farmBonuses() }
        if hour % 40 == 39 {
            var app = apps[victim]
            app.phone.measurements["root_files"]?["found_paths"] = ["/system/xbin/su"]
            try await attempt(.payout(usual(victim), to: "grocer"), from: app)
        }
    }

    private mutating func takeOver(_ number: Int) async throws {
        try await bank.gate.record(.passwordReset, for: account(number))
        pause()
        let thief = try await bank.signIn(account(number))
        pause()
        try await attempt(.payout(usual(number) * 12, to: "courier"), from: thief, knowsPIN: false)
    }

    private mutating func farmBonuses() async throws {
        let hint = try Bytes32(sha256Of: "one phone")
        var app = try await bank.signIn("newcomer-1", hint: hint)
        for number in 2...8 {
            let account = AccountID("newcomer-\(number)")
            app =
                number % 3 == 0
                ? try await bank.signIn(account, hint: hint) : try await bank.bench.signedInApp(account, on: app.phone)
            try await attempt(.bonusClaim, from: app, knowsPIN: false)
            pause()
        }
    }

    private mutating func attempt(_ action: RiskEvent, from app: SimulatedApp, knowsPIN: Bool = true) async throws {
        let refusal = try await bank.attempt(action, from: app, knowsPIN: knowsPIN)
        if refusal?.reason == .riskHeld, let hold = refusal?.decisionID { holds.append(hold) }
    }

    private mutating func staff(at hour: Int) async throws {
        if hour == 48 {
            let calls = try bank.gate.acting(as: "admin-1", because: "Two days of observing look right")
            for rule in ["scam", "takeover", "phone_farm", "bonus_abuse"] {
                try await calls.setRule(rule, limit: nil, mode: .enforcing)
            }
        }
        if hour == 100 {
            let calls = try bank.gate.acting(as: "support-1", because: "Ticket 4711: left on a train")
            try await calls.reportLost(apps[12].phone.identity)
            apps[12] = try await bank.signIn(account(12), on: .ios)
        }
        // The last two days' holds are left for whoever opens the console.
        guard hour < 120, hour % 12 == 0 else { return }
        let calls = try bank.gate.acting(as: "reviewer-1", because: "Ticket \(4000 + hour): called the customer")
        for (index, hold) in holds.enumerated() {
            let isHonest = hour % 36 == 0 && index == 0
            _ = try await isHonest ? calls.release(hold) : calls.reject(hold)
            try await calls.recordOutcome(isHonest ? .honest : .fraud, of: hold)
        }
        holds = []
    }
}
