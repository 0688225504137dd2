/// The module that says what a gate's scans ask for, and how they are judged.
///
/// ```swift
/// var settings = GateSettings()
/// settings.scans = .standard(releases)
/// settings.scans.modes[.rootFiles] = .observing
/// ```
public struct ScanModule: Sendable {
    /// The builds that you have recorded. Without any, scans still catch a re-signed app.
    public var releases: ReleaseRecords = ReleaseRecords()
    /// How findings are answered. With `isEnforced` false, scans only observe, even while the gate enforces.
    public var rules: ScanRules = ScanRules()
    /// The probes that scans ask for. The gate adds each personal probe that a risk rule or a finding named here needs.
    public var probes: ProbeSelection = ProbeSelection()
    /// The mode of each finding that does not follow the gate's.
    public var modes: [ScanFinding.Code: GateMode] = [:]
    private var ownPolicy: ScanPolicy?

    /// Judges scans by the standard policy, which weighs what each found against your apps and their releases.
    public static func standard(_ releases: ReleaseRecords = ReleaseRecords()) -> ScanModule {
        ScanModule(releases: releases)
    }

    /// Judges scans by a policy of your own, such as `.judgementOnly()`. It gives risk rules no findings, and cannot
    /// observe.
    public static func own(_ policy: ScanPolicy) -> ScanModule {
        ScanModule(ownPolicy: policy)
    }

    /// The evidence that scans give to risk rules.
    var supplies: RiskRule.Needs { ownPolicy == nil ? .screenProbes : [] }
    var isStandard: Bool { ownPolicy == nil }

    func policy(_ wiring: Wiring, for needs: RiskRule.Needs) throws -> (policy: ScanPolicy, running: RunningScans?) {
        if let ownPolicy {
            try requireNothingBeside(ownPolicy, in: wiring.mode)
            return (ownPolicy, nil)
        }
        try wiring.apps.requireAnApp(for: "the standard scan policy")
        let live = LiveReleases(try checked(releases, of: wiring.apps))
        let policy = ScanPolicy.standard(live, rules: rules, probes: selection(for: needs))
        policy.liveModes.withLock { $0 = findingModes(in: wiring.mode) }
        return (policy, RunningScans(releases: live, modes: policy.liveModes))
    }

    func findingModes(in mode: GateMode) -> FindingModes {
        var found = FindingModes()
        found.isSuspended = mode == .observing
        found.enforced = Set(modes.filter { $0.value == .enforcing }.keys)
        found.observed = Set(modes.filter { $0.value == .observing }.keys)
        return found
    }

    /// Refuses a finding that needs a personal probe which is not asked for. Only the host's code decides which
    /// personal data is asked for, so an operator cannot enforce such a finding.
    func requireProbes(of code: ScanFinding.Code, beside needs: RiskRule.Needs) throws(ConfigurationError) {
        let asked = selection(for: needs)
        let personal = asked.personal + asked.personalForActions
        let lacking = code.probes.filter { $0.isPersonal && !personal.contains($0) }
        if let probe = lacking.first {
            throw ConfigurationError("the finding \(code) could never be raised: add \(probe) to scans.probes")
        }
    }

    private func selection(for needs: RiskRule.Needs) -> ProbeSelection {
        var wanted = countedFindings.flatMap(\.probes)
        if needs.contains(.screenProbes) { wanted += [.screenCapture, .otherAccess, .accessibility] }
        var selection = probes
        selection.personalForActions += wanted.filter(\.isPersonal)
        return selection
    }

    /// The records with the apps in them, if every finding that the host has named can be raised with those.
    func checked(_ releases: ReleaseRecords, of apps: AppCatalogue) throws(ConfigurationError) -> ReleaseRecords {
        let records = try apps.joined(with: releases)
        for code in Array(modes.keys) + rules.responses.keys { try code.requireKnown() }
        for code in countedFindings {
            if let lack = records.lack(for: code) {
                throw ConfigurationError("the finding \(code) could never be raised: add \(lack)")
            }
            guard rules.response(to: code) > .allow else {
                throw ConfigurationError(
                    "the finding \(code) is enforced, and allowed: add it to scans.rules.responses")
            }
        }
        return records
    }

    /// The findings that the host has named so that they count.
    private var countedFindings: [ScanFinding.Code] {
        ScanFinding.Code.all.filter { code in
            if let mode = modes[code] { return mode == .enforcing }
            guard let response = rules.responses[code] else { return false }
            return response > .allow
        }
    }

    private func requireNothingBeside(_ policy: ScanPolicy, in mode: GateMode) throws(ConfigurationError) {
        guard !policy.isStandard else {
            throw ConfigurationError("use scans = .standard(releases), so that the gate can supply the policy")
        }
        let asksPersonal = !(probes.personal + probes.personalForActions).isEmpty
        guard releases.isEmpty, rules.responses.isEmpty, modes.isEmpty, !asksPersonal else {
            throw ConfigurationError(
                "a scan policy of your own reads no releases, rules, probes or modes: use .standard")
        }
        guard mode == .enforcing else {
            throw ConfigurationError("a scan policy of your own cannot observe: use scans = .standard(releases)")
        }
    }
}

/// The parts of the standard scan policy that can change while a gate runs.
struct RunningScans: Sendable {
    let releases: LiveReleases
    let modes: Locked<FindingModes>

    /// Whether a finding is enforced in every mode, so that a scan which a route lists is too.
    var enforcesAFinding: Bool { modes.withLock { !$0.enforced.isEmpty } }
}
