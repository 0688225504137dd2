import NecessaryCore

/// What a report found, and how much it looked at.
public struct ScanAssessment: Sendable {
    /// How much of the phone was looked at.
    @nonexhaustive public enum Coverage: String, Sendable {
        /// All that tells of tampering was measured, and all the code was compared with its files.
        case full
        /// The same, apart from the encrypted images of an app that you ship through the App Store.
        case encrypted
        /// Some code was not compared, for another reason.
        case partial
        case incomplete
    }

    public let judgement: Judgement
    public let coverage: Coverage
    /// The heaviest first. Having none is clean only as far as ``coverage`` goes.
    public let findings: [ScanFinding]
    /// What to compare the phone's next report with, if this one is allowed. `nil` if the report was refused.
    public let profile: PhoneProfile?

    /// `lastAllowed` is the ``profile`` of the same installation's last allowed report.
    public init(_ judged: JudgedReport, releases: ReleaseRecords, lastAllowed: PhoneProfile? = nil) {
        judgement = judged.judgement
        guard let report = judged.report else {
            (coverage, findings, profile) = (.incomplete, [], nil)
            return
        }

        var list = FindingList(for: report)
        if let android = report.android { list.read(android, releases: releases) }
        if let ios = report.ios { list.read(ios, releases: releases) }

        let (phone, id) = (PhoneProfile(of: report), report.appID)
        let app = id.flatMap { releases.app($0, on: report.platform) }
        if let id, app == nil { list.add(.unknownApp, id) }
        let isCompared = app.map { list.compare(phone, with: $0) } ?? (id != nil)
        if let lastAllowed { list.compare(phone, with: lastAllowed, app: app) }

        findings = list.findings
        profile = phone.following(lastAllowed)
        coverage =
            isCompared ? Self.coverage(of: judged, report, isOnAppStore: app?.isOnAppStore == true) : .incomplete
    }

    /// The probes that no sound plan leaves out. They are looked at here too, since a saved report may have no plan.
    private static func essentialProbes(on platform: PhonePlatform) -> [ProbeName] {
        switch platform {
        case .android:
            [
                .appIdentity, .debugState, .tracer, .runtimeMaps, .fridaPorts, .instrumentationThreads, .execMappings,
                .rootFiles, .rootShell,
            ]
        case .ios: [.appIdentity, .codeSigning, .debugger, .dyldImages, .jailbreakFiles, .sandbox]
        }
    }

    private static func coverage(of judged: JudgedReport, _ report: ScanReport, isOnAppStore: Bool) -> Coverage {
        guard judged.findings.allSatisfy({ $0.probe == .codeIntegrity && $0.judgement < .invalid }),
            essentialProbes(on: report.platform).allSatisfy({ report[$0]?.fields.status == .ok }),
            // No plan requires these two, so the judgement misses their gaps. Older collectors have no `app_host`.
            report[.device]?.gaps.isEmpty == true, report[.appHost]?.gaps.isEmpty != false,
            let gaps = report[.codeIntegrity]?.gaps
        else { return .incomplete }

        // An app with no framework of its own has no image that can be compared.
        let fromEncryption: [ContractFinding.Code] = [.codePartlyCompared, .codeNotChecked, .nothingCompared]
        let isExcused =
            isOnAppStore && report.skippedOnlyEncryptedImages && gaps.allSatisfy { fromEncryption.contains($0.code) }
        guard isExcused || gaps.allSatisfy({ $0.judgement == .partial }) else { return .incomplete }
        // A hook could be anywhere among the bytes that were compared wrongly.
        guard !report.wasMiscompared else { return .partial }
        return gaps.isEmpty ? .full : isExcused ? .encrypted : .partial
    }
}
