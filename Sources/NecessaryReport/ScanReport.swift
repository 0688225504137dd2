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
    /// In the order of `results`, and `nil` for those that the contract does not know.
    private let probes: Redacted<[JudgedProbe?]>

    init(platform: PhonePlatform, collectorVersion: Int, json: JSONObject) {
        self.platform = platform
        self.collectorVersion = collectorVersion
        self.contents = Redacted(json)
        self.results = Redacted(json["probe_results"]?.object ?? [:])
        self.probes = Redacted(
            results.value.members.map { name, answer in
                let probe = ProbeName(rawValue: name)
                return probe.exists(on: platform) ? JudgedProbe(probe, on: platform, answer: answer) : nil
            })
    }

    public static func == (left: ScanReport, right: ScanReport) -> Bool {
        (left.platform, left.collectorVersion, left.json) == (right.platform, right.collectorVersion, right.json)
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

    /// By the phone's clock, which a verifier holds to within 90 seconds of its own.
    var collectedAt: Timestamp { Timestamp(unixSeconds: json["collected_at"]?.integer ?? 0) }

    /// How the phone answered one probe, on either platform.
    public func answer(to probe: ProbeName) -> ProbeAnswer {
        ProbeAnswer(self[probe])
    }

    subscript(probe: ProbeName) -> JudgedProbe? {
        results.value.members.index(of: probe.rawValue).map { index in
            probes.value[index] ?? JudgedProbe(probe, on: platform, answer: results.value.members[index].value)
        }
    }
}
