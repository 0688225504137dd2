import CFuzzer
import Foundation
import Fuzzing

/// Sends good and bad requests to one verifier, in rounds that each end with a sweep.
///
/// LeakSanitizer finds what nothing points to. The heap's level finds what is kept and never dropped.
struct LeakCheck {
    struct Leak: Error, CustomStringConvertible {
        let description: String
    }

    /// Of each phone's last request. A new phone costs as much as dozens of these.
    private static let copies: Int = 30
    private static let rounds: Int = 100
    /// Tables and caches reach their size in these.
    private static let roundsToWarmUp: Int = 10
    /// For the spare room in tables, which goes by the largest that each has been.
    private static let allowedGrowth: Int = 128 * 1024

    func run(requests: Int) async throws {
        try await send(requests)
        guard !fuzzer_finds_leak() else { throw Leak(description: "LeakSanitizer found a leak") }
    }

    private func send(_ requests: Int) async throws {
        let target = try CallsTarget()
        let dice = Dice(seed: 0)
        let seeds = try await target.seeds()
        let mutator = Mutator(dice)
        var level = 0
        for round in 1...Self.rounds {
            while target.tally.requests < requests * round / Self.rounds, let seed = dice.pick(seeds) {
                _ = try await target.check(dice.chance(30) ? seed : mutator.mutated(seed)) { request in
                    (0..<Self.copies).map { _ in mutator.mutated(request) }
                }
            }
            try await target.outlastRetention()
            let tally = target.tally
            let live = fuzzer_live_bytes()
            if round <= Self.roundsToWarmUp { level = live }
            if round.isMultiple(of: 10) {
                print("\(tally.accepted) accepted, \(tally.refused) refused, \(live) bytes")
                fflush(nil)
            }
            guard live - level <= Self.allowedGrowth else { throw Leak(description: "\(live - level) bytes are kept") }
        }
    }
}
