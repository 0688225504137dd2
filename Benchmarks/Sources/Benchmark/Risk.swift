import Foundation
import NecessaryRisk
import NecessaryTesting

/// Each measured account has ten events. The rest are other people's, and a tenth of those are at the busy address.
func measureRisk(_ scale: Scale) async throws {
    var cases: [Round] = []
    var roundTrips: Set<Int> = []
    for events in [100_000, 1_000_000] {
        let database = try Database()
        let store = try await database.store()
        let fleet = try await Fleet(scale.isQuick ? 20 : 500, store: store)
        var settings = RiskSettings()
        settings.clock = fleet.server.clock
        let engine = try RiskEngine(keys: .generate(), store: store, settings: settings)
        let payout = RiskEvent.payout(2500, to: "landlord")
        let busy = "192.0.2.1"

        var contexts: [RiskContext] = []
        for request in try fleet.payouts(scale.isQuick ? 20 : 500) {
            contexts.append(try await RiskContext(fleet.verifier.prove(request).caller))
        }
        try await engine.record(.signIn, by: RiskContext(account: nil, clientAddress: busy))
        for _ in 0..<10 { for context in contexts { try await engine.record(payout, by: context) } }
        fleet.server.clock.advance(seconds: 3 * 86_400)
        let now = fleet.server.clock.now.unixSeconds
        let other = "md5((n / 10)::text) || md5((n / 10)::text)"
        // Even a quick run has more at the busy address than a decision reads.
        let others = max(scale.rows(events) - 10 * contexts.count, 2000)
        try await database.load(
            "risk_events",
            """
            (kind, time, keep_until, account, thumbprint, phone, address, amount)
            SELECT 'payout', \(now) - n % 86400, \(now) + 86400, (n / 10)::text, \(other), \(other),
              CASE WHEN n % 10 = 0 THEN b.address ELSE \(other) END, 2500
            FROM generate_series(1, \(others)) n,
              (SELECT address FROM \(database.prefix)risk_events WHERE kind = 'sign_in') b
            """)

        for isBusy in [false, true] {
            func decide() async throws {
                var context = contexts.randomElement() ?? RiskContext(account: nil)
                if isBusy { context.clientAddress = busy }
                let seen = try await engine.decide(payout, by: context).evidence
                try require(
                    seen.exact.usualAmount == 2500 && (seen.address.events(in: .day) >= 100) == isBusy, "\(seen)")
            }
            roundTrips.insert(try await database.roundTrips(of: decide))
            cases.append({ (1, decide) })
        }
    }

    let times = try await Meter.compare("risk", cases, rounds: scale.rounds * 8, by: CLOCK_MONOTONIC).map(
        \.microseconds)
    for (index, name) in ["A risk decision", "At a busy address"].enumerated() {
        show("\(name), 100,000 events", "%8.0f µs", times[index])
        show(
            "\(name), 1,000,000 events", "%8.0f µs %7.2f times that", times[index + 2], times[index + 2] / times[index])
    }
    try require(roundTrips.count == 1, "a decision took \(roundTrips) round trips")
    show("Round trips of a decision", "%8d", roundTrips.first ?? 0)
}
