import NecessarySQL
import NecessaryTesting

/// One thing to time. It is done once in each round, to another customer each time.
struct YearCase {
    let name: String
    let run: (Year, _ round: Int) async throws -> Void

    init(_ name: String, _ run: @escaping (Year, _ round: Int) async throws -> Void) {
        self.name = name
        self.run = run
    }

    static var requests: [YearCase] {
        [
            Self("Registering and proving a key") { year, _ in _ = try await year.bank.bench.startedPhone() },
            Self("A first sign-in, and setting a PIN") { year, round in
                year.apps.append(
                    try await year.bank.customer(AccountID("c\(round)"), on: round % 2 == 0 ? .ios : .android))
            },
            Self("A sign-in from the browser") { year, round in
                _ = try await year.bank.bench.appSignedInFromBrowser(AccountID("c\(round)"), on: year.apps[round].phone)
            },
            Self("Attestation") { year, round in try await year.bank.bench.attest(year.apps[round]) },
            Self("A scan at the app's start") { year, round in
                var phone = year.apps[round].phone
                _ = try await phone.scan()
            },
            Self("A payout with a scan and a PIN") { year, round in try await year.bank.pay(from: year.apps[round]) },
            Self("A payout that is held") { year, round in
                year.holds.append(try await year.bank.held(for: year.apps[round]))
            },
            Self("A confirmation, from asking to spending") { year, round in
                try await year.bank.confirm(on: year.apps[round], of: AccountID("c\(round)"))
            },
            Self("Storing a lockout event") { year, round in try await year.bank.reportLockout(of: year.apps[round]) },
        ]
    }

    static var ofSupport: [YearCase] {
        [
            Self("An account's phones, scans and PIN") { year, round in
                let verifier = year.bank.verifier
                let summary = try await found(verifier.installations(of: year.account(round)).first)
                _ = try await verifier.installations(sharingHintWith: summary)
                try await require(!verifier.scans(of: summary.identity).isEmpty, "it has no scans")
                _ = try await found(verifier.pin(of: year.account(round)))
            },
            Self("Switching off and on, clearing a hold") { year, round in
                try await year.bank.verifier.switchOff(year.phone(round))
                try await year.bank.verifier.switchOn(year.phone(round))
                try await year.bank.verifier.clearHold(on: year.phone(round))
            },
            Self("Lockout events") { year, round in
                try await require(!year.bank.lockouts.latestEvents(limit: 10).isEmpty, "there are none")
                _ = try await year.bank.lockouts.events(provedBy: year.phone(round))
                _ = try await year.bank.lockouts.leads(about: year.phone(round))
            },
            Self("Listing and revoking an account's sessions") { year, round in
                _ = try await year.bank.handoff.sessions(of: year.account(round))
                _ = try await year.bank.handoff.audit(of: year.account(round))
                try await year.bank.handoff.revoke(.account(year.account(round)))
            },
            Self("Revoking a rare version's sessions") { year, round in
                try await year.bank.handoff.revoke(.appVersion("0.\(round % 5)", on: .android))
            },
            Self("A batch of revoking everyone's") { year, _ in
                let revoked = try await year.bank.store.revokeHandoffs(.everyone, at: year.bank.now, limit: 10)
                try require(revoked.count == 10, "\(revoked.count) were revoked")
            },
            Self("Taking up a receipt that is due") { year, _ in
                _ = try await found(
                    year.bank.store.claimReceipt(dueBy: year.bank.now, until: Timestamp(unixSeconds: .max)))
            },
            Self("An application's status") { year, _ in
                _ = try await found(year.bank.gate.admission?.status(of: "app"))
            },
        ]
    }

    static var ofAnalysts: [YearCase] {
        [
            Self("Two pages of the review queue") { year, _ in
                let last = try await found(year.bank.risk.reviewQueue(limit: 5).last)
                _ = try await year.bank.risk.reviewQueue(after: last.id, limit: 5)
            },
            Self("Releasing, withdrawing and rejecting") { year, round in
                let risk = try year.bank.risk
                let id = year.holds[round]
                let done = try await [risk.release(id, by: "a"), risk.withdraw(id, by: "a"), risk.reject(id, by: "a")]
                try require(!done.contains(false), "the review went \(done)")
            },
            Self("Recording fraud, and giving back") { year, round in
                let id: DecisionID = try Names.id(year.customer(round))
                try await require(year.bank.risk.recordOutcome(.fraud, of: id), "there is no such decision")
                try await year.bank.risk.giveBack(id)
            },
            Self("Marking an account, and clearing it") { year, round in
                try await require(year.bank.risk.markAsFraud(year.account(round)).links.count == 1, "it has no link")
                try await year.bank.risk.clearFraudMark(year.account(round))
            },
            Self("A report on the latest decisions") { year, _ in
                try await require(year.bank.risk.report(since: year.bank.now).decisions > 0, "it is empty")
            },
            Self("Erasing a phone") { year, round in try await year.bank.gate.erase(year.phone(round)) },
            Self("Erasing a person") { year, round in
                try await year.bank.gate.erase(account: year.account(round, offset: 1))
            },
        ]
    }
}

extension SQLStore {
    typealias Sweep = (_ before: Timestamp, _ limit: Int) async throws -> Int

    /// Each table that expires, with the call that sweeps it.
    var sweeps: KeyValuePairs<String, Sweep> {
        [
            "nonces": sweepNonces, "scan_challenges": sweepScans, "reports": sweepScans, "standings": sweepStandings,
            "counters": sweepCounters, "app_attest_keys": sweepAttestations, "installation_trusts": sweepAttestations,
            "risk_events": sweepRiskHistory, "risk_subjects": sweepRiskHistory, "risk_decisions": sweepDecisions,
            "risk_notes": sweepRiskNotes, "audit_events": sweepAuditEvents, "handoffs": sweepHandoffs,
            "handoff_audit": sweepHandoffAudit, "trail": sweepOperatorRecords, "refusals": sweepOperatorRecords,
            "rollout_hits": sweepOperatorRecords, "confirmations": sweepConfirmations,
            "installations": { try await self.sweepInstallations(unprovedBefore: $0, idleBefore: $0, limit: $1) },
        ]
    }
}
