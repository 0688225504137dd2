import NecessaryCore

/// A report that keeps to the contract's form. Only ``JudgedReport`` makes one.
///
/// Its measurements stay out of `print`, string interpolation and `dump`.
public struct ScanReport: Equatable, Sendable {
    public let platform: PhonePlatform
    /// The version of the phone's measuring code. Each SDK counts its own, so test for a field and not for a version.
    public let collectorVersion: Int
    private let contents: Redacted<JSONObject>
    private let results: Redacted<JSONObject>

    init(platform: PhonePlatform, collectorVersion: Int, json: JSONObject) {
        self.platform = platform
        self.collectorVersion = collectorVersion
        self.contents = Redacted(json)
        self.results = Redacted(json["probe_results"]?.object ?? [:])
    }

    /// The report without its unrequested personal probes. Judging it under the same plan gives the same result.
    /// It identifies a phone, so keep it as personal data.
    public var json: JSONObject { contents.value }

    /// `nil` for a report from iOS.
    public var android: AndroidProbes? { platform == .android ? AndroidProbes(report: self) : nil }

    /// `nil` for a report from Android.
    public var ios: IOSProbes? { platform == .ios ? IOSProbes(report: self) : nil }

    /// The personal probes that the app's developers switched on, or `nil` if the report does not say.
    public var enabledMeasurements: [ProbeName]? {
        json["enabled_measurements"]?.array?.compactMap { $0.string.map(ProbeName.init) }.filter(\.isPersonal)
    }

    /// How the phone answered one probe, on either platform.
    public func answer(to probe: ProbeName) -> ProbeAnswer {
        ProbeAnswer(fields(of: probe))
    }

    func fields(of probe: ProbeName) -> ProbeFields? {
        results.value[probe.rawValue].map { ProbeFields(probe, on: platform, members: $0.object ?? [:]) }
    }
}
