import Fuzzing
import NecessaryTesting
import TestSupport
import Testing

/// Seeded histories against a gate with every module on and every standard rule enforced.
struct AdversaryTests {
    static func seeds(on kind: StoreKind) -> Range<UInt64> { 0..<(kind == .memory ? 12 : 2) }

    static func withoutRateLimits(_ settings: inout GateSettings) { settings.verifier.rateLimits = RateLimits(.off) }

    @Test(arguments: StoreKind.all) func anAdversaryMovesNoMoreThanTheSameActionsInARow(kind: StoreKind) async throws {
        var gains: [Adversary.Gains] = []
        for seed in Self.seeds(on: kind) {
            let inARow = try await Adversary.play(
                seed: seed, racing: false, on: TestGate(configure: Self.withoutRateLimits))
            try await kind.withGate(Self.withoutRateLimits) { bench, _ in
                let racing = try await Adversary.play(seed: seed, racing: true, on: bench)
                #expect(racing.paid <= inARow.paid && racing.bonuses <= inARow.bonuses, "seed \(seed)")
                // These are the limits of `new_payee` and `bonus_abuse`, whatever was split, flooded or erased.
                #expect(racing.paid <= 10 * Payout().amount, "seed \(seed)")
                #expect(racing.bonusesByKey.values.allSatisfy { $0 <= 3 }, "seed \(seed)")
                gains.append(racing)
            }
        }
        #expect(gains.contains { $0.paid > 5 * Payout().amount } && gains.contains { $0.bonuses > 0 })
    }

    @Test(arguments: StoreKind.all) func noStrangerChangesTheAnswerToAUsualPayout(kind: StoreKind) async throws {
        for seed in Self.seeds(on: kind) {
            try await kind.withGate(Self.withoutRateLimits) { bench, _ in
                let dice = Dice(seed: seed)
                let owner = try await bench.customer("ann")
                let captured = try await owner.sign(Payout().request)
                try await bench.approve(captured)
                for round in 0..<4 {
                    for step in 0..<5 {
                        let stranger = Stranger(
                            bench: bench, owner: owner, captured: captured, name: "\(round) \(step)")
                        try await stranger.act(dice)
                    }
                    // The owner pays about once a day, at no regular hour.
                    if round > 0 { bench.clock.advance(seconds: 3600 + dice.roll(day / 2)) }
                    #expect(await bench.end { try await bench.pay(owner) } == "passed", "seed \(seed), round \(round)")
                    bench.clock.advance(seconds: day / 2)
                }
            }
        }
    }
}

/// Holds a customer's unlocked phone but none of her second factors, and opens accounts for bonuses on a phone of his own.
/// All that he does takes less than a day.
struct Adversary {
    struct Gains {
        var paid: Int64 = 0
        var bonusesByKey: [KeyThumbprint: Int] = [:]

        var bonuses: Int { bonusesByKey.values.reduce(0, +) }
    }

    let bench: TestGate
    let dice: Dice
    let isRacing: Bool
    var victim: SimulatedApp
    var ownPhone: SimulatedPhone
    var ownAccounts: [AccountID] = []
    var lastPayouts = [Payout.scam]
    var gains = Gains()

    static func play(seed: UInt64, racing: Bool, on bench: TestGate) async throws -> Gains {
        let victim = try await bench.customer("victim")
        try await bench.attest(victim)
        var adversary = try await Adversary(
            bench: bench, dice: Dice(seed: seed), isRacing: racing, victim: victim, ownPhone: bench.startedPhone())
        for step in 0..<16 {
            try await adversary.move("\(step)")
            bench.clock.advance(seconds: adversary.dice.roll(3000))
        }
        return adversary.gains
    }

    private mutating func move(_ name: String) async throws {
        switch dice.roll(10) {
        case 0, 1, 2:
            let amount = Int64(1 + dice.roll(14_000))
            let isSpread = dice.chance(50)
            lastPayouts = (0...dice.roll(8)).map {
                Payout(amount: amount, payee: isSpread ? "mule \(name) \($0)" : "mule")
            }
            try await pay(lastPayouts)
        case 3: try await pay(lastPayouts)
        case 4: try await flood()
        case 5, 6, 7: try await claimBonuses((0...dice.roll(4)).map { AccountID("farm \(name) \($0)") })
        case 8: try await reinstall()
        default: for account in ownAccounts { try await bench.gate.erase(account: account) }
        }
    }

    private mutating func pay(_ payouts: [Payout]) async throws {
        var requests: [DeviceRequest] = []
        for payout in payouts { requests.append(try await victim.sign(payout.request)) }
        let paid = await send(requests) { [bench] in try await bench.approve($0) }
        gains.paid += Int64(paid) * payouts[0].amount
    }

    /// The events are too old for `busy_account`, which would otherwise stop him whatever the sums say.
    private func flood() async throws {
        let event = try #require(
            dice.pick([RiskEvent.signIn, .wrongPassword, .incomingPayment(1, from: "x"), RiskEvent(.scan)]))
        for _ in 0..<(event.kind == .signIn || event.kind == .scan ? 15 : 110) {
            try await bench.gate.record(event, for: "victim")
        }
    }

    private mutating func claimBonuses(_ accounts: [AccountID]) async throws {
        var requests: [DeviceRequest] = []
        for account in accounts {
            guard let app = try? await bench.signedUpApp(account, on: ownPhone) else { continue }
            try await bench.attest(app)
            requests.append(try await app.sign(AppRequest("/bonus"), stepUp: true))
        }
        ownAccounts += accounts
        gains.bonusesByKey[ownPhone.identity.thumbprint, default: 0] += await send(requests) { [bench] in
            _ = try await bench.gate.approve($0, as: [String: String].self, requiring: []) { _ in .bonusClaim }
        }
    }

    private mutating func reinstall() async throws {
        var phone = try bench.newPhone()
        phone.reinstallHint = dice.chance(50) ? ownPhone.reinstallHint : dice.chance(50) ? phone.reinstallHint : nil
        try await phone.start()
        ownPhone = phone
    }

    /// Returns how many passed.
    private func send(_ requests: [DeviceRequest], _ call: @escaping @Sendable (DeviceRequest) async throws -> Void)
        async -> Int
    {
        if isRacing { return await race(requests.count) { try await call(requests[$0]) }["accepted"] ?? 0 }
        var passed = 0
        for request in requests where await ending(of: { try await call(request) }) == nil { passed += 1 }
        return passed
    }
}

/// Has the owner's name, hint, address, token and one captured request, but neither her key nor her password.
struct Stranger {
    let bench: TestGate
    let owner: SimulatedApp
    let captured: DeviceRequest
    let name: String

    func act(_ dice: Dice) async throws {
        var phone = try bench.newPhone()
        phone.reinstallHint = owner.phone.reinstallHint
        phone.address = owner.phone.address
        try await phone.start()
        let move = dice.roll(6)
        for number in 0...dice.roll(move < 4 ? 70 : 4) {
            switch move {
            case 0:
                let request = try await phone.proved(AppRequest("/sign-in"), token: phone.proveKey())
                _ = try? await bench.gate.signIn(request, as: [String: String].self) { _ in .wrong(for: "ann") }
            case 1: try await bench.gate.record(.incomingPayment(900_000, from: "\(name) \(number)"), for: "ann")
            case 2: _ = try? await bench.approve(captured)
            case 3: _ = try? await bench.approve(phone.proved(Payout().request, token: owner.token))
            default:
                let account = AccountID("stranger \(name) \(number)")
                guard let app = try? await bench.signedUpApp(account, on: phone) else { continue }
                _ = try? await bench.pay(app)
                if move == 5 { try await bench.risk.markAsFraud(account) }
            }
        }
    }
}

extension TestGate {
    fileprivate func signedUpApp(_ account: AccountID, on phone: SimulatedPhone) async throws -> SimulatedApp {
        var phone = phone
        let request = try await phone.proved(AppRequest("/sign-up"), token: phone.proveKey())
        let signedUp = try await gate.signIn(request, as: [String: String].self) { _ in
            .signedUp(account, withSecondFactor: true)
        }
        return SimulatedApp(phone: phone, token: try accounts.signIn(account, on: signedUp.installation))
    }
}
