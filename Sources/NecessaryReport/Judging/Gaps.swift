import NecessaryCore

// What a probe failed to measure: the causes of `incomplete` and `partial`.
extension ProbeFields {
    var gaps: [ContractFinding] {
        guard status == .ok else { return [failure] }
        var findings = unreadParts
        if probe == .codeIntegrity, flag("checked") == false {
            // The figures of a comparison that never ran are absent or 0, which is no further cause.
            return findings + [finding(.codeNotChecked, "checked", "is false" + quoting(members["reason"]?.string))]
        }
        findings += missing(\.needed)
        if flag("truncated") == true, rule?.needs("truncated") == true {
            findings.append(finding(.listTruncated, "truncated", "is true, so a list leaves some apps out"))
        }
        if let field = rule?.itemsRead, count(field) == 0 {
            findings.append(finding(.nothingRead, field, "is 0, which no running app has"))
        }
        if probe == .codeIntegrity, flag("checked") == true {
            findings += missing(\.neededOnceChecked)
            findings += platform == .android ? androidShortfalls : iosShortfalls
        }
        return findings
    }

    private var failure: ContractFinding {
        let cause = quoting((members["error"] ?? members["reason"])?.string)
        return finding(.probeNotOk, "status", "is \(status?.rawValue ?? "not ok")\(cause)")
    }

    private var unreadParts: [ContractFinding] {
        guard let unread else { return [] }
        guard let parts = unread.members else { return [finding(.partUnread, "unread", "is not an object")] }
        return parts.prefix(JudgedReport.maximumFindings).map { part in
            rule?.place(of: part) == nil
                ? finding(.partUnread, "unread", "names a part that was not read" + quoting(part.name))
                : finding(.partUnread, part.name, "was not read" + quoting(part.string))
        }
    }

    /// The findings for needed fields that are absent. A field that is named as unread has its finding already.
    private func missing(_ places: (ProbeRule) -> Range<Int>) -> [ContractFinding] {
        guard let rule else { return [] }
        return places(rule).filter { !has(place: $0) }.map { rule.fields[$0].name }.filter { unread?[$0] == nil }
            .map { finding(.fieldMissing, $0, "was not measured") }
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
    private func quoting(_ text: String?) -> String {
        guard !probe.isPersonal, rule != nil, let text else { return "" }
        return " (\(text.printable(limit: 80)))"
    }
}
