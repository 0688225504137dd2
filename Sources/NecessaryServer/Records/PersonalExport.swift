/// Gathers what is held on one person. It leaves out secrets, keyed digests, and whatever is another account's.
struct PersonalExport: Sendable {
    /// Lists of records, by the name that each has in the export.
    private typealias Sections = [(name: String, records: [JSONValue])]

    /// A limit that is more than any store holds of one account.
    private static let all: Int = Int(Int32.max)

    private let account: AccountID
    private let records: GateRecords
    private var store: any GateStore { records.store }

    init(of account: AccountID, in gate: DeviceGate) {
        self.account = account
        records = gate.records
    }

    func whole() async throws -> JSONObject {
        let file = try await records.file(of: account, phones: \.self)
        var export: JSONObject = ["format": 1, "exported_at": records.now.json]
        for (name, list) in try await lasting(file) + passing(file) { export[name] = .array(list) }
        if let end = file.legalHoldUntil {
            let kept = try await store.keptRecords(of: account).sorted().map { try JSONValue(parsing: Array($0.utf8)) }
            export["legal_hold"] = ["until": end.json, "records": .array(kept)]
        }
        return export
    }

    /// What a legal hold keeps, each record by its digest, so that an erasure can be repeated.
    func recordsToKeep() async throws -> [Bytes32: String] {
        var kept: [Bytes32: String] = [:]
        for (name, list) in try await lasting(records.file(of: account, phones: \.self)) {
            // Copies are numbered, since two events of one second can be alike in all that is kept of them.
            var copies: [[UInt8]: Int] = [:]
            for record in list {
                let bytes = JSONValue.object([name: record]).serialized()
                copies[bytes, default: 0] += 1
                let digest = try Bytes32(sha256Of: bytes + String(copies[bytes, default: 0]).utf8)
                kept[digest] = String(decoding: bytes, as: UTF8.self)
            }
        }
        return kept
    }

    /// The records that show who did what with the account, and why that was allowed.
    private func lasting(_ file: AccountFile) async throws -> Sections {
        var decisions: [RiskDecisionRecord] = []
        while case let page = try await store.decisions(of: account, before: decisions.last?.id, limit: 500),
            !page.isEmpty
        {
            decisions += page
        }
        return try await [
            ("accounts", [file.json]),
            ("phones", file.phones.map { $0.json(for: account) }),
            ("events", records.events(of: account, limit: Self.all).map(\.json)),
            ("decisions", decisions.map { try $0.json }),
            ("confirmations", records.confirmations(of: account, limit: Self.all).map(\.json)),
            ("browser_sign_ins", store.handoffAudit(of: account, limit: Self.all).map(\.json)),
            ("audit_trail", records.trail(of: account, limit: Self.all).map(\.json)),
        ]
    }

    /// The records that are only of use while the person is a customer.
    private func passing(_ file: AccountFile) async throws -> Sections {
        var scans: [JSONValue] = []
        var lockouts: [JSONValue] = []
        for phone in file.phones.map(\.file) {
            // What a shared phone sent under no session may be anyone's.
            let isOwn = phone.summary.links.allSatisfy { $0.account == account }
            func isTheirs(_ owner: AccountID?) -> Bool { owner == account || (owner == nil && isOwn) }
            scans += try await records.scans(of: phone.identity, limit: Self.all)
                .filter { isTheirs($0.origin.account) }.map { try $0.json }
            lockouts += try await records.lockouts(of: phone.identity, limit: Self.all)
                .filter { isTheirs($0.account) }.map(\.json)
        }
        return try await [
            ("scans", scans),
            ("lockouts", lockouts),
            ("app_sessions", store.handoffs(of: account).map(\.json)),
            ("refusals", records.refusals(.account(account), limit: Self.all).map(\.json)),
            ("rollout", store.rolloutHits(of: account).map { ["series": $0.series.json, "last_day": $0.day.json] }),
        ]
    }
}
