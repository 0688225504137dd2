/// The settings of a host's code, together with as much of what its operators have set as those settings allow.
struct ResolvedPolicy: Sendable {
    /// What a host's code sets.
    struct Configured: Sendable {
        var scans: ScanModule
        let risk: RiskModule?
        /// The evidence that the other modules give to risk rules.
        let supplied: RiskRule.Needs
        let apps: AppCatalogue
        let mode: GateMode
    }

    let configured: Configured
    let stored: StoredPolicy
    private(set) var scans: ScanModule
    private(set) var rules: [RiskRule]
    /// The release records that scans are compared with. `nil` with a scan policy of the host's own.
    private(set) var releases: ReleaseRecords?
    /// What is stored and does not count, with the reason. A new version of the host's code can cause that, and must
    /// still start, since only its console can mend it.
    private(set) var faults: [StoredPolicy.Item: ConfigurationError] = [:]

    /// Lays what is stored over the code's settings, and notes as a fault each item that cannot count.
    ///
    /// - Throws: `ConfigurationError` only for what the code itself sets.
    init(_ stored: StoredPolicy, over configured: Configured) throws(ConfigurationError) {
        self.configured = configured
        self.stored = stored
        scans = configured.scans
        rules = try configured.risk?.rules(given: configured.supplied) ?? []
        releases = scans.isStandard ? try scans.checked(scans.releases, of: configured.apps) : nil

        let needs = RiskRule.Needs(rules.map(\.needs))
        for (id, addition) in stored.releases.sorted(by: { $0.key.description < $1.key.description }) {
            changeScans(for: .release(id)) { $0.releases.merge(addition) }
        }
        for (code, mode) in stored.findings {
            changeScans(for: .finding(code)) { scans throws(ConfigurationError) in
                if mode == .enforcing { try configured.scans.requireProbes(of: code, beside: needs) }
                scans.modes[code] = mode
            }
        }
        var risk = configured.risk
        for (name, change) in stored.rules { changeRule(name, by: change, in: &risk) }
    }

    private mutating func changeScans(
        for item: StoredPolicy.Item, _ change: (inout ScanModule) throws(ConfigurationError) -> Void
    ) {
        do throws(ConfigurationError) {
            guard scans.isStandard else { throw ConfigurationError("the scan policy is the host's own") }
            var changed = scans
            try change(&changed)
            releases = try changed.checked(changed.releases, of: configured.apps)
            scans = changed
        } catch {
            faults[item] = error
        }
    }

    private mutating func changeRule(_ name: String, by change: StoredPolicy.RuleChange, in risk: inout RiskModule?) {
        do throws(ConfigurationError) {
            guard var changed = risk else { throw ConfigurationError("the risk rules are off") }
            if let limit = change.limit { changed.limits[name] = limit }
            if let mode = change.mode { changed.modes[name] = mode }
            rules = try changed.rules(given: configured.supplied)
            risk = changed
        } catch {
            faults[.rule(name)] = error
        }
    }
}
