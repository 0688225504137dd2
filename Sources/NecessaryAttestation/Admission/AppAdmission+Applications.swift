/// How an application stands, and what it lacks.
public struct ApplicationStatus: Sendable {
    /// The application's settings as they are stored.
    public let settings: ApplicationSettings
    /// When development mode ends, or `nil` if it is off.
    public let developmentEndsAt: Timestamp?
    /// The SHA-256 of each API key that has not been revoked.
    public let apiKeySHA256s: [Bytes32]
    /// What the application lacks, among `ios_registration`, `android_registration` and `credential`.
    ///
    /// While it lacks `credential`, nobody at all can call.
    public let missing: [String]
    /// The latest 1,000 changes, newest first.
    public let history: [ApplicationChange]
}

// These are the operator's calls. They check no authorisation, and throw `ConfigurationError` or a store's error.
extension AppAdmission {
    /// Changes an application's settings, and makes the application if it is new.
    ///
    /// `change` may run more than once. The application's history names `developer` as the one who made the change.
    ///
    /// ```swift
    /// try await admission.configure("app", by: "release-pipeline") { app in
    ///     app.appleApps = [AppleApp(teamID: "ABCDE12345", bundleID: "com.example.wallet")]
    ///     app.androidApps = [try AndroidApp(package: "com.example.wallet", fingerprint: fingerprint)]
    /// }
    /// ```
    public func configure(
        _ id: ApplicationID, by developer: String, isolation: isolated (any Actor)? = #isolation,
        _ change: (inout ApplicationSettings) throws -> Void
    ) async throws {
        guard id.isWellFormed else {
            throw ConfigurationError("an application's ID is 1 to 37 letters, digits, - or _")
        }
        try await update(id, by: developer, creating: true) { application in
            let old = application.settings
            try change(&application.settings)
            try application.settings.validate()
            var changes = application.settings.changes(since: old)
            if application.settings.isProduction {
                changes += application.endDevelopment(at: now, because: "production")
            }
            return changes
        }
    }

    /// Changes or makes an application away from any actor, with the signature of the first release.
    @_disfavoredOverload
    public func configure(
        _ id: ApplicationID, by developer: String, _ change: (inout ApplicationSettings) throws -> Void
    ) async throws {
        try await configure(id, by: developer, isolation: nil, change)
    }

    /// Lets simulators and emulators sign in for 1 to 72 hours from now. Their sessions end when it does.
    ///
    /// - Throws: A `ConfigurationError` if `hours` is out of range, or the application is unknown or marked production.
    public func startDevelopmentMode(of id: ApplicationID, hours: Int, by developer: String) async throws {
        try requireSetting("hours", hours, in: 1...72)
        try await update(id, by: developer) { application in
            guard !application.settings.isProduction else {
                throw ConfigurationError("\(id) is marked production: use another application for development")
            }
            if !application.isInDevelopment(at: now) { application.developmentSpell &+= 1 }
            let end = now.adding(seconds: hours * 3600)
            application.developmentEndsAt = end
            return [("development_mode_enabled", ["hours": .integer(Int64(hours)), "until": .string(end.description)])]
        }
    }

    /// Ends development mode, and with it the sessions that it let in.
    public func endDevelopmentMode(of id: ApplicationID, by developer: String) async throws {
        try await update(id, by: developer) { $0.endDevelopment(at: now, because: "turned_off") }
    }

    /// Makes an API key for a server to send as `X-Api-Key`, and returns it. Only its SHA-256 is kept.
    public func createAPIKey(for id: ApplicationID, by developer: String) async throws -> String {
        let key = "nak_" + (try SecureRandomSource().bytes32().base64URL)
        let digest = try Bytes32(sha256Of: key)
        try await update(id, by: developer) { application in
            application.apiKeySHA256s.append(digest)
            return [("api_key_created", ["sha256": .string(digest.hex)])]
        }
        return key
    }

    /// Revokes the API key that has this SHA-256.
    ///
    /// - Throws: `ConfigurationError` if the application has no such key.
    public func revokeAPIKey(withSHA256 digest: Bytes32, of id: ApplicationID, by developer: String) async throws {
        try await update(id, by: developer) { application in
            guard application.apiKeySHA256s.contains(digest) else { throw ConfigurationError("\(id) has no such key") }
            application.apiKeySHA256s.removeAll { $0 == digest }
            return [("api_key_revoked", ["sha256": .string(digest.hex)])]
        }
    }

    /// Returns what is set, what is missing and who changed what, or `nil` if there is no such application.
    public func status(of id: ApplicationID) async throws -> ApplicationStatus? {
        guard let application = try await store.application(id) else { return nil }
        let settings = application.settings
        let isInDevelopment = application.isInDevelopment(at: now)
        let hasCredential =
            application.hasNativeApp || !settings.origins.isEmpty || !application.apiKeySHA256s.isEmpty
            || isInDevelopment
        let gaps: KeyValuePairs<String, Bool> = [
            "ios_registration": settings.appleApps.isEmpty, "android_registration": settings.androidApps.isEmpty,
            "credential": !hasCredential,
        ]
        return ApplicationStatus(
            settings: settings, developmentEndsAt: isInDevelopment ? application.developmentEndsAt : nil,
            apiKeySHA256s: application.apiKeySHA256s, missing: gaps.filter(\.value).map(\.key),
            history: application.history)
    }

    /// Applies `step` to an application, and stores the change and its history in one write.
    private nonisolated(nonsending) func update(
        _ id: ApplicationID, by developer: String, creating: Bool = false,
        _ step: (inout ApplicationRecord) throws -> [Change]
    ) async throws {
        try await retryingLostWrites(of: "the application") { () -> Void? in
            let held = try await store.application(id)
            guard creating || held != nil else { throw ConfigurationError("there is no application \(id)") }
            var next = held ?? ApplicationRecord(id: id)
            let changes = try step(&next).map {
                ApplicationChange(event: $0, details: $1, developer: developer, time: now)
            }
            guard next != held else { return () }
            next.history = Array((changes.reversed() + next.history).prefix(1000))
            next.version &+= 1
            return try await store.replaceApplication(next, ifAtVersion: held?.version ?? 0) ? () : nil
        }
    }
}

private typealias Change = (event: String, details: JSONObject)

extension ApplicationRecord {
    fileprivate mutating func endDevelopment(at time: Timestamp, because reason: String) -> [Change] {
        guard isInDevelopment(at: time) else { return [] }
        developmentEndsAt = nil
        return [("development_mode_disabled", ["reason": .string(reason)])]
    }
}

extension ApplicationSettings {
    fileprivate func validate() throws {
        var shapes = ReleaseRecords()
        do {
            for app in appleApps {
                try shapes.addIOSApp(bundleID: app.bundleID, teamID: app.teamID, isOnAppStore: false)
            }
            for app in androidApps { try shapes.addAndroidApp(package: app.package, signers: [app.signerSHA256.hex]) }
        } catch {
            throw ConfigurationError(error.description)
        }
        for origin in origins {
            let parts = origin.split(separator: "/", omittingEmptySubsequences: false)
            guard parts.count == 3, parts[0].count > 1, parts[0].last == ":", parts[1].isEmpty, !parts[2].isEmpty,
                parts[2].allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || ".-:[]".contains($0)) })
            else { throw ConfigurationError("\(origin.quoted) is no origin, such as https://example.com with no path") }
        }
    }

    fileprivate func changes(since old: ApplicationSettings) -> [Change] {
        var changes: [Change] = []
        if isProduction != old.isProduction {
            changes.append((isProduction ? "production_marked" : "production_unmarked", [:]))
        }
        if allowsDegradedDevices != old.allowsDegradedDevices {
            let from: JSONValue = old.allowsDegradedDevices ? "allow" : "refuse"
            let to: JSONValue = allowsDegradedDevices ? "allow" : "refuse"
            changes.append(("android_degraded_changed", ["from": from, "to": to]))
        }
        let others: KeyValuePairs<JSONValue, Bool> = [
            "enabled": isEnabled != old.isEnabled, "ios_apps": appleApps != old.appleApps,
            "android_apps": androidApps != old.androidApps, "origins": origins != old.origins,
            "development_builds": allowsDevelopmentBuilds != old.allowsDevelopmentBuilds,
        ]
        let changed = others.filter(\.value).map(\.key)
        return changed.isEmpty ? changes : changes + [("settings_changed", ["settings": .array(changed)])]
    }
}
