import NecessaryCore

/// What a report found, and how much it looked at.
///
/// ```swift
/// let assessment = ScanAssessment(judged, releases: releases)
/// for finding in assessment.findings { print(finding.weight, finding) }
/// print(assessment.coverage)
/// ```
public struct ScanAssessment: Sendable {
    /// How much of the phone was looked at.
    @nonexhaustive public enum Coverage: String, Sendable {
        /// All that tells of tampering was measured, and all the code was compared with its files.
        case full
        /// All was measured and compared, apart from the encrypted images of an app that you ship through the App
        /// Store.
        case encrypted
        /// Some code was not compared for a reason other than encryption, or an older collector compared it wrongly.
        case partial
        /// Something that the policy needs was not measured, or the report is invalid or refused.
        case incomplete
    }

    /// The contract's judgement of the report.
    public let judgement: Judgement
    /// How much of the phone the report looked at.
    public let coverage: Coverage
    /// What the report shows, the heaviest first. Having no findings is clean only as far as ``coverage`` goes.
    public let findings: [ScanFinding]
    /// What to compare the phone's next report with, if this one is allowed. `nil` if the report was refused.
    public let profile: PhoneProfile?
    /// The earlier findings whose absence is a finding here.
    package private(set) var doubted: [ScanFinding.Code] = []

    /// Assesses a judged report against the release records and the phone's own past.
    ///
    /// `lastAllowed` is the ``profile`` of the same installation's last allowed report.
    public init(_ judged: JudgedReport, releases: ReleaseRecords, lastAllowed: PhoneProfile? = nil) {
        self.init(judged, releases: releases, lastAllowed: lastAllowed, answer: ScanRules().response)
    }

    package init(_ judged: JudgedReport, releases: ReleaseRecords, lastAllowed: PhoneProfile?, answer: FindingAnswer) {
        judgement = judged.judgement
        guard let report = judged.report else {
            coverage = .incomplete
            findings = []
            profile = nil
            return
        }

        let phone = PhoneProfile(of: report)
        let earlier = lastAllowed?.platform == report.platform ? lastAllowed : nil
        let id = report.appID
        let app = id.flatMap { releases.app($0, on: report.platform) }
        let release = app?.release(on: phone) ?? []

        var list = FindingList(for: report, releases: releases)
        if let android = report.android { list.read(android, of: release) }
        if let ios = report.ios { list.read(ios) }
        if let id, app == nil { list.add(.unknownApp, id) }
        let isCompared =
            app.map { list.compare(phone, with: $0, release: release, lastAllowed: earlier) } ?? (id != nil)

        var next = phone.following(earlier)
        next.sightings = earlier?.sightings ?? [:]
        doubted = list.compare(with: &next.sightings, asked: judged.askedProbes, answer: answer)
        if let earlier { list.compare(phone, with: earlier, app: app, asked: judged.askedProbes) }

        next.isStoreVariant = list.has(.storeVariant)
        findings = list.findings
        profile = next
        coverage =
            isCompared ? Self.coverage(of: judged, report, isOnAppStore: app?.isOnAppStore == true) : .incomplete
    }

    /// Whether the report has the probes that coverage needs. The judgement cannot tell: it goes by the plan, which a
    /// saved report may lack, and which never has the probes that come unasked.
    private static func hasEveryNeededProbe(_ report: ScanReport) -> Bool {
        ReportContract.roles(on: report.platform).allSatisfy { probe, role in
            switch role {
            case .essential: report[probe]?.fields.status == .ok
            case .volunteered(.essential): report[probe]?.gaps.isEmpty == true
            case .volunteered(.wholeIfSent): report[probe]?.gaps.isEmpty != false
            case .alwaysAsked, .variable, .volunteered(.extra), .personal: true
            }
        }
    }

    private static func coverage(of judged: JudgedReport, _ report: ScanReport, isOnAppStore: Bool) -> Coverage {
        guard judged.findings.allSatisfy({ $0.probe == .codeIntegrity && $0.judgement < .invalid }),
            hasEveryNeededProbe(report), let gaps = report[.codeIntegrity]?.gaps
        else { return .incomplete }

        // An app with no framework of its own has no image that can be compared.
        let fromEncryption: [ContractFinding.Code] = [.codePartlyCompared, .codeNotChecked, .nothingCompared]
        let isExcused =
            isOnAppStore && report.skippedOnlyEncryptedImages && gaps.allSatisfy { fromEncryption.contains($0.code) }
        guard isExcused || gaps.allSatisfy({ $0.judgement == .partial }) else { return .incomplete }
        // A hook could be anywhere among the bytes that were compared wrongly.
        guard !report.wasMiscompared else { return .partial }
        if gaps.isEmpty { return .full }
        return isExcused ? .encrypted : .partial
    }
}
