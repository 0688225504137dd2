extension Action {
    static let onPolicy: [Action] = [
        Action(
            kind: .setRule, title: "Change the rule", target: .rule, role: .administer,
            consequences: "Every server has the change within a minute. Holds that are waiting stay in the queue.",
            fields: ruleFields
        ) { sent in
            let scale = Explainer(sent.visit).scale(of: try sent.id)
            let limit = try sent.form.number("limit").map { scale == 1 ? $0 : ($0 * scale).rounded() }
            return .done(try await sent.calls.setRule(sent.id, limit: limit, mode: sent.form.mode()))
        },
        Action(
            kind: .setFinding, title: "Change the mode", target: .finding, role: .administer,
            consequences: """
                Every server has the change within a minute. Once any finding is enforced, a route that asks for a scan \
                refuses requests without one.
                """,
            fields: { modeField(try RulePage($0).finding(named: $0.query.text("id")).storedMode) }
        ) { .done(try await $0.calls.setFinding(ScanFinding.Code(rawValue: $0.id), mode: $0.form.mode())) },
        Action(
            kind: .recordRelease, title: "Record as a release", target: .scan, role: .administer,
            consequences: """
                What this scan measured becomes normal for its version of the app. Use only a reference phone of our own, \
                and never a customer's. Once an app has one recorded version, customers on an older one that is not \
                recorded are held.
                """,
            fields: { _ in
                """
                <label class="choice"><input type="checkbox" name="reference" value="yes" required>
                This is a reference phone of ours, with the app from the store.</label>
                """
            }
        ) { sent in
            guard sent.form["reference"] != nil else {
                throw PageError(status: 400, "Only a reference phone may be recorded.")
            }
            return .done(try await sent.calls.recordRelease(from: sent.scan))
        },
        Action(
            kind: .removeRelease, title: "Remove", target: .scan, role: .administer,
            consequences: """
                What this scan added to the release records is taken out. Customers on that version may be held, unless it \
                has another record.
                """,
            isFinal: true
        ) { .done(try await $0.calls.removeRelease(recordedFrom: $0.scan)) },
    ]

    @Sendable private static func ruleFields(_ visit: Visit) throws -> HTML {
        let state = try RulePage(visit).rule(named: visit.query.text("id"))
        let unit = Explainer(visit).unit(of: state.rule.name).map { "Unit: \($0). " } ?? ""
        // Rounding it here would change the limit of whoever only meant to change the mode.
        let shown = state.storedLimit.map { $0 / Explainer(visit).scale(of: state.rule.name) }
        let stored = shown.map { Int64(exactly: $0).map(String.init) ?? String($0) } ?? ""
        let limit = HTML.field(
            "Limit", name: "limit", hint: "\(unit)Leave it empty for the limit that the code sets.",
            "<input type=\"text\" inputmode=\"decimal\" id=\"limit\" name=\"limit\" value=\"\(stored)\">")
        let scan = HTML.note("This rule reads scans. While it is enforced, every action needs one.")
        return "\(limit)\(modeField(state.storedMode))\(state.rule.needs.contains(.scan) ? scan : "")"
    }

    private static func modeField(_ stored: GateMode?) -> HTML {
        let modes = [("", "As the code sets it")] + [GateMode.observing, .enforcing].map { ($0.name, $0.name.asTitle) }
        return .field(
            "Mode", name: "mode",
            "<select id=\"mode\" name=\"mode\">\(HTML.options(modes, chosen: stored?.name))</select>")
    }
}

extension Fields {
    fileprivate func mode() throws(PageError) -> GateMode? {
        guard let name = self["mode"] else { return nil }
        guard let mode = GateMode(name: name) else { throw PageError(status: 400, "There is no such mode.") }
        return mode
    }
}
