import NecessarySQL
import NecessaryTesting
import TestSupport
import Testing

struct SecretsTests {
    private func tour(on store: any FullStore) async throws -> Tour {
        let tour = try Tour(on: store)
        for visit in [
            tour.visitKeyring, tour.visitRequests, tour.visitPINs, tour.visitScans, tour.visitAdmission,
            tour.visitApple, tour.visitGoogle, tour.visitRisk, tour.visitHandoff, tour.visitLockout, tour.visitGate,
            tour.visitOperators,
        ] {
            try await visit()
        }
        return tour
    }

    @Test func nothingThatIsPrintedShowsOne() async throws {
        let tour = try await tour(on: InMemoryStore())
        for event in tour.log.events { tour.show(event) }
        for service: Any in [tour.verifier, tour.admission, tour.risk, tour.audit, tour.handoff] { tour.show(service) }
        for (type, text) in tour.shown {
            let found = tour.secrets.found(in: text)
            #expect(found.isEmpty, "\(type) shows \(found.sorted())")
        }
    }

    @Test(arguments: StoreKind.sql) func noTableHoldsOne(kind: StoreKind) async throws {
        let database = try TestDatabase(kind)
        defer { withExtendedLifetime(database) {} }
        let driver = try database.sharedDriver()
        let tour = try await tour(on: database.store(driver))
        try await tour.verifier.switchOff(tour.signedInPhone().phone.identity)
        let tables = try await database.rowsByTable(through: driver)
        #expect(tables.count > 15)
        for (table, text) in tables {
            #expect(!text.isEmpty, "no flow writes to \(table)")
            let found = tour.secrets.found(in: text)
            #expect(found.isEmpty, "\(table) holds \(found.sorted())")
        }
    }

    @Test func theSearchFindsEverySpelling() throws {
        var secrets = MarkedSecrets()
        let raw = try SecureRandomSource().bytes32()
        let token = Array(secrets.mark("prefix_" + raw.base64URL, as: "it").utf8)
        secrets.mark("12345678", as: "it", isGuessable: true)
        var leaks = [
            printed(raw), "\(token)", Hex.encode(token), "code=12345678;", "\(try Bytes32(sha256Of: "12345678"))",
        ]
        leaks += (0..<3).map { Base64URL.encode(Array(repeating: 32, count: $0) + token + [32]) }
        for value: Any in [raw.words, token] {
            leaks.append("")
            dump(value, to: &leaks[leaks.count - 1])
        }
        for leak in leaks { #expect(!secrets.found(in: leak).isEmpty, "\(leak)") }
        #expect(secrets.found(in: "ab12345678cd").isEmpty)
    }
}
