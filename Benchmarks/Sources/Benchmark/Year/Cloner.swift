import Foundation
import NecessarySQL
import NecessaryTesting

/// Fills tables in bulk with copies of the rows that one real customer left, each under other keys and times.
struct Cloner {
    /// Copies of one row. Each value is SQL in `n`, which counts them from 0.
    struct Rows {
        let table: String
        let count: Int
        /// Picks the row to copy.
        var like: String = "1 = 1"
        let values: [String: String]
    }

    private let driver: any StoreDriver
    private let prefix: String
    private var originals: String { "o" + prefix }
    private var isPostgres: Bool { driver.dialect == .postgres }

    init(_ driver: any StoreDriver, prefix: String) async throws {
        self.driver = driver
        self.prefix = prefix
        let bank = try await Bank(driver, prefix: originals)
        let app = try await bank.customer("ann")
        try await bank.pay(from: app)
        try await bank.reportLockout(of: app)
        try await bank.confirm(on: app, of: "ann")
        try await bank.bench.attest(bank.customer("bob", on: .ios))
        try await bank.verifier.switchOff(bank.bench.appSignedInFromBrowser("cy").phone.identity)
        try await bank.gate.acting(as: "op-1", because: "Ticket 1").reject(bank.held(for: bank.customer("dee")))
        try await bank.gate.sweep()
    }

    /// Indexes are built afterwards, which is many times faster and packs them tighter than service would.
    func load(_ all: [Rows]) async throws {
        if isPostgres { try await driver.run("SET maintenance_work_mem = '1GB'") }
        let listing =
            isPostgres
            ? "SELECT indexname::text, indexdef FROM pg_indexes WHERE indexname LIKE '\(prefix)%' AND indexname NOT LIKE '%key'"
            : "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND name LIKE '\(prefix)%'"
        let indexes = try await driver.run(listing).map { $0.compactMap(\.text) }
        for index in indexes { try await driver.run("DROP INDEX \(index[0])") }
        for rows in all where rows.count > 0 { try await insert(rows) }
        for index in indexes {
            showProgress("building \(index[0])")
            try await driver.run(index[1])
        }
        guard isPostgres else { return }
        for table in Set(all.map(\.table)) { try await driver.run("VACUUM ANALYZE \(prefix)\(table)") }
        for sql in ["RESET maintenance_work_mem", "CHECKPOINT"] { try await driver.run(sql) }
    }

    private func insert(_ rows: Rows) async throws {
        showProgress("loading \(rows.table)")
        let table = prefix + rows.table
        let listing =
            isPostgres
            ? "SELECT column_name::text FROM information_schema.columns WHERE table_name = '\(table)'"
            : "SELECT name FROM pragma_table_info('\(table)')"
        let columns = try await driver.run(listing).compactMap(\.first?.text).filter { $0 != "sequence" }
        let original = "SELECT * FROM \(originals)\(rows.table) WHERE \(rows.like) LIMIT 1"
        try require(await !driver.run(original).isEmpty, "no row of \(rows.table) has \(rows.like)")
        try await driver.run(
            """
            WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < \(rows.count))
            INSERT INTO \(table) (\(columns.joined(separator: ", ")))
            SELECT \(columns.map { rows.values[$0] ?? "o.\($0)" }.joined(separator: ", ")) FROM (\(original)) o CROSS JOIN numbers
            """)
    }
}

/// Names that a number decides, and that scatter over an index as random ones do.
struct Names {
    private static let digestEnd: String = "5f1c9a7e3b2d4086a1c3e5079b8d6f42e0a9c7b5d3f18264ab0c9d8e"
    private static let idEnd: String = "-5f1c-4a7e-8b2d-4086a1c3e507"
    private static let stride: Int = 2_654_435_761

    let dialect: StoreDialect

    static func digest(_ number: Int) throws -> Bytes32 { try found(Bytes32(hex: start(number) + digestEnd)) }
    static func id<Kind>(_ number: Int) throws -> UniqueID<Kind> { try found(UniqueID(start(number) + idEnd)) }

    func digest(_ number: String) -> String { "\(start(number)) || '\(Self.digestEnd)'" }
    func id(_ number: String) -> String { "\(start(number)) || '\(Self.idEnd)'" }

    private static func start(_ number: Int) -> String { String(format: "%08lx", number * stride % (1 << 32)) }

    private func start(_ number: String) -> String {
        let scattered = "(\(number)) * \(Self.stride) % \(1 << 32)"
        return dialect == .postgres ? "lpad(to_hex(\(scattered)), 8, '0')" : "printf('%08x', \(scattered))"
    }
}
