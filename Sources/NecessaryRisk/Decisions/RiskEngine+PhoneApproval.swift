extension RefusalReason {
    /// `RISK-5`: the approving phone is not trusted itself, is marked as fraud, is in doubt, or is on hold.
    public static let approverNotTrusted: Self = Self(
        "RISK-5", .actionNotAllowed, next: .stop, "the approving phone is not trusted itself")
    /// `RISK-6`: the approval code is wrong, has been used or has expired.
    public static let approvalCodeWrong: Self = Self(
        "RISK-6",
        RefusalCode("approval_code_invalid", status: 403, next: .retry, message: "The code is wrong or has expired."),
        "the approval code is wrong, used or expired")
    /// `RISK-7`: the account has tried five approval codes in ten minutes.
    public static let tooManyApprovalTries: Self = Self("RISK-7", .rateLimited, "too many tries at an approval code")
}

/// The code that a new phone shows, for its owner to enter on a trusted one. Printing it does not show the digits.
public struct ApprovalCode: Sendable {
    fileprivate let secret: Redacted<String>
    /// When the code stops being accepted.
    public let expiresAt: Timestamp

    /// The eight digits, which may begin with zeros.
    public var digits: String { secret.value }
    /// The answer for the app: `code` and `expires_at`.
    public var json: JSONObject { ["code": .string(digits), "expires_at": .string(expiresAt.description)] }
}

extension RiskEngine {
    private static let codeSeconds: Int = 600
    private static let tries: RateLimiter.Rule = RateLimiter.Rule(
        "approval_codes", RateLimit(5, perSeconds: codeSeconds), else: .tooManyApprovalTries)

    /// Issues eight digits for a new phone to show, good for ten minutes. They replace any that it had.
    public func approvalCode(for request: ProvedRequest) async throws -> ApprovalCode {
        try await watch.checking(CheckEvent(.phoneApproval, at: now, by: request.caller)) { _ in
            let code = ApprovalCode(
                secret: Redacted(try settings.random.digits(8)),
                expiresAt: now.adding(seconds: Self.codeSeconds))
            try await store.append(nil, subjects: [], link: link(of: RiskContext(request.caller), since: now))
            let digest = try keyed("approval", request.account, code.digits)
            guard
                try await store.setApprovalCode(
                    digest, expiresAt: code.expiresAt, of: request.account, on: request.installation.thumbprint)
            else {
                throw Refusal(.riskBlocked, "the link was ended meanwhile")
            }
            return code
        }
    }

    /// Trusts the phone that shows `code`, on the word of one that the same account trusts.
    ///
    /// Require `.secondFactor` of that request, since whoever holds an unlocked phone can make it. Spaces in the code
    /// are ignored, and its digits may be those of any script.
    ///
    /// - Returns: The thumbprint of the key that was approved.
    /// - Throws: A `Refusal` for `RISK-5` to `RISK-7`, or `CouldNotCheck`.
    @discardableResult
    public func approvePhone(showing code: String, by request: ApprovedRequest) async throws -> KeyThumbprint {
        try await watch.checking(CheckEvent(.phoneApproval, at: now, by: request.caller)) { event in
            if let cause = try await distrust(of: request.installation.thumbprint, by: request.account) {
                throw Refusal(.approverNotTrusted, cause)
            }
            try await limiter.count(Self.tries, by: .account(request.account), in: event)
            let digest = try keyed("approval", request.account, code.inPlainDigits)
            let time = now
            guard let approved = try await store.approveLink(of: request.account, withCode: digest, at: time) else {
                throw Refusal(.approvalCodeWrong)
            }
            // The approver is noted, so that the approval can be taken back if that phone is soon reported lost.
            _ = try await ledger.insert(
                RiskNote(
                    .approval, on: approverSubject(request.installation.thumbprint, of: request.account), from: digest,
                    value: time.unixSeconds, owner: request.account,
                    keepUntil: time.adding(seconds: settings.newPhoneSeconds)))
            return approved
        }
    }

    /// Why an account does not take this phone's word, or `nil` if it does.
    package func distrust(of approver: KeyThumbprint, by account: AccountID) async throws -> String? {
        let holds = try await enforcedWaitingHolds(of: account)
        let trust = try await phoneTrust(
            of: account, on: approver, recorded: store.everyLink(of: .account(account)),
            notes: ledger.notes(on: [.account(account)]), mayClaim: false, looksBack: !holds.isEmpty)
        guard let link = trust.link(to: approver), trust.trusts(approver) else {
            return "it is new, or its link has ended"
        }
        guard holds.doubting(approver, by: trust).isEmpty else { return "a waiting hold puts it in doubt" }
        // Earlier keys on the same phone count too, so that a fraudster cannot escape the mark with a new key.
        guard try await !isAnyMarked([.installation(approver)]),
            try await !followsMarkedKey(approver, onPhone: link.phone, among: trust)
        else { return "it is marked as fraud" }
        let hold = try await (store as? any StandingStore)?.standing(of: approver)?.current(at: now).hold
        return hold == nil ? nil : "a scan has put it on hold"
    }
}
