import NecessaryCore
import NecessaryStore

extension SQLStore: AttestationStore {
    fileprivate static var keyColumns: SQL {
        """
        application, team_id, bundle_id, environment, key_x, key_y, receipt, keep_until, counter, risk_metric,
        is_signed_for_development, risk_metric_at
        """
    }
    fileprivate static var trustColumns: SQL { "trust, build, app_attest_key_id, attested_at, keep_until" }

    public func insert(_ key: AppAttestKeyRecord) async throws -> Bool {
        try await database.write(
            """
            INSERT INTO \(table: "app_attest_keys") (id, \(sql: Self.keyColumns)) VALUES (
              \(key.id), \(key.application), \(key.app.teamID), \(key.app.bundleID), \(key.environment), \(key.key.x),
              \(key.key.y), \(Base64.encode(key.receipt)), \(key.keepUntil), \(Int64(key.counter)), \(key.riskMetric),
              \(key.isSignedForDevelopment), \(key.riskMetricTime)
            ) ON CONFLICT DO NOTHING RETURNING 1
            """)
    }

    public func appAttestKey(_ id: Bytes32) async throws -> AppAttestKeyRecord? {
        try await database.rows(.appAttestKey("\(id)")).first
    }

    public func raiseCounter(ofKey id: Bytes32, to counter: UInt32, keepUntil: Timestamp) async throws -> Bool {
        try await database.write(
            """
            UPDATE \(table: "app_attest_keys") SET counter = \(Int64(counter)), keep_until = \(keepUntil)
            WHERE id = \(id) AND counter < \(Int64(counter)) RETURNING 1
            """)
    }

    public func setReceipt(_ receipt: [UInt8], riskMetric: Int?, ofKey id: Bytes32) async throws {
        try await database.write(
            "UPDATE \(table: "app_attest_keys") SET receipt = \(Base64.encode(receipt)), risk_metric = \(riskMetric) WHERE id = \(id)"
        )
    }

    public func setTrust(_ trust: InstallationTrustRecord) async throws {
        try await database.set(
            in: "installation_trusts", key: ("thumbprint", trust.installation), Self.trustColumns,
            "\(trust.trust), \(trust.build), \(trust.appAttestKeyID), \(trust.attestedAt), \(trust.keepUntil)")
    }

    public func trust(of installation: KeyThumbprint) async throws -> InstallationTrustRecord? {
        try await database.rows(.trust(of: installation)).first
    }

    public func eraseTrust(of installation: KeyThumbprint) async throws {
        try await database.write("DELETE FROM \(table: "installation_trusts") WHERE thumbprint = \(installation)")
    }

    public func sweepAttestations(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep(
            .expired("app_attest_keys", before: time), .expired("installation_trusts", before: time), limit: limit)
    }
}

extension Query<AppAttestKeyRecord> {
    /// Reads a key, whose ID is given as an SQL expression.
    static func appAttestKey(_ id: SQL) -> Self {
        Query("SELECT id, \(sql: SQLStore.keyColumns) FROM \(table: "app_attest_keys") WHERE id = \(sql: id)") { row in
            var key = try AppAttestKeyRecord(
                id: row.next(), application: row.next(), app: AppleApp(teamID: row.next(), bundleID: row.next()),
                environment: row.next(), key: KeyCoordinates(x: row.next(), y: row.next()),
                receipt: row.next(Base64.decode), keepUntil: row.next())
            key.counter = try row.next { (counter: Int64) in UInt32(exactly: counter) }
            key.riskMetric = try row.next()
            key.isSignedForDevelopment = try row.next()
            key.riskMetricTime = try row.next()
            return key
        }
    }
}

extension Query<InstallationTrustRecord> {
    static func trust(of key: KeyThumbprint) -> Self {
        Query("SELECT \(sql: SQLStore.trustColumns) FROM \(table: "installation_trusts") WHERE thumbprint = \(key)") {
            try InstallationTrustRecord(
                installation: key, trust: $0.next(), build: $0.next(), appAttestKeyID: $0.next(), attestedAt: $0.next(),
                keepUntil: $0.next())
        }
    }
}

extension AppleEnvironment: TextColumn {}

extension AttestedBuild: TextColumn {
    var storedText: String {
        let json: JSONValue =
            switch self {
            case .apple(let app, let environment):
                [
                    "team_id": .string(app.teamID), "bundle_id": .string(app.bundleID),
                    "environment": .string(environment.rawValue),
                ]
            case .android(let app): ["package": .string(app.package), "signer": .string(app.signerSHA256.hex)]
            }
        return json.storedText
    }

    init?(storedText: String) {
        guard let json = JSONValue(storedText: storedText) else { return nil }
        if let package = json["package"]?.string, let signer = json["signer"]?.string.flatMap(Bytes32.init(hex:)) {
            self = .android(AndroidApp(package: package, signerSHA256: signer))
        } else if let team = json["team_id"]?.string, let bundle = json["bundle_id"]?.string,
            let environment = json["environment"]?.string.flatMap(AppleEnvironment.init)
        {
            self = .apple(AppleApp(teamID: team, bundleID: bundle), environment)
        } else {
            return nil
        }
    }
}

extension SQLStore: AppAttestKeyErasing {
    /// Removes the key with its receipt, if it is held.
    public func eraseAppAttestKey(_ id: Bytes32) async throws {
        try await database.write("DELETE FROM \(table: "app_attest_keys") WHERE id = \(id)")
    }
}

extension SQLStore: ReceiptScheduleStore {
    /// Takes the key that has been due the longest, and passes over any that another server is taking.
    public func claimReceipt(dueBy time: Timestamp, until end: Timestamp) async throws -> Bytes32? {
        let due = IndexWalk(
            table: "app_attest_keys", index: "\(table: "app_attest_keys_by_due")", order: [StoreSchema.receiptDue],
            condition: "\(sql: StoreSchema.receiptDue) <= \(time)")
        let claim: SQL = """
            UPDATE \(table: "app_attest_keys") SET receipt_due_at = \(end)
            WHERE id = (\(sql: due.first(1, "id")) \(postgres: "FOR UPDATE SKIP LOCKED", sqlite: "")) RETURNING id
            """
        return try await database.alongIndexes([claim]).readingRows { try $0.next() as Bytes32 }.first
    }

    /// Sets when the key is next due, and when its metric was given.
    public func scheduleReceipt(ofKey id: Bytes32, dueAt time: Timestamp, riskMetricTime: Timestamp?) async throws {
        try await database.write(
            """
            UPDATE \(table: "app_attest_keys") SET receipt_due_at = \(time), risk_metric_at = \(riskMetricTime)
            WHERE id = \(id)
            """)
    }
}
