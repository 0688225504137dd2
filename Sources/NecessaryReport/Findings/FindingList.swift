import NecessaryCore

/// Gathers the findings of one report, one for each code. Only what was measured can raise one.
struct FindingList {
    /// Keeps a hostile list from filling the evidence.
    private static let mostItemsShown: Int = 8

    let report: ScanReport
    let releases: ReleaseRecords
    /// The report's figures, as a release's record would hold them.
    let seen: PhoneRecord
    private var evidence: [(code: ScanFinding.Code, text: String)] = []

    init(for report: ScanReport, releases: ReleaseRecords) {
        self.report = report
        self.releases = releases
        seen = PhoneRecord(of: report)
    }

    var codes: [ScanFinding.Code] { evidence.map(\.code) }

    func has(_ code: ScanFinding.Code) -> Bool { evidence.contains { $0.code == code } }

    /// The findings so far, the heaviest first.
    var findings: [ScanFinding] {
        evidence.map { ScanFinding($0.code, evidence: $0.text, collectorVersion: report.collectorVersion) }
            .sorted { $0.weight > $1.weight }
    }

    mutating func add(_ code: ScanFinding.Code, _ text: String) {
        if let index = evidence.firstIndex(where: { $0.code == code }) {
            evidence[index].text += "; \(text)"
        } else {
            evidence.append((code, text))
        }
    }

    mutating func add(_ code: ScanFinding.Code, if flag: Measured<Bool>, _ field: String) {
        if flag.evidence == true { add(code, "\(field) is true") }
    }

    mutating func add(_ code: ScanFinding.Code, ifAny count: Measured<Int>, _ field: String) {
        if let count = count.evidence, count > 0 { add(code, "\(field) is \(count)") }
    }

    mutating func add(_ code: ScanFinding.Code, ifAny items: [some CustomStringConvertible]?, _ field: String) {
        guard let items, !items.isEmpty else { return }
        let shown = items.prefix(Self.mostItemsShown).map { $0.description.printable(limit: 80) }
        let rest = items.count > shown.count ? " and \(items.count - shown.count) more" : ""
        add(code, "\(field): \(shown.joined(separator: ", "))\(rest)")
    }

    /// Adds the finding if the list has any entry at all, whatever its type.
    mutating func add(_ code: ScanFinding.Code, ifAnyIn field: String, of answer: ProbeAnswer) {
        add(code, ifAny: answer.entries(field), field)
    }
}

extension ProbeAnswer {
    /// The entries of a list as text. The contract leaves their type open, and an odd one must still count.
    func entries(_ field: String) -> [String] {
        let elements = raw(field).evidence?.elements
        return elements?.map { $0.string ?? String(decoding: $0.value.serialized(), as: UTF8.self) } ?? []
    }
}
