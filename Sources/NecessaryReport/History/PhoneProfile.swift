import NecessaryCore

/// The little of a phone's past that its next report is compared with.
///
/// It holds the app's signer, files and version, the system's version, the model, which probes the phone answers, and
/// the codes of its recent findings. What was not measured is left out.
public struct PhoneProfile: Equatable, Sendable {
    private static let daysProbesAreExpected: Int64 = 30

    let platform: PhonePlatform
    /// Certificate fingerprints in hex, or a team ID.
    var signers: [String] = []
    var version: AppVersion?
    /// The hash of the base APK or the executable.
    var fileSHA256: Bytes32?
    var splits: [String: Bytes32] = [:]
    var systemVersion: String?
    var patchLevel: String?
    package var model: String?
    /// The system's version when the file was first seen.
    var systemVersionOfFile: String?
    /// Whether the file was allowed as a store's variant.
    var isStoreVariant: Bool = false
    var collectorVersion: Int?
    /// The last day on which the phone answered each probe that no scan can require. It is only a day, so that most
    /// scans leave the profile unchanged.
    var answered: [ProbeName: Int64] = [:]
    var sightings: [ScanFinding.Code: Sighting] = [:]

    package var appVersion: String? { version?.description }

    init(platform: PhonePlatform) {
        self.platform = platform
    }

    /// Creates the profile that one report shows, with no earlier findings.
    public init(of report: ScanReport) {
        platform = report.platform
        let identity = report.answer(to: .appIdentity)
        let versionCode = identity.raw("version_code").evidence
        let code = versionCode.flatMap { $0.string ?? $0.integer.map { String($0) } }
        version = Self.kept(code).map { AppVersion(name: Self.kept(identity["version_name"].evidence) ?? "", code: $0) }

        if let android = report.android {
            let app = AndroidProbes.AppIdentity(answer: identity)
            let device = android.device
            let current = app.currentSigners.evidence ?? []
            let certificates = current.isEmpty ? (app.certSHA256.evidence ?? []) : current
            signers = certificates.prefix(8).map(\.hex)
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

        systemVersionOfFile = systemVersion
        collectorVersion = report.collectorVersion
        for (probe, role) in ReportContract.roles(on: platform) where !role.canBeRequired {
            if report[probe]?.fields.status == .ok { answered[probe] = report.collectedAt.day }
        }
    }

    /// This profile, with its gaps filled from an earlier one, so that leaving a value out once does not erase it.
    public func following(_ earlier: PhoneProfile?) -> PhoneProfile {
        guard let earlier, earlier.platform == platform else { return self }
        var joined = self
        if signers.isEmpty { joined.signers = earlier.signers }
        if version == nil || fileSHA256 == nil, earlier.version != nil, earlier.fileSHA256 != nil {
            joined.version = earlier.version
            joined.fileSHA256 = earlier.fileSHA256
            joined.splits = earlier.splits
        }
        if joined.fileSHA256 == earlier.fileSHA256 {
            joined.systemVersionOfFile = earlier.systemVersionOfFile ?? systemVersion
        }
        if !hasLaterApp(than: earlier) { joined.answered.merge(earlier.answered, uniquingKeysWith: max) }
        joined.systemVersion = systemVersion ?? earlier.systemVersion
        joined.patchLevel = patchLevel ?? earlier.patchLevel
        joined.model = model ?? earlier.model
        return joined
    }

    /// The findings of the last hour.
    package func freshFindings(at now: Timestamp) -> [ScanFinding.Code] {
        sightings.filter { $0.value.isFresh(at: now) }.map(\.key)
    }

    /// The profile to keep after a report that is not allowed: `earlier`, with this profile's recent findings. It is
    /// `nil` if that would hold nothing.
    package func addingSightings(to earlier: PhoneProfile?) -> PhoneProfile? {
        guard earlier != nil || !sightings.isEmpty else { return nil }
        var joined = earlier ?? PhoneProfile(platform: platform)
        joined.sightings = sightings
        return joined
    }

    func hasLaterApp(than earlier: PhoneProfile) -> Bool {
        guard let version else { return false }
        return earlier.version?.isEarlier(than: version, on: platform) == true
    }

    /// The probes that answered in the last 30 days. The limit keeps a probe that the person switched off from being
    /// missed for ever.
    func probesAnswered(before time: Timestamp) -> [ProbeName] {
        answered.filter { $0.value >= time.day - Self.daysProbesAreExpected }.keys.sorted { $0.rawValue < $1.rawValue }
    }

    private static func kept(_ text: String?) -> String? {
        text.flatMap { $0.isEmpty ? nil : $0.printable(limit: 100) }
    }
}

extension PhoneProfile: CustomStringConvertible, CustomReflectable {
    /// A fixed text that shows nothing, since a profile identifies a phone.
    public var description: String { "PhoneProfile(<redacted>)" }
    /// An empty mirror, so that `dump` shows nothing of the phone.
    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension Timestamp {
    fileprivate var day: Int64 { unixSeconds / 86_400 }
}
