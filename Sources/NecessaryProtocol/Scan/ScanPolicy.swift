/// What scans ask for, and what a report may go on to approve.
///
/// There is no default, since a report that is `complete` can come from a rooted phone.
///
/// ```swift
/// var rules = ScanRules()
/// rules.isEnforced = false  // Observe first, to see which customers would be stopped.
/// let policy = ScanPolicy.standard(releases, rules: rules)
/// ```
public struct ScanPolicy: Sendable {
    enum Kind {
        case standard(LiveReleases, ScanRules)
        case custom(@Sendable (ScanEvidence) async throws -> ScanDecision)
    }

    let probes: ProbeSelection
    let kind: Kind
    /// The modes in force. Every copy of the policy shares them, so that a change reaches a verifier that is running.
    package let liveModes: Locked<FindingModes> = Locked(FindingModes())

    var modes: FindingModes { liveModes.withLock { $0 } }

    /// Creates a policy of your own. `decide` is called once for each signed report that the contract does not refuse.
    public init(
        probes: ProbeSelection = ProbeSelection(),
        decide: @escaping @Sendable (ScanEvidence) async throws -> ScanDecision
    ) {
        self.init(probes: probes, kind: .custom(decide))
    }

    private init(probes: ProbeSelection, kind: Kind) {
        self.probes = probes
        self.kind = kind
    }

    /// The standard policy, which weighs what each scan found against your releases and the phone's own past.
    ///
    /// It keeps a decision to review or block on the installation. No probe that could change a decision is varied.
    public static func standard(
        _ releases: ReleaseRecords, rules: ScanRules = ScanRules(), probes: ProbeSelection = ProbeSelection()
    ) -> ScanPolicy {
        standard(LiveReleases(releases), rules: rules, probes: probes)
    }

    /// The standard policy, over records that you replace at each release.
    public static func standard(
        _ releases: LiveReleases, rules: ScanRules = ScanRules(), probes: ProbeSelection = ProbeSelection()
    ) -> ScanPolicy {
        var probes = probes
        probes.varied.removeAll(where: rules.dependsOn)
        return ScanPolicy(probes: probes, kind: .standard(releases, rules))
    }

    /// A policy that goes by whether the report is whole and adds up, and **not by what it found**: a hooked phone that
    /// reports its hooks is allowed.
    public static func judgementOnly(probes: ProbeSelection = ProbeSelection()) -> ScanPolicy {
        ScanPolicy(probes: probes) { scan in
            switch scan.judged.judgement {
            case .complete, .partial: .allow
            case .incomplete: .scanAgain
            case .invalid, .refused: .review
            }
        }
    }

    package var isStandard: Bool {
        if case .standard = kind { true } else { false }
    }

    var placesHolds: Bool {
        guard case .standard(_, let rules) = kind else { return false }
        return modes.enforces(rules) || !modes.enforced.isEmpty
    }

    /// The decision that a report would have got, had the policy not been suspended.
    func unsuspendedDecision(on report: ReportRecord) -> ScanDecision {
        guard case .standard(_, let rules) = kind, rules.isEnforced, modes.isSuspended else { return report.decision }
        return report.observedDecision ?? report.decision
    }

    /// Whether this finding makes a biometric step-up part of any second factor, whatever asks for that.
    func needsBiometric(after code: ScanFinding.Code) -> Bool {
        guard case .standard(_, let rules) = kind, code.rulesOutPIN, rules.responses[code] != .allow else {
            return false
        }
        return rules.isEnforced || modes.enforced.contains(code)
    }

    func validate() throws(ConfigurationError) {
        try probes.validate()
        guard case .standard(let releases, let rules) = kind else { return }
        guard !releases.records.isEmpty else {
            throw ConfigurationError("the release records name no app, so every phone would be held")
        }
        try requireSetting("scansBeforeSecondFactor", rules.scansBeforeSecondFactor, in: 0...100)
        try requireSetting("reviewSeconds", rules.reviewSeconds, in: 1...VerifierSettings.longestSpan)
        try requireSetting("blockSeconds", rules.blockSeconds, in: 1...VerifierSettings.longestSpan)
        for code in rules.responses.keys { try code.requireKnown() }
    }
}

extension ScanFinding.Code {
    package func requireKnown() throws(ConfigurationError) {
        guard Self.all.contains(self) else { throw ConfigurationError("there is no finding called \(self)") }
    }
}
