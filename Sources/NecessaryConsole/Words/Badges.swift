// This file says how each state is put in a word or two.

extension RiskResponse {
    var title: String {
        switch self {
        case .allow: "Allow"
        case .secondFactor: "Second factor"
        case .trustedPhone: "Trusted phone"
        case .hold: "Hold"
        case .block: "Block"
        }
    }
}

extension RiskDecision {
    /// What was answered, what a reviewer made of it, and what it turned out to be.
    func badges(at now: Timestamp, carriedOut: Set<DecisionID> = []) -> HTML {
        "\(answerBadge(at: now))\(carriedOut.contains(id) ? HTML.badge("Carried out", .good) : "")\(outcomeBadge)"
    }

    var outcomeBadge: HTML {
        guard let outcome = record.outcome else { return "" }
        return outcome == .fraud ? .badge("Fraud", .bad) : .badge("Honest", .good)
    }

    private func answerBadge(at now: Timestamp) -> HTML {
        guard isEnforced || response == .allow else { return .badge("Only observed: \(response.title.lowercased())") }
        switch (record.review, response) {
        case (.waiting, _): return .badge("Waiting for review", .warn)
        case (.released, _):
            return record.isLiveHold(at: now) ? .badge("Released", .good) : .badge("Released, and not used in time")
        case (.passed, _): return .badge("Released and used", .good)
        case (.rejected, _): return .badge("Rejected", .bad)
        case (nil, .allow): return .badge("Allowed", .good)
        case (nil, .secondFactor): return .badge("Second factor asked for")
        case (nil, .trustedPhone): return .badge("Phone not yet trusted", .warn)
        case (nil, .hold): return .badge("Held, not queued", .warn)
        case (nil, .block): return .badge("Blocked", .bad)
        }
    }
}

extension ScanDecision {
    var title: String { rawValue.asTitle }

    var badge: HTML {
        guard self != .allow else { return .badge(title, .good) }
        return .badge(title, self >= .review ? .bad : .warn)
    }
}

extension [ScanFinding.Code] {
    var titles: String { isEmpty ? "No finding is on record" : map(\.rawValue.asTitle).joined(separator: ", ") }
}

extension GateMode {
    var badge: HTML { self == .enforcing ? .badge("Enforcing", .good) : .badge("Observing") }
}

extension PhoneFile {
    /// The phone's model, or its platform if it has not said.
    var title: String {
        profile?.model?.printable(limit: 60) ?? (summary.record.platform == .ios ? "iPhone" : "Android phone")
    }

    /// A badge for each thing that stops the phone.
    var stops: [HTML] {
        let all: [HTML?] = [
            switchOff.map { _ in .badge("Switched off", .bad) },
            isMarked ? .badge("Marked as fraud", .bad) : nil,
            summary.standing?.hold.map {
                .badge($0.decision == .block ? "Blocked by a scan" : "Held by a scan", .warn)
            },
        ]
        return all.compactMap { $0 }
    }

    var attestationBadge: HTML {
        guard let trust = attestation?.trust else { return .badge("Not attested") }
        guard trust.level != .hardware else { return .badge("Genuine", .good) }
        let reasons = trust.reasons.map(\.rawValue.asTitle).joined(separator: ", ")
        return "\(HTML.badge(trust.level.rawValue.asTitle, .warn))<span class=\"note\">\(reasons)</span>"
    }
}

extension Words {
    /// A summary that is enough to tell one of an account's phones from its others.
    func summary(of phone: AccountFile.Phone, on account: AccountID) -> HTML {
        let since = phone.file.linkedAt(to: account).map(timeAndAge)
        return """
            \(phone.file.title), \(phone.file.identity.thumbprint.label), first used \(since ?? "")
            \(badge(phone.trust))\(phone.file.stops)
            """
    }

    func badge(_ trust: LinkTrust?) -> HTML {
        switch trust {
        case nil: ""
        case .trusted: .badge("Trusted", .good)
        case .approved(let time):
            "\(HTML.badge("Trusted", .good))<span class=\"note\">approved \(span(now.seconds(since: time))) ago</span> "
        case .followsMarkedKey: .badge("Seems reinstalled on a marked phone", .warn)
        case .waiting(let end): .badge("New: trusted in \(span(end.seconds(since: now)))", .warn)
        case .inDoubt: .badge("In doubt while a hold waits", .warn)
        case .ended: .badge("Trust ended")
        }
    }
}
