extension PhonePlatform {
    var associationPath: String {
        self == .ios ? "/.well-known/apple-app-site-association" : "/.well-known/assetlinks.json"
    }
}

extension AppHandoff {
    /// Returns what is missing from the site, or if nothing is, which association files do not reach a phone with all
    /// our entries.
    ///
    /// It changes nothing: a passing fault of the network should not switch sign-in off.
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
            let isServedAsJSON = answer.status == 200 && type?.equalsIgnoringASCIICase("application/json") == true
            if isServedAsJSON, let file = try? JSONValue(parsing: answer.body), entries(for: platform).areIn(file) {
                continue
            }
            missing.append(platform == .ios ? .appleFile : .androidFile)
        }
        return missing
    }

    /// Returns what is missing from the site or its files, away from any actor, with the signature of the first
    /// release.
    @_disfavoredOverload
    public func missingPreconditions(fetching fetch: (_ url: String) async throws -> DeviceAnswer) async throws
        -> [HandoffPrecondition]
    {
        try await missingPreconditions(isolation: nil, fetching: fetch)
    }

    /// The configuration that apps read. Anyone can fetch it, so it does not say what is missing.
    var configuration: JSONObject {
        let site = site
        let names = settings.names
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
        return entries(for: platform).alone.serialized()
    }

    /// Returns an association file that your site already has, with our entries added.
    ///
    /// Serve it in place of your own, and set ``HandoffSettings/servesAssociationFiles`` to false. Merging twice adds
    /// nothing.
    ///
    /// - Throws: `ConfigurationError` if the file is not of that platform's form, or the site has no app on the
    ///   platform.
    public func associationFile(for platform: PhonePlatform, mergedInto file: [UInt8]) throws(ConfigurationError)
        -> [UInt8]
    {
        let entries = entries(for: platform)
        guard !entries.isEmpty else { throw ConfigurationError("the site has no app on \(platform)") }
        let json = try JSONValue(savedAs: file, else: ConfigurationError.init)
        if entries.areIn(json) { return json.indented() }
        guard let merged = entries.merged(into: json), entries.areIn(merged) else {
            throw ConfigurationError(
                "the file is not a \(platform.associationPath) that can lead our callback to the app")
        }
        return merged.indented()
    }

    private func entries(for platform: PhonePlatform) -> any AssociationEntries {
        let callback = settings.names.callbackPath
        return platform == .ios
            ? AppleEntries(apps: site.appleApps, callbackPath: callback)
            : AndroidEntries(apps: site.androidApps, callbackPath: callback)
    }
}
