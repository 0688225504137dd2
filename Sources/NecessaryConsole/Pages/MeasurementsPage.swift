/// All that one scan measured. It is only ever the answer to a form, whose call has recorded the look.
struct MeasurementsPage {
    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page(of scan: ReportRecord) -> Page {
        let findings = scan.findings.map { "<strong>\($0.code)</strong>: \($0.evidence)" as HTML }
        let report = scan.measurements.flatMap { try? JSONValue(parsing: $0) }
        let probes = report?["probe_results"]?.object?.members ?? []
        let rows = probes.map { name, answer -> [HTML] in
            let fields = (answer.object?.members ?? []).map { field, value -> HTML in
                "\(field): <code>\(value.string ?? String(decoding: value.serialized(), as: UTF8.self))</code>"
            }
            let personal = ProbeName(rawValue: name).isPersonal ? HTML.badge("Personal", .warn) : ""
            return ["\(name) \(personal)", .joined(fields, by: "<br>")]
        }
        let facts = HTML.facts([
            "Phone": visit.link(scan.origin.installation.thumbprint), "When": visit.words.timeAndAge(scan.receivedAt),
            "Answer": scan.decision.badge,
        ])
        let body: HTML = """
            \(HTML.warning("This is personal data. Your look at it is in the audit trail."))
            <section aria-label="Summary">\(facts)\(HTML.list(findings))</section>
            \(HTML.section("Probes", .table("Probes", [.short("Probe"), "Measured"], rows, orElse: "They were not kept.")))
            """
        return Page(title: "Measurements", body: body)
    }
}
