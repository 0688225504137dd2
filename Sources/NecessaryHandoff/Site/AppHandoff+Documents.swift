extension PhonePlatform {
    var associationPath: String {
        self == .ios ? "/.well-known/apple-app-site-association" : "/.well-known/assetlinks.json"
    }
}

extension AppHandoff {
    /// What is missing from the site, or if nothing is, which association files do not reach a phone as they left
    /// this server. It changes nothing: a passing fault of the network should not switch sign-in off.
    ///
    /// - Parameters:
    ///   - isolation: The caller's actor, on which `fetch` runs.
    ///   - fetch: Gets a URL as an outsider would, and follows no redirect.
    public func missingPreconditions(
        isolation: isolated (any Actor)? = #isolation, fetching fetch: (_ url: String) async throws -> DeviceAnswer
    ) async throws -> [HandoffPrecondition] {
        let site = site
        var missing = site.missing
        guard missing.isEmpty else { return missing }
        for platform in PhonePlatform.allCases where site.platforms.contains(platform) {
            let answer = try await fetch(site.origin + platform.associationPath)
            let type = answer.headers.first { $0.name.equalsIgnoringASCIICase("Content-Type") }?.value.cut(at: ";").head
            if try answer.status != 200 || type?.equalsIgnoringASCIICase("application/json") != true
                || answer.body != associationFile(for: platform)
            {
                missing.append(platform == .ios ? .appleFile : .androidFile)
            }
        }
        return missing
    }

    /// The same away from any actor, as the first release declared it.
    @_disfavoredOverload
    public func missingPreconditions(fetching fetch: (_ url: String) async throws -> DeviceAnswer) async throws
        -> [HandoffPrecondition]
    {
        try await missingPreconditions(isolation: nil, fetching: fetch)
    }

    /// It is public, so it does not say what is missing.
    var configuration: JSONObject {
        let (site, names) = (site, settings.names)
        let platforms = PhonePlatform.allCases.filter(site.platforms.contains)
        let minimums = platforms.compactMap { platform in
            settings.minimumAppVersions[platform].map { (platform.rawValue, JSONValue.string($0.description)) }
        }
        let signIn: JSONObject = [
            "enabled": .bool(site.missing.isEmpty), "clients": .array(platforms.map { .string($0.rawValue) }),
            "codeChallengeMethods": [.string(Contract.challengeMethod)],
            "authorizationPath": .string(names.authorizationPath), "exchangePath": .string(names.exchangePath),
            "sessionPath": .string(names.sessionPath), "sessionBinding": .string(settings.binding.rawValue),
            "minimumAppVersions": .object(JSONObject(minimums)),
        ]
        return [
            "contractVersion": .integer(Contract.version),
            "origin": site.origin.isRootOrigin ? .string(site.origin) : .null,
            "authentication": ["nativeSignIn": .object(signIn)],
        ]
    }

    func associationFile(for platform: PhonePlatform) throws(Refusal) -> [UInt8] {
        let site = site
        try site.requireReady(else: .associationFileWithheld)
        guard site.platforms.contains(platform) else { throw Refusal(.associationFileWithheld, platform.rawValue) }
        return (platform == .ios ? appleFile(site.appleApps) : .array(site.androidApps.map(statement))).serialized()
    }

    /// An HTTPS callback of `ASWebAuthenticationSession` needs `webcredentials`, and a tapped link needs `applinks`.
    private func appleFile(_ apps: [AppleApp]) -> JSONValue {
        let ids = JSONValue.array(apps.map { .string($0.description) })
        let links: JSONValue = ["appIDs": ids, "components": [["/": .string(settings.names.callbackPath)]]]
        return ["applinks": ["details": [links]], "webcredentials": ["apps": ids]]
    }

    private func statement(for app: AndroidApp) -> JSONValue {
        let fingerprint = app.signerSHA256.bytes.map { Hex.encode([$0]).uppercased() }.joined(separator: ":")
        let target: JSONValue = [
            "namespace": "android_app", "package_name": .string(app.package),
            "sha256_cert_fingerprints": [.string(fingerprint)],
        ]
        return ["relation": ["delegate_permission/common.handle_all_urls"], "target": target]
    }
}
