import NecessaryCore

/// The little of a report that the next one is compared with: the app's signer, files and version, the system's
/// version and the model. What was not measured is left out.
public struct PhoneProfile: Equatable, Sendable {
    let platform: PhonePlatform
    /// Certificate fingerprints in hex, or a team ID.
    var signers: [String] = []
    var version: AppVersion?
    /// Of the base APK or the executable.
    var fileSHA256: Bytes32?
    var splits: [String: Bytes32] = [:]
    var systemVersion: String?
    var patchLevel: String?
    var model: String?

    public init(of report: ScanReport) {
        platform = report.platform
        let identity = report.answer(to: .appIdentity)
        let code = identity.raw("version_code").evidence.flatMap { $0.string ?? $0.integer.map { String($0) } }
        version = Self.kept(code).map { AppVersion(name: Self.kept(identity["version_name"].evidence) ?? "", code: $0) }

        if let android = report.android {
            let (app, device) = (AndroidProbes.AppIdentity(answer: identity), android.device)
            let current = app.currentSigners.evidence ?? []
            signers = (current.isEmpty ? app.certSHA256.evidence ?? [] : current).prefix(8).map(\.hex)
            fileSHA256 = app.apkSHA256.evidence
            for split in app.splitAPKs.evidence ?? [] { splits[split.name.printable()] = split.sha256 }
            systemVersion = device.sdkInt.evidence.map { String($0) }
            patchLevel = Self.kept(device.securityPatch.evidence)
            model = Self.kept(device.model.evidence)
        } else if let ios = report.ios {
            let device = ios.device
            signers = Self.kept(ios.codeSigning.teamIdentifier.evidence).map { [$0] } ?? []
            fileSHA256 = IOSProbes.AppIdentity(answer: identity).executableSHA256.evidence
            systemVersion = Self.kept(device.osVersion.evidence)
            model = Self.kept(device.modelIdentifier.evidence)
        }
    }

    /// This profile, with its gaps filled from an earlier one, so that leaving a value out once does not erase it.
    public func following(_ earlier: PhoneProfile?) -> PhoneProfile {
        guard let earlier, earlier.platform == platform else { return self }
        var joined = self
        if signers.isEmpty { joined.signers = earlier.signers }
        if version == nil || fileSHA256 == nil, earlier.version != nil, earlier.fileSHA256 != nil {
            (joined.version, joined.fileSHA256, joined.splits) = (earlier.version, earlier.fileSHA256, earlier.splits)
        }
        joined.systemVersion = systemVersion ?? earlier.systemVersion
        joined.patchLevel = patchLevel ?? earlier.patchLevel
        joined.model = model ?? earlier.model
        return joined
    }

    private static func kept(_ text: String?) -> String? {
        text.flatMap { $0.isEmpty ? nil : $0.printable(limit: 100) }
    }
}

extension PhoneProfile {
    /// For a store. It identifies a phone, so keep it as personal data.
    public var json: JSONObject {
        var json: JSONObject = [
            "platform": .string(platform.rawValue), "signers": .array(signers.map(JSONValue.string)),
            "splits": .object(JSONObject(splits.sorted { $0.key < $1.key }.map { ($0.key, .string($0.value.hex)) })),
        ]
        let texts = [
            ("version_name", version?.name), ("version_code", version?.code), ("sha256", fileSHA256?.hex),
            ("system", systemVersion), ("patch", patchLevel), ("model", model),
        ]
        for (name, text) in texts { json[name] = text.map(JSONValue.string) }
        return json
    }

    /// Reads ``json``.
    public init?(json: JSONObject) {
        guard let platform = json["platform"]?.string.flatMap(PhonePlatform.init) else { return nil }
        self.platform = platform
        signers = json["signers"]?.array?.compactMap(\.string) ?? []
        version = json["version_code"]?.string.map { AppVersion(name: json["version_name"]?.string ?? "", code: $0) }
        fileSHA256 = json["sha256"].flatMap(Bytes32.init(field:))
        for (name, hash) in json["splits"]?.object?.members ?? [] { splits[name] = Bytes32(field: hash) }
        systemVersion = json["system"]?.string
        patchLevel = json["patch"]?.string
        model = json["model"]?.string
    }
}

extension PhoneProfile: CustomStringConvertible, CustomReflectable {
    public var description: String { "PhoneProfile(<redacted>)" }
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension ScanReport {
    var appID: String? { answer(to: .appIdentity)[platform == .android ? "package_name" : "bundle_id"].evidence }

    /// The certificates that vouch for the current one. Android accepts a new key only on the old one's signature.
    var earlierSigners: [String] {
        guard let app = android?.appIdentity else { return [] }
        guard let current = app.currentSigners.evidence, !current.isEmpty else {
            return app.certSHA256.evidence?.map(\.hex) ?? []
        }
        let lineage = app.signingLineage.evidence ?? []
        return current == lineage.suffix(1) ? lineage.map(\.hex) : []
    }

    /// Whether the code comparison fell short in just the way that it does for an App Store or TestFlight build.
    var skippedEncryptedImages: Bool {
        guard let ios else { return false }
        let (code, isEncrypted) = (ios.codeIntegrity, ios.appIdentity.executableEncrypted.evidence)
        guard code.answer.status == .ok, code.answer.unread.isEmpty, code.appImagesUnreadable.evidence ?? 0 == 0,
            code.mainExecutableCompared.evidence != true
        else { return false }
        // Not every SDK says whether the executable is encrypted.
        return isEncrypted ?? (code.appImagesSkipped.evidence ?? 0 > 0)
    }

    /// Whether encryption is also the only reason why any image was left out.
    var skippedOnlyEncryptedImages: Bool {
        guard let ios, skippedEncryptedImages else { return false }
        let skipped = ios.codeIntegrity.appImagesSkipped.evidence ?? 0
        guard let reasons = ios.codeIntegrity.appImagesNotCompared.evidence?.values else {
            // With no list, only the executable can be accounted for.
            return skipped <= 1 && ios.appIdentity.executableEncrypted.evidence == true
        }
        // The list has room for 64, and the contract leaves its wording open.
        return reasons.count >= min(skipped, 64) && reasons.allSatisfy { $0.containsIgnoringASCIICase("encrypt") }
    }
}
