import NecessaryTesting
import Testing

extension Draft {
    /// An App Store build: its executable is encrypted, and its three frameworks are compared.
    static let storeBuild = ios.with(.appIdentity, ["executable_encrypted": true]).with(
        .codeIntegrity,
        [
            "app_images_compared": 3, "app_images_skipped": 1, "app_compared_bytes": 3_000_000,
            "app_skipped_bytes": 5_000_000, "app_complete": false, "main_executable_compared": false,
            "app_images_not_compared": ["Wallet": "encrypted"],
        ])

    /// A runtime that compiles as it goes, in blocks of 64 KiB.
    static func jit(blocks: Int64) -> Draft {
        android.with(
            .execMappings,
            [
                "wx_mappings": .integer(blocks), "wx_bytes": .integer(blocks << 16),
                "wx_size_classes": "65536:\(blocks)", "wx_smallest_bytes": 65536, "wx_largest_bytes": 65536,
            ])
    }

    /// Without .NET's runtime.
    static let flutter = android.answering(.runtime, nil).asking([])

    func on(level: Int64) -> Draft { with(.device, ["sdk_int": .integer(level)]) }

    func installed(by installer: JSONValue?) -> Draft { with(.appIdentity, ["installer_package": installer]) }

    func loading(bytes: Int64) -> Draft {
        with(.codeIntegrity, ["app_expected_bytes": .integer(bytes), "app_compared_bytes": .integer(bytes)])
    }

    func setting(_ properties: KeyValuePairs<String, JSONValue>) -> Draft {
        var draft = self
        for (name, value) in properties {
            draft.json["probe_results"]?["system_properties"]?["properties"]?[name] = value
        }
        return draft
    }

    /// With one more image, which unloaded while the collector listed them.
    var unloading: Draft {
        let code = json["probe_results"]?["code_integrity"]
        var reasons = code?["app_images_not_compared"]
        reasons?["image 612"] = "dyld gave no name or header for it"
        let expected = JSONValue.integer((code?["app_images_expected"]?.integer ?? 0) + 1)
        return with(
            .codeIntegrity,
            ["app_images_expected": expected, "app_images_unreadable": 1, "app_images_not_compared": reasons])
    }

    func assessed(by releases: ReleaseRecords, after earlier: Draft? = nil) throws -> ScanAssessment {
        // The earlier profile goes through its stored form, as it does in a verifier.
        let stored = try earlier?.assessed(by: releases).profile?.json
        return ScanAssessment(judged, releases: releases, lastAllowed: stored.flatMap(PhoneProfile.init(json:)))
    }

    func signed(by byte: String, lineage: [String] = []) -> Draft {
        let history = JSONValue.array(lineage.map(digest))
        return with(
            .appIdentity,
            [
                "current_signers": [digest(byte)], "signing_lineage": history,
                "cert_sha256": lineage.isEmpty ? [digest(byte)] : history,
            ])
    }
}

extension ReleaseRecords {
    init(_ runs: [Draft]) throws {
        self.init()
        for run in runs { try record(run.judged) }
    }

    /// Signers, and no release.
    static func starter() throws -> ReleaseRecords {
        var records = ReleaseRecords()
        try records.addAndroidApp(package: "org.example.wallet", signers: [String(repeating: "d4", count: 32)])
        try records.addIOSApp(bundleID: "org.example.wallet", teamID: "EXAMPLE001", isOnAppStore: true)
        return records
    }
}

extension ScanAssessment {
    var codes: Set<ScanFinding.Code> { Set(findings.map(\.code)) }
    var next: ScanDecision { ScanRules().decision(on: self, isForAction: false) }
}

func digest(_ byte: String) -> JSONValue { text(32, of: byte) }

func app(_ package: String, from installer: String?) -> JSONValue {
    var app: JSONValue = ["package": .string(package), "service": "\(package).Service"]
    if let installer {
        app["system"] = false
        app["installer"] = .string(installer)
    }
    return app
}
