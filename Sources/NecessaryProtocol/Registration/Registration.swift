/// What an app sends to register, at every start.
public struct Registration: Sendable {
    /// The ID that the app proposes. It is used only if the key is new, since the key is the installation's identity.
    public var proposedID: InstallationID
    /// The platform that the app says it runs on.
    public var platform: PhonePlatform
    /// The installation's public key.
    public var key: DevicePublicKey
    /// What may link this installation to earlier ones on the same phone, if the app sent it.
    public var reinstallHint: ReinstallHint?
    /// What the app claims about how its key is kept, if anything. It is only the app's word.
    public var keySecurity: KeySecurityClaim?
    /// The step-up key that the app offers, if any. It is stored only at a key's first registration.
    public var stepUpKey: OfferedStepUpKey?

    /// Creates a registration from its parts, for an app that sends them over your own API.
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
    ///
    /// - Throws: A `Refusal` that names a member which is missing or malformed.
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

    /// Checks the rules that need no store.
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

/// A digest of the platform's identifier for this app on this phone, as the app reports it. Only a keyed form is
/// stored.
public struct ReinstallHint: Sendable {
    /// The identifier that the hint is a hash of.
    @nonexhaustive public enum Kind: String, Sendable, CaseIterable {
        /// Android's `ANDROID_ID`.
        case androidID = "android_id_sha256"
        /// The `identifierForVendor` of iOS.
        case identifierForVendor = "idfv_sha256"
    }

    private let fields: Redacted<FieldWriter>

    /// Creates a hint from the SHA-256 that the app sent.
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
    /// Whether this call registered the key, which was not held before.
    public let isNew: Bool
    /// Whether the installation has a step-up key, from its registration or from any account's re-enrolment.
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
