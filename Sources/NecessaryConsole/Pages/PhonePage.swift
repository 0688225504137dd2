/// A phone's state, its accounts, its scans and what has happened to it. It shows no personal measurement.
struct PhonePage {
    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func file(of name: String) async throws -> PhoneFile {
        guard let file = try await visit.records.file(ofPhone: name) else {
            throw PageError(status: 404, "There is no such phone, or it has been erased.")
        }
        return file
    }

    func page(of name: String) async throws -> Page {
        let file = try await file(of: name)
        let body: HTML = """
            <section aria-label="Summary">\(facts(of: file))\(buttons(for: file))</section>
            \(HTML.section("Latest scans", try await scans(of: file)))
            \(HTML.section("Timeline", try await Timeline(of: file.summary, in: visit).table(of: 30)))
            """
        return Page(title: "\(file.title), \(file.identity.thumbprint.label)", body: body)
    }

    private func facts(of file: PhoneFile) -> HTML {
        let words = visit.words
        let summary = file.summary
        let accounts = HTML.joined(summary.links.prefix(30).map { visit.link($0.account) })
        let exemptions = (summary.standing?.exemptions ?? []).map { "\($0.code) until \($0.endsAt.day)" }
        return .facts([
            "State": file.stops.isEmpty ? .badge("Not stopped", .good) : "\(file.stops)",
            "Switched off": file.switchOff.map { words.timeAndAge($0.since) },
            "Held until": summary.standing?.hold.map { words.timeAndAge($0.endsAt) },
            "Exempt from": exemptions.isEmpty ? nil : "\(exemptions.joined(separator: ", "))",
            "Accounts": summary.links.isEmpty ? "None" : "\(accounts)\(summary.links.count > 30 ? " and more" : "")",
            "Attestation": file.attestationBadge,
            "App version": file.profile?.appVersion.map { "\($0)" },
            "First seen": words.timeAndAge(summary.record.registeredAt),
            "Installation ID": "<code>\(file.identity.id)</code>",
            "Thumbprint": "<code>\(file.identity.thumbprint)</code>",
        ])
    }

    private func buttons(for file: PhoneFile) -> HTML {
        let marking: TrailEntry.Action = file.isMarked ? .clearPhoneMark : .markPhone
        let kinds: [TrailEntry.Action?] = [
            file.switchOff == nil ? .lostPhone : .restorePhone,
            file.summary.standing?.hold == nil ? nil : .clearScanHold,
            .exempt,
            visit.gate.risk == nil ? nil : marking,
            .erasePhone,
        ]
        return .row(kinds.map { $0.flatMap { visit.button($0, file.identity.thumbprint) } })
    }

    private func scans(of file: PhoneFile) async throws -> HTML {
        let rows = try await visit.records.scans(of: file.identity, limit: 10).map { scan -> [HTML] in
            let observed = scan.observedDecision.map { HTML.badge("If enforced: \($0.title.lowercased())") }
            let canBeRecorded = scan.id == file.summary.lastScan?.id && visit.gate.policy.releases != nil
            return [
                visit.words.time(scan.receivedAt), "\(scan.decision.badge)\(observed ?? "")",
                scan.findings.isEmpty ? "Nothing" : .joined(scan.findings.map(finding), by: "<br>"),
                .row([
                    visit.button(.viewMeasurements, scan.id, about: "\(scan.receivedAt)"),
                    canBeRecorded ? visit.button(.recordRelease, scan.id, about: "\(scan.receivedAt)") : nil,
                ]),
            ]
        }
        return .table("Scans", [.short("When"), "Answer", .name("Found"), .actions], rows, orElse: "None is kept.")
    }

    private func finding(_ finding: ScanFinding) -> HTML {
        let isPersonal = finding.code.probes.contains(where: \.isPersonal)
        return """
            <a href="\(visit.address("finding", finding.code.rawValue))">\(finding.code)</a>
            <span class="note">(\(finding.weight.rawValue)) \(isPersonal ? "" : finding.evidence)</span>
            """
    }
}
