import NecessaryCore

// What a probe failed to measure: the causes of `incomplete` and `partial`.
extension ProbeFields {
    var gaps: [ContractFinding] {
        guard status == .ok else { return [failure] }
        let rule = rule
        var findings = unreadParts
        if probe == .codeIntegrity, flag("checked") == false {
            // The figures of a comparison that never ran are absent or 0, which is no further cause.
            return findings + [finding(.codeNotChecked, "checked", "is false" + quoting(members["reason"]))]
        }
        findings += missing(rule?.needed ?? [])
        if flag("truncated") == true, rule?.needed.contains("truncated") == true {
            findings.append(finding(.listTruncated, "truncated", "is true, so a list leaves some apps out"))
        }
        if let field = rule?.itemsRead, count(field) == 0 {
            findings.append(finding(.nothingRead, field, "is 0, which no running app has"))
        }
        if probe == .codeIntegrity, flag("checked") == true {
            findings += missing(rule?.neededOnceChecked ?? [])
            findings += platform == .android ? androidShortfalls : iosShortfalls
        }
        return findings
    }

    private var failure: ContractFinding {
        let cause = quoting(members["error"] ?? members["reason"])
        return finding(.probeNotOk, "status", "is \(status?.rawValue ?? "not ok")\(cause)")
    }

    private var unreadParts: [ContractFinding] {
        guard let listed = members["unread"] else { return [] }
        guard let parts = listed.object else { return [finding(.partUnread, "unread", "is not an object")] }
        return parts.members.prefix(JudgedReport.maximumFindings).map { part, cause in
            rule?.shapes[part] == nil
                ? finding(.partUnread, "unread", "names a part that was not read" + quoting(.string(part)))
                : finding(.partUnread, part, "was not read" + quoting(cause))
        }
    }

    /// A field that is absent because it is unread has its finding already.
    private func missing(_ fields: [String]) -> [ContractFinding] {
        fields.filter { members[$0] == nil && unread[$0] == nil }.map { finding(.fieldMissing, $0, "was not measured") }
    }

    private var androidShortfalls: [ContractFinding] {
        var findings = CodeRegion.onAndroid.compactMap { region in
            nothingCompared(in: region) ?? partlyCompared(region.bytes)
        }
        if let failures = count("protect_restore_failures"), failures > 0 {
            findings.append(finding(.protectionNotRestored, "protect_restore_failures", "is \(failures)"))
        }
        return findings
    }

    private var iosShortfalls: [ContractFinding] {
        if let finding = nothingCompared(in: .app) { return [finding] }
        guard flag("app_complete") == false else { return [] }
        return [finding(.codePartlyCompared, "app_complete", "is false, so some of the app's images were not compared")]
    }

    private func nothingCompared(in region: CodeRegion) -> ContractFinding? {
        guard count(region.bytes.compared) == 0 else { return nil }
        return finding(.nothingCompared, region.bytes.compared, "is 0, in a region that always holds code")
    }

    private func partlyCompared(_ tally: Tally) -> ContractFinding? {
        guard let compared = count(tally.compared), let expected = count(tally.expected), compared < expected else {
            return nil
        }
        return finding(.codePartlyCompared, tally.compared, "is \(compared) of \(expected) expected")
    }

    /// The phone's own words, unless they may be personal, as those of an unknown probe may.
    private func quoting(_ value: JSONValue?) -> String {
        guard !probe.isPersonal, rule != nil, let text = value?.string else { return "" }
        return " (\(text.printable(limit: 80)))"
    }
}
