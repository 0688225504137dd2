extension Action {
    static let onPolicy: [Action] = [
        Action(
            kind: .setRule, title: "Change the rule", target: .rule, role: .administer,
            consequences: "Every server has the change within a minute. Holds that are waiting stay in the queue.",
            fields: ruleFields, call: changeRule),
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

    @Sendable private static func changeRule(_ sent: Submission) async throws -> Result {
        let name = try sent.id
        let explainer = Explainer(sent.visit)
        let scale = explainer.scale(of: name)
        let limit = try sent.form.number("limit").map { scale == 1 ? $0 : ($0 * scale).rounded() }
        if let limit, let useful = explainer.usefulLimits(of: name), !useful.contains(limit) {
            let bound = (useful.upperBound / scale).rough
            throw PageError(
                status: 400,
                "The limit must be 0 or more, and under \(bound). To turn a rule off, have it only observe.")
        }
        try await sent.visit.gate.policy.refresh()
        if let seen = sent.form["seen"], seen != (try storedSettings(ofRule: name, in: sent.visit)) {
            throw PageError(status: 409, "Someone has changed the rule meanwhile. This is how it stands now.")
        }
        let entry = try await sent.calls.setRule(name, limit: limit, mode: sent.form.mode()) {
            explainer.measure($0, of: name)
        }
        return .done(entry)
    }

    /// What is stored for a rule, as text. A form carries this, so that it cannot undo a change which its operator
    /// never saw.
    private static func storedSettings(ofRule name: String, in visit: Visit) throws -> String {
        let state = try RulePage(visit).rule(named: name)
        return "\(state.storedLimit?.description ?? "")/\(state.storedMode?.name ?? "")"
    }

    @Sendable private static func ruleFields(_ visit: Visit) throws -> HTML {
        let state = try RulePage(visit).rule(named: visit.query.text("id"))
        let unit = Explainer(visit).unit(of: state.rule.name).map { "Unit: \($0). " } ?? ""
        // The limit is shown unrounded, since rounding would change it for whoever only meant to change the mode.
        let shown = state.storedLimit.map { $0 / Explainer(visit).scale(of: state.rule.name) }
        let stored = shown.map { Int64(exactly: $0).map(String.init) ?? String($0) } ?? ""
        let limit = HTML.field(
            "Limit", name: "limit", hint: "\(unit)Leave it empty for the limit that the code sets.",
            "<input type=\"text\" inputmode=\"decimal\" id=\"limit\" name=\"limit\" value=\"\(stored)\">")
        let scan = HTML.note("This rule reads scans. While it is enforced, every action needs one.")
        let seen: HTML =
            "<input type=\"hidden\" name=\"seen\" value=\"\(try storedSettings(ofRule: state.rule.name, in: visit))\">"
        return "\(seen)\(limit)\(modeField(state.storedMode))\(state.rule.needs.contains(.scan) ? scan : "")"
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
