import Foundation
import NecessaryTesting
import Testing

/// `make model` runs many more histories. docs/hardening.md says how to replay one.
struct ModelTests {
    private static let quickCount: UInt64 = 900

    private static func setting(_ name: String) -> UInt64? {
        ProcessInfo.processInfo.environment["NECESSARY_MODEL_\(name)"].flatMap { UInt64($0) }
    }

    /// Without these, the rules could hold because nothing happened.
    private static var mustBeReached: [String] {
        let accepted = [
            "payment", "payment+scan", "payment+PIN", "payment+scan+PIN", "key answer", "report", "new PIN",
            "PIN entry",
            "sweep",
        ]
        let refusals: [RefusalReason] = [
            .proofReplayed, .proofStale, .keyChallengeUsed, .scanChallengeUsed, .reportSpent, .reportBlocked,
            .reportNeedsSecondFactor, .pinBusy, .pinWrongAndLocked, .pinLocked, .pinReplacedDuringCheck,
            .pinProofOutdated, .tooManyScans, .tooManyWrongCredentialsOfAccount,
        ]
        let calls = [
            "installation(_:linkedTo:)", "spend(_:)", "markProved(_:at:)", "insert(_:)", "scanChallenge(_:)",
            "useScanChallenge(_:)", "report(_:)", "spendReport(_:at:)", "pin(of:)", "setPIN(_:)",
            "replacePIN(_:ifAtVersion:)", "raise(_:ifBelow:at:)", "lower(_:)", "sweepNonces(before:limit:)",
        ]
        return accepted.map { "accepted \($0)" } + refusals.map(\.id)
            + calls.flatMap { ["fault before \($0)", "fault after \($0)"] }
            + ["fault in the hasher", "cancelled", "clock_went_back"]
    }

    @Test func noHistoryBreaksARule() async throws {
        let first = Self.setting("SEED") ?? 0
        let count = Self.setting("HISTORIES") ?? Self.quickCount
        let cast = try await Cast()
        var tally: [String: Int] = [:]
        for seed in (0..<count).map({ first &+ $0 }) {
            let history = try await History(seed: seed, cast: cast)
            let breaches = history.referee.breaches
            try #require(breaches.isEmpty, "seed \(seed): \(breaches)\n\(history.trace.joined(separator: "\n"))")
            tally.merge(history.tally, uniquingKeysWith: +)
            tally["admitted replay", default: 0] += history.referee.admittedReplays
        }
        if count >= Self.quickCount { #expect(Self.mustBeReached.filter { tally[$0] == nil } == []) }
        if count > Self.quickCount { for (name, times) in tally.sorted(by: <) { print("\(times)\t\(name)") } }
    }

    @Test func aSeedReplaysExactly() async throws {
        var traces: Set<[String]> = []
        for cast in [try await Cast(), try await Cast()] {
            for seed in UInt64(0)..<20 { traces.insert(try await History(seed: seed, cast: cast).trace) }
        }
        #expect(traces.count == 20)
    }
}
