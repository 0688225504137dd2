/// What an app sends to register, at every start.
public struct Registration: Sendable {
    /// Used only if the key is new. The key is the installation's identity.
    public var proposedID: InstallationID
    public var platform: PhonePlatform
    public var key: DevicePublicKey
    public var reinstallHint: ReinstallHint?
    public var keySecurity: KeySecurityClaim?
    public var stepUpKey: OfferedStepUpKey?

    public init(
        proposedID: InstallationID, platform: PhonePlatform, key: DevicePublicKey, reinstallHint: ReinstallHint? = nil,
        keySecurity: KeySecurityClaim? = nil, stepUpKey: OfferedStepUpKey? = nil
    ) {
        self.proposedID = proposedID
        self.platform = platform
        self.key = key
        self.reinstallHint = reinstallHint
        self.keySecurity = keySecurity
        self.stepUpKey = stepUpKey
    }

    /// Reads the body of the SDK's call.
    public init(json: JSONObject) throws {
        let message = MessageReader(json)
        proposedID = try message.id("installation_id")
        platform = try message.oneOf("platform")
        key = try message.key("public_key")
        reinstallHint = try message.objectIfPresent("reinstall_hint").map {
            ReinstallHint(kind: try $0.oneOf("kind"), value: try $0.digest("value"))
        }
        keySecurity = try message.objectIfPresent("key_security").map { claim in
            KeySecurityClaim(
                securityLevel: try claim.readIfPresent("security_level", "a string") { $0.string },
                isHardwareBacked: try claim.readIfPresent("hardware_backed", "true or false") { $0.bool },
                provider: try claim.readIfPresent("provider", "a string") { $0.string })
        }
        stepUpKey = message.has("stepup_public_key") ? try OfferedStepUpKey(message) : nil
    }

    /// The rules that need no store.
    func check() throws(Refusal) {
        for (field, text) in [("security_level", keySecurity?.securityLevel), ("provider", keySecurity?.provider)] {
            guard let text, text.utf8.count > 64 || text.utf8.contains(where: { $0 < 0x20 || $0 > 0x7E }) else {
                continue
            }
            let field = "key_security.\(field)"
            throw Refusal(.memberMalformed, "\(field) is not printable ASCII of at most 64 bytes", field: field)
        }
        try stepUpKey?.check(beside: key.thumbprint)
    }
}

/// A digest of the platform's identifier for this app on this phone, as the app reports it. Only a keyed form is stored.
public struct ReinstallHint: Sendable {
    /// The identifier that the hint is a hash of.
    @nonexhaustive public enum Kind: String, Sendable, CaseIterable {
        case androidID = "android_id_sha256"
        case identifierForVendor = "idfv_sha256"
    }

    private let fields: Redacted<FieldWriter>

    public init(kind: Kind, value: Bytes32) {
        fields = Redacted(FieldWriter().adding(kind.rawValue).adding(value))
    }

    func keyed(with key: SecretKey) throws -> Bytes32 {
        try key.authenticate(fields.value.bytes)
    }
}

/// What the server holds for a key that has registered.
public struct RegistrationResult: Equatable, Sendable {
    /// The ID under which the key is held, which the app must use from now on.
    public let installationID: InstallationID
    public let isNew: Bool
    public let holdsStepUpKey: Bool
    /// Whether the offered step-up key is one of those held. `nil` if none was offered.
    public let stepUpKeyMatches: Bool?

    /// The answer that the SDK expects.
    public var json: JSONObject {
        var json: JSONObject = [
            "installation_id": .string(installationID.description), "stepup_key_registered": .bool(holdsStepUpKey),
        ]
        if !isNew { json["stepup_key_matches"] = stepUpKeyMatches.map(JSONValue.bool) ?? .null }
        return json
    }
}
