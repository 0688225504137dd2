/// What one platform's association file must say for the callback to reach the apps.
protocol AssociationEntries {
    var isEmpty: Bool { get }
    /// A file with these entries and nothing else.
    var alone: JSONValue { get }
    func areIn(_ file: JSONValue) -> Bool
    /// Returns the file with these entries added, or `nil` if it is not of this platform's form.
    func merged(into file: JSONValue) -> JSONValue?
}

/// Apple's entries. An HTTPS callback of `ASWebAuthenticationSession` needs `webcredentials`, and a tapped link needs
/// `applinks`.
struct AppleEntries: AssociationEntries {
    let apps: [AppleApp]
    let callbackPath: String

    var isEmpty: Bool { apps.isEmpty }
    var alone: JSONValue { ["applinks": ["details": [links]], "webcredentials": ["apps": .array(ids)]] }

    private var ids: [JSONValue] { apps.map { .string($0.description) } }
    private var links: JSONValue { ["appIDs": .array(ids), "components": [["/": .string(callbackPath)]]] }

    func areIn(_ file: JSONValue) -> Bool {
        ids.allSatisfy { id in
            let own = (file["applinks"]?["details"]?.array ?? []).filter {
                $0["appID"] == id || $0["appIDs"]?.array?.contains(id) == true
            }
            return file["webcredentials"]?["apps"]?.array?.contains(id) == true
                && LinkPatterns(components: own.flatMap(Self.components)).open(callbackPath)
        }
    }

    /// Adds our entry at the front, since the first pattern that matches decides.
    func merged(into file: JSONValue) -> JSONValue? {
        guard var merged = file.object, var applinks = (file["applinks"] ?? [:]).object,
            var credentials = (file["webcredentials"] ?? [:]).object, let details = (applinks["details"] ?? []).array,
            let known = (credentials["apps"] ?? []).array
        else { return nil }
        applinks["details"] = .array([links] + details)
        credentials["apps"] = .array(known + ids.filter { !known.contains($0) })
        merged["applinks"] = .object(applinks)
        merged["webcredentials"] = .object(credentials)
        return .object(merged)
    }

    /// The patterns of one entry. Files from before iOS 13 have `paths`, which count only where there are no
    /// components.
    private static func components(of detail: JSONValue) -> [JSONValue] {
        if let components = detail["components"]?.array { return components }
        return (detail["paths"]?.elements(as: \.string) ?? []).map { path in
            path.after("NOT ").map { ["/": .string($0), "exclude": true] } ?? ["/": .string(path)]
        }
    }
}

struct AndroidEntries: AssociationEntries {
    private static let relation: String = "delegate_permission/common.handle_all_urls"

    let apps: [AndroidApp]
    let callbackPath: String

    var isEmpty: Bool { apps.isEmpty }
    var alone: JSONValue { .array(apps.map(statement)) }

    func areIn(_ file: JSONValue) -> Bool {
        apps.allSatisfy { app in
            let own = statements(of: app, in: file)
            // From Android 15 a statement can narrow the paths that open the app.
            let narrowed = own.compactMap {
                $0["relation_extensions"]?[Self.relation]?["dynamic_app_link_components"]?.array
            }
            return !own.isEmpty && narrowed.allSatisfy { LinkPatterns(components: $0).open(callbackPath) }
        }
    }

    func merged(into file: JSONValue) -> JSONValue? {
        file.array.map { .array($0 + apps.filter { statements(of: $0, in: file).isEmpty }.map(statement)) }
    }

    private func statements(of app: AndroidApp, in file: JSONValue) -> [JSONValue] {
        (file.array ?? []).filter { statement in
            let target = statement["target"]
            return statement["relation"]?.array?.contains(.string(Self.relation)) == true
                && target?["namespace"] == "android_app" && target?["package_name"] == .string(app.package)
                && target?["sha256_cert_fingerprints"]?.array?.contains(fingerprint(of: app)) == true
        }
    }

    private func statement(for app: AndroidApp) -> JSONValue {
        let target: JSONValue = [
            "namespace": "android_app", "package_name": .string(app.package),
            "sha256_cert_fingerprints": [fingerprint(of: app)],
        ]
        return ["relation": [.string(Self.relation)], "target": target]
    }

    private func fingerprint(of app: AndroidApp) -> JSONValue {
        .string(app.signerSHA256.bytes.map { Hex.encode([$0]).uppercased() }.joined(separator: ":"))
    }
}
