/// How a whole server's mode, and the findings that differ from it, bear on the standard policy.
package struct FindingModes: Sendable {
    /// True while the server only observes.
    package var isSuspended: Bool = false
    /// The findings that count even then.
    package var enforced: Set<ScanFinding.Code> = []
    /// The findings that are only ever reported, to the scan policy and to risk rules alike.
    package var observed: Set<ScanFinding.Code> = []

    package init() {}

    package func enforces(_ rules: ScanRules) -> Bool { rules.isEnforced && !isSuspended }

    package func enforces(_ code: ScanFinding.Code, under rules: ScanRules) -> Bool {
        enforces(rules) ? !observed.contains(code) : enforced.contains(code)
    }
}
