/// How much of what a request fails refuses it.
package enum Enforcement: Sendable {
    case everything
    /// Only the host's own closures, and what holds in every mode: a fraud mark, or a rule or finding that is singled
    /// out. `needsScan` says whether any of that rests on the request's scan.
    case exceptions(needsScan: Bool)
    case nothing

    package var isEverything: Bool {
        if case .everything = self { true } else { false }
    }
}

/// Another module's way to decide on a request, once its proofs are in.
package struct Decider: Sendable {
    /// What the proofs showed.
    package struct Basis: Sendable {
        package let report: ReportRecord?
        /// The report's findings, without those that do not count for this installation.
        package let findings: [ScanFinding.Code]
        package let enforcement: Enforcement
        /// What was read for the proofs, so that the decision need not read it again.
        package let known: KnownRecords
    }

    /// Deciders with one subject make one decision between them, however often they are listed.
    struct Subject: Hashable {
        let engine: ObjectIdentifier
        let action: [UInt8]
    }

    let subject: Redacted<Subject>
    let decide: @Sendable (ProvedRequest, Basis) async throws -> Decision

    package init(
        _ engine: AnyObject, on action: FieldWriter,
        decide: @escaping @Sendable (ProvedRequest, Basis) async throws -> Decision
    ) {
        subject = Redacted(Subject(engine: ObjectIdentifier(engine), action: action.bytes))
        self.decide = decide
    }
}

/// A decision that is stored, and has spent no release yet.
package struct Decision: Sendable {
    package enum Verdict: Sendable {
        case allow
        case secondFactor
        case refuse(Refusal)
    }

    /// A write that is made only if the whole request passes, through the host's transaction if that can make it.
    package struct Effect: Sendable {
        /// Returns false if another request came first.
        package let apply: @Sendable ((any ReportSpending)?) async throws -> Bool
        package let undo: @Sendable ((any ReportSpending)?) async throws -> Void

        package init(
            apply: @escaping @Sendable ((any ReportSpending)?) async throws -> Bool,
            undo: @escaping @Sendable ((any ReportSpending)?) async throws -> Void
        ) {
            self.apply = apply
            self.undo = undo
        }
    }

    /// Which second factors count on a phone that the account does not trust. Its step-up key is its own, and never
    /// does.
    package struct UntrustedPhone: Sendable {
        /// Whether a PIN that was set at this time shows anything.
        let acceptsPIN: @Sendable (_ setAt: Timestamp) -> Bool
        /// The refusal for a request whose only factors show nothing.
        let refusal: Refusal

        package init(refusal: Refusal, acceptsPIN: @escaping @Sendable (_ setAt: Timestamp) -> Bool) {
            self.refusal = refusal
            self.acceptsPIN = acceptsPIN
        }
    }

    package let id: DecisionID
    /// The answer if everything is enforced.
    package let verdict: Verdict
    /// The answer under the enforcement that was asked for.
    package let bindingVerdict: Verdict
    /// Spends the reviewer's release on which the binding answer rests.
    package var release: Effect?
    /// Which factors count on this phone, or `nil` if the account trusts it.
    package var untrustedPhone: UntrustedPhone?
    /// Takes the action out of the counts, in which it has been since it was allowed.
    package var giveBack: (@Sendable () async throws -> Void)?
    /// Puts the action in the history.
    package var record: (@Sendable ((any ReportSpending)?) async throws -> Void)?

    package init(id: DecisionID, verdict: Verdict, bindingVerdict: Verdict) {
        self.id = id
        self.verdict = verdict
        self.bindingVerdict = bindingVerdict
    }
}
