import NecessaryCore

/// A report that keeps to the contract's form. Only ``JudgedReport`` makes one.
///
/// Its measurements stay out of `print`, string interpolation and `dump`.
public struct ScanReport: Equatable, Sendable {
    /// The platform of the phone that made the report.
    public let platform: PhonePlatform
    /// The version of the phone's measuring code. Each SDK counts its own, so test for a field and not for a version.
    public let collectorVersion: Int
    private let contents: Redacted<Contents>

    private final class Contents: Sendable {
        let sent: JSONView
        let table: ProbeTable
        /// The answers that count, at their places in the table.
        let probes: [JudgedProbe?]

        init(sent: JSONView, table: ProbeTable, probes: [JudgedProbe?]) {
            self.sent = sent
            self.table = table
            self.probes = probes
        }
    }

    /// `probes` are the answers that count, at their places in the platform's table.
    init(_ sent: JSONView, on platform: PhonePlatform, collectorVersion: Int, probes: [JudgedProbe?]) {
        self.platform = platform
        self.collectorVersion = collectorVersion
        contents = Redacted(Contents(sent: sent, table: ReportContract.probes(on: platform), probes: probes))
    }

    public static func == (left: ScanReport, right: ScanReport) -> Bool {
        (left.platform, left.collectorVersion, left.json) == (right.platform, right.collectorVersion, right.json)
    }

    /// The report without its unrequested personal probes. Judging it under the same plan gives the same result.
    /// It identifies a phone, so keep it as personal data.
    public var json: JSONObject {
        let answers = sent["probe_results"]?.children.filter { fields(of: $0) != nil } ?? []
        var json = sent.value.object ?? [:]
        json["probe_results"] = .object(JSONObject(uniqueMembers: answers.map { ($0.name, $0.value) }))
        return json
    }

    /// The probes of a report from Android, or `nil` for one from iOS.
    public var android: AndroidProbes? { platform == .android ? AndroidProbes(report: self) : nil }

    /// The probes of a report from iOS, or `nil` for one from Android.
    public var ios: IOSProbes? { platform == .ios ? IOSProbes(report: self) : nil }

    /// The personal probes that the app's developers switched on, or `nil` if the report does not say.
    public var enabledMeasurements: [ProbeName]? {
        sent["enabled_measurements"]?.personalProbes
    }

    /// By the phone's clock, which a verifier holds to within 90 seconds of its own.
    var collectedAt: Timestamp { Timestamp(unixSeconds: sent["collected_at"]?.integer ?? 0) }

    /// How the phone answered one probe, on either platform.
    public func answer(to probe: ProbeName) -> ProbeAnswer {
        ProbeAnswer(self[probe])
    }

    /// The report as it was sent, even with the personal probes that were not asked for.
    var sent: JSONView { contents.value.sent }

    subscript(probe: ProbeName) -> JudgedProbe? {
        if let place = contents.value.table.place(of: probe) { return contents.value.probes[place] }
        return sent["probe_results"]?[probe.rawValue].map {
            JudgedProbe(ProbeFields($0, toUnknown: probe, on: platform))
        }
    }

    /// A member of `probe_results` as it counts, or `nil` if it is a personal probe that was not asked for.
    func fields(of answer: JSONView) -> ProbeFields? {
        if let place = contents.value.table.place(of: answer) { return contents.value.probes[place]?.fields }
        return ProbeFields(answer, toUnknown: ProbeName(rawValue: answer.name), on: platform)
    }
}
