import NecessaryLockout
import NecessaryTesting
import TestSupport
import Testing

/// Each seed is one phone's story, which is told again with the process killed at each of its steps in turn.
struct DeathTests {
    static let storageSteps = LockoutItem.allCases.flatMap { ["read \($0)", "write \($0)"] }

    func faults(using random: inout SeededDice) -> Set<String> {
        let steps = Self.storageSteps + ["prepare", "send", "purge tokens", "purge decryptedFiles"]
        return Set(steps.filter { _ in Int.random(in: 0..<6, using: &random) == 0 })
    }

    /// Lives through some clean checks and then some that find `finding`. Returns whether it was killed.
    func live(
        _ phone: FakePhone, for steps: Int, finding: Result<Set<TamperReason>, any Error>,
        using random: inout SeededDice
    ) async -> Bool {
        if Bool.random(using: &random) { await phone.start() }
        phone.change { $0.stepsLeft = steps }
        let lockout = phone.launch()
        let cleanChecks = Int.random(in: 0...2, using: &random)
        for check in 0..<cleanChecks + 3 {
            let failing = faults(using: &random)
            phone.change {
                $0.finding = check < cleanChecks ? .success([]) : finding
                $0.failing = failing
            }
            if check == 0 { await lockout.run() } else { await lockout.checkOnForeground() }
        }
        return phone.now.stepsLeft == 0
    }

    /// Starts that find nothing, with reinstalls, faults and more deaths, and then one with none of those.
    func restart(_ phone: FakePhone, using random: inout SeededDice) async -> LockoutStatus {
        phone.change {
            $0.finding = .success([])
            $0.traces = []
        }
        for _ in 0..<3 {
            let failing = faults(using: &random)
            phone.change {
                $0.failing = failing
                $0.stepsLeft = Int.random(in: 0...12, using: &random)
                if Bool.random(using: &random) { $0.items[.launchRecord] = nil }
            }
            await phone.start()
        }
        phone.change {
            $0.failing = []
            $0.stepsLeft = .max
            $0.steps = []
        }
        return await phone.start()
    }

    @Test func onceAnythingIsWrittenNoPathLeadsBack() async throws {
        var lockedStories = 0
        for seed in 0..<UInt64(150) {
            for steps in 0... {
                var random = SeededDice(seed: seed)
                let phone = FakePhone()
                let wasKilled = await live(
                    phone, for: steps, finding: seed % 3 == 0 ? .failure(Fault()) : .success([.jailbreak]),
                    using: &random)
                if phone.now.hasWrittenSinceDetecting {
                    lockedStories += 1
                    let last = await restart(phone, using: &random)
                    let story: Comment = "seed \(seed), killed after \(steps) steps"
                    try #require(last == .lockedPersistent, story)
                    try #require(!phone.details(of: .statusChanged).contains("MONITORED"), story)
                    try #require(phone.count(of: "purge tokens") == 1, story)
                }
                if !wasKilled { break }
            }
        }
        #expect(lockedStories > 1000)
    }

    @Test func noDeathOrFaultLocksACleanPhone() async throws {
        for seed in 0..<UInt64(150) {
            for steps in 0... {
                var random = SeededDice(seed: seed)
                let phone = FakePhone()
                let wasKilled = await live(phone, for: steps, finding: .success([]), using: &random)
                let last = await restart(phone, using: &random)
                try #require(last == .monitored, "seed \(seed), killed after \(steps) steps")
                if !wasKilled { break }
            }
        }
    }
}
