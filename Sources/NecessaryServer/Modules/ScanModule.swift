/// What a gate's scans ask for, and how they are judged.
public struct ScanModule: Sendable {
    /// The builds that you have recorded. Without any, scans still catch a re-signed app.
    public var releases: ReleaseRecords = ReleaseRecords()
    /// How findings are answered. With `isEnforced` false, scans only observe, even while the gate enforces.
    public var rules: ScanRules = ScanRules()
    /// What is asked for. The gate adds each personal probe that a risk rule or a finding named here needs.
    public var probes: ProbeSelection = ProbeSelection()
    /// The findings whose mode differs from the gate's.
    public var modes: [ScanFinding.Code: GateMode] = [:]
    private var ownPolicy: ScanPolicy?

    /// The standard policy, which weighs what each scan found against your apps and their releases.
    public static func standard(_ releases: ReleaseRecords = ReleaseRecords()) -> ScanModule {
        ScanModule(releases: releases)
    }

    /// A policy of your own, such as `.judgementOnly()`. It gives risk rules no findings, and cannot observe.
    public static func own(_ policy: ScanPolicy) -> ScanModule {
        ScanModule(ownPolicy: policy)
    }

    /// What this gives to risk rules.
    var supplies: RiskRule.Needs { ownPolicy == nil ? .screenProbes : [] }
    var enforcesAFinding: Bool { modes.values.contains(.enforcing) }

    func policy(_ wiring: Wiring, for needs: RiskRule.Needs) throws -> (policy: ScanPolicy, releases: LiveReleases?) {
        if let ownPolicy {
            try requireNothingBeside(ownPolicy, in: wiring.mode)
            return (ownPolicy, nil)
        }
        try wiring.apps.requireAnApp(for: "the standard scan policy")
        let records = try checked(releases, of: wiring.apps)

        var probes = probes
        var wanted = countedFindings.flatMap(\.probes)
        if needs.contains(.screenProbes) { wanted += [.screenCapture, .otherAccess, .accessibility] }
        probes.personalForActions += wanted.filter(\.isPersonal)

        let live = LiveReleases(records)
        var policy = ScanPolicy.standard(live, rules: rules, probes: probes)
        policy.modes.isSuspended = wiring.mode == .observing
        policy.modes.enforced = Set(modes.filter { $0.value == .enforcing }.keys)
        policy.modes.observed = Set(modes.filter { $0.value == .observing }.keys)
        return (policy, live)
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
            return rules.responses[code].map { $0 > .allow } ?? false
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
