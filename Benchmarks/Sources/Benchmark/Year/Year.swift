import Foundation
import NecessarySQL
import NecessaryTesting

/// A bank on PostgreSQL after a year in service.
final class Year {
    static let sweepBatch: Int = 100
    /// Reading a smaller table whole can be the best plan.
    private static let largeTable: Int = 5000

    let bank: Bank
    let population: Population
    var apps: [SimulatedApp] = []
    var holds: [DecisionID] = []
    /// One connection, whose counts can then be flushed.
    private let database: Database

    init(payoutsPerDay: Int, rounds: Int) async throws {
        database = try Database(connections: 1)
        bank = try await Bank(database, prefix: database.prefix)
        let population = Population(payoutsPerDay: payoutsPerDay, names: Names(dialect: .postgres), now: bank.now)
        self.population = population
        // Each table's rows expire at a different time, so that a call which sweeps two can be timed on each.
        let expired = try bank.store.sweeps.enumerated().map {
            try population.expired((rounds + 1) * Self.sweepBatch, in: $1.key, at: $0)
        }
        try await Cloner(database, prefix: database.prefix).load(expired + population.rows)
    }

    /// One whom no other round has, from anywhere in the tables.
    func customer(_ round: Int) -> Int { Population.newcomers + round * (population.customers / Population.newcomers) }
    func account(_ round: Int, offset: Int = 0) -> AccountID { AccountID("c\(customer(round) + offset)") }

    func phone(_ round: Int) throws -> InstallationIdentity {
        InstallationIdentity(
            id: try Names.id(customer(round)), thumbprint: KeyThumbprint(digest: try Names.digest(customer(round))))
    }

    /// How many rows PostgreSQL says that it has read so far: in all, and by scans of large tables.
    func rowsRead() async throws -> (all: Int64, scanned: Int64) {
        try await database.run("SELECT pg_stat_force_next_flush()")
        let row = try await database.run(
            """
            SELECT sum(seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relid = t.relid))::bigint,
              coalesce(sum(seq_tup_read) FILTER (WHERE reltuples > \(Self.largeTable)), 0)::bigint
            FROM pg_stat_user_tables t JOIN pg_class c ON c.oid = relid WHERE t.relname LIKE '\(database.prefix)%'
            """
        ).joined().compactMap(\.integer)
        return (row[0], row[1])
    }

    func showSizes() async throws {
        let sizes = """
            SELECT substr(relname, \(database.prefix.count + 1)), reltuples::bigint, pg_total_relation_size(oid) FROM pg_class
            WHERE relkind = 'r' AND relname LIKE '\(database.prefix)%' AND reltuples > 1000 ORDER BY 3 DESC
            """
        for row in try await database.run(sizes) {
            let count = try found(row[1].integer)
            let bytes = try found(row[2].integer)
            show(
                "  \(row[0].text ?? "")", "%10ld rows %6ld MB %6ld bytes each", count, bytes / 1_000_000, bytes / count)
        }
    }
}

/// `NECESSARY_PAYOUTS_A_DAY` sets the larger size. A year takes about 1.5 GB for each thousand.
func measureYear(_ scale: Scale) async throws {
    let asked = ProcessInfo.processInfo.environment["NECESSARY_PAYOUTS_A_DAY"].flatMap { Int($0) }
    let larger = max(asked ?? (scale.isQuick ? 0 : 10_000), 100)
    let rounds = scale.isQuick ? 1 : 21
    let years = try await [
        Year(payoutsPerDay: larger / 10, rounds: rounds), Year(payoutsPerDay: larger, rounds: rounds),
    ]
    show("A year of payouts", "%ld and %ld a day", larger / 10, larger)
    try await years[1].showSizes()

    let sweeps = years[0].bank.store.sweeps.enumerated().map { index, sweep in
        YearCase("Sweeping \(Year.sweepBatch) of \(sweep.key)") { year, _ in
            let removed = try await year.bank.store.sweeps[index].value(
                Timestamp(unixSeconds: Int64(index + 1)), Year.sweepBatch)
            try require(removed == Year.sweepBatch, "\(removed) of \(sweep.key) were swept")
        }
    }
    let idle = YearCase("A sweep that finds nothing") { year, _ in try await year.bank.gate.sweep() }
    var ratios: [Double] = []
    var scanning: [String] = []
    let pages = YearCase.ofConsole
    for measured in YearCase.requests + pages + YearCase.ofSupport + YearCase.ofAnalysts + sweeps + [idle] {
        let result = try await compare(measured, on: years, rounds: rounds)
        ratios.append(result.ratio)
        if result.scans { scanning.append(measured.name) }
    }
    show("The worst of \(ratios.count)", "%.2f times", ratios.max() ?? 0)
    show(
        "The worst of \(pages.count) pages", "%.2f times",
        ratios.dropFirst(YearCase.requests.count).prefix(pages.count).max() ?? 0)

    // Counting PINs reads every row, so only one page of it costs the same at any size.
    let count = YearCase("Counting all PINs") { year, _ in _ = try await year.bank.verifier.pinCountsByKey() }
    if try await compare(count, on: years, rounds: rounds).scans { scanning.append(count.name) }
    try require(scanning.isEmpty, "these scan a large table: \(scanning.joined(separator: "; "))")
}

private func compare(_ measured: YearCase, on years: [Year], rounds: Int) async throws -> (ratio: Double, scans: Bool) {
    var before: [(all: Int64, scanned: Int64)] = []
    for year in years { before.append(try await year.rowsRead()) }
    let cases = years.map { year -> Round in
        var next = 0
        return {
            let round = next
            next += 1
            return (1, { try await measured.run(year, round) })
        }
    }
    let times = try await Meter.compare(measured.name, cases, rounds: rounds, by: CLOCK_MONOTONIC).map(\.microseconds)
    var after: [(all: Int64, scanned: Int64)] = []
    for year in years { after.append(try await year.rowsRead()) }
    let rows = zip(before, after).map { ($1.all - $0.all) / Int64(rounds + 1) }
    show(
        measured.name, "%7.2f ms %7.2f ms %5.2f times %6ld %6ld rows read", times[0] / 1000, times[1] / 1000,
        times[1] / times[0], rows[0], rows[1])
    return (times[1] / times[0], zip(before, after).contains { $1.scanned > $0.scanned })
}
