import Foundation
import NecessaryTesting

func measurePostgres(_ scale: Scale) async throws {
    var fleets = [try await Fleet(scale.phones)]
    var roundTrips = 0
    for installations in [100_000, 1_000_000] {
        let database = try Database()
        let fleet = try await Fleet(scale.phones, store: database.store())
        let numbers = "FROM generate_series(1, \(scale.rows(installations) - scale.phones)) n"
        let id = "md5(n::text)::uuid::text"
        let digest = "md5(n::text) || md5(n::text)"
        try await database.load(
            "installations",
            """
            (id, thumbprint, platform, key_x, key_y, keyed_hint, registered_at, last_proved_at, is_linked)
            SELECT \(id), \(digest), 'ios', \(digest), \(digest), \(digest), 0, 0, 1 \(numbers)
            """)
        try await database.load("links", "(installation_id, account, linked_at) SELECT \(id), n::text, 0 \(numbers)")
        roundTrips = try await database.roundTrips(of: fleet.proofs(1)().run)
        fleets.append(fleet)
    }

    let rates = try await Meter.compare(
        "PostgreSQL", fleets.map { $0.proofs(scale.isQuick ? 128 : 3200, tasks: 64) }, rounds: scale.rounds / 2,
        by: CLOCK_MONOTONIC
    ).map { 1e6 / $0.microseconds }
    show("64 at once, in memory", "%8.0f a second", rates[0])
    show("On PostgreSQL, 100,000 installations", "%8.0f a second, %.2f of that", rates[1], rates[1] / rates[0])
    show("On PostgreSQL, 1,000,000 installations", "%8.0f a second, %.2f of the last", rates[2], rates[2] / rates[1])
    show("Round trips of a proof that comes alone", "%8d", roundTrips)
}
