import NecessaryCore
import NecessaryStore

extension SQLStore: ApplicationStore {
    fileprivate static var applicationColumns: SQL {
        """
        version, is_enabled, apple_apps, android_apps, origins, allows_development_builds, allows_degraded_devices,
        is_production, api_key_sha256s, development_spell, development_ends_at
        """
    }

    public func application(_ id: ApplicationID) async throws -> ApplicationRecord? {
        try await database.rows(.application("\(id)", history: "history")).first
    }

    /// Reads the application and nothing of its history, however long that is.
    public func applicationWithoutHistory(_ id: ApplicationID) async throws -> ApplicationRecord? {
        try await database.rows(.application("\(id)", history: "'[]'")).first
    }

    public func replaceApplication(_ application: ApplicationRecord, ifAtVersion version: Int64) async throws -> Bool {
        let settings = application.settings
        let apple = JSONValue.array(settings.appleApps.map { .string($0.description) })
        let android = JSONValue.array(
            settings.androidApps.map { ["package": .string($0.package), "signer": .string($0.signerSHA256.hex)] })
        let origins = JSONValue.array(settings.origins.map(JSONValue.string))
        let keys = JSONValue.array(application.apiKeySHA256s.map { .string($0.hex) })
        let history = JSONValue.array(
            application.history.map {
                [
                    "event": .string($0.event), "details": .object($0.details), "developer": .string($0.developer),
                    "time": .integer($0.time.unixSeconds),
                ]
            })
        return try await database.replace(
            in: "applications", key: ("id", application.id), ifAtVersion: version,
            "\(sql: Self.applicationColumns), history",
            """
            \(application.version), \(settings.isEnabled), \(apple), \(android), \(origins),
            \(settings.allowsDevelopmentBuilds), \(settings.allowsDegradedDevices), \(settings.isProduction), \(keys),
            \(application.developmentSpell), \(application.developmentEndsAt), \(history)
            """)
    }
}

extension Query<ApplicationRecord> {
    /// Reads an application. Both its ID and its history are given as SQL expressions.
    static func application(_ id: SQL, history: SQL) -> Self {
        let columns: SQL = "id, \(sql: SQLStore.applicationColumns), \(sql: history)"
        return Query("SELECT \(sql: columns) FROM \(table: "applications") WHERE id = \(sql: id)") { row in
            var application = ApplicationRecord(id: try row.next())
            application.version = try row.next()
            application.settings.isEnabled = try row.next()
            application.settings.appleApps = try row.list { $0.string.flatMap(AppleApp.init(appID:)) }
            application.settings.androidApps = try row.list { json in
                guard let package = json["package"]?.string,
                    let signer = json["signer"]?.string.flatMap(Bytes32.init(hex:))
                else { return nil }
                return AndroidApp(package: package, signerSHA256: signer)
            }
            application.settings.origins = try row.list(\.string)
            application.settings.allowsDevelopmentBuilds = try row.next()
            application.settings.allowsDegradedDevices = try row.next()
            application.settings.isProduction = try row.next()
            application.apiKeySHA256s = try row.list { $0.string.flatMap(Bytes32.init(hex:)) }
            application.developmentSpell = try row.next()
            application.developmentEndsAt = try row.next()
            application.history = try row.list { json in
                guard let event = json["event"]?.string, let details = json["details"]?.object,
                    let developer = json["developer"]?.string, let time = json["time"]?.integer
                else { return nil }
                return ApplicationChange(
                    event: event, details: details, developer: developer, time: Timestamp(unixSeconds: time))
            }
            return application
        }
    }
}
