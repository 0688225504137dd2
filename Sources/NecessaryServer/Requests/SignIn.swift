extension CheckName {
    /// The check of a sign-in through ``DeviceGate/signIn(_:as:check:)``.
    public static let signIn: Self = Self("sign_in")
}

/// What you found when you checked the credentials of a sign-in.
public struct CredentialCheck: Sendable {
    fileprivate enum Kind {
        case right(AccountID, RiskEvent, hasSecondFactor: Bool)
        case wrong(AccountID?)
    }

    fileprivate let kind: Kind

    /// The credentials are this account's. Set `withSecondFactor` if you have also checked a factor of your own, such
    /// as a code by e-mail, which a risk rule can ask of a phone that the account does not know.
    public static func accepted(_ account: AccountID, withSecondFactor: Bool = false) -> CredentialCheck {
        CredentialCheck(kind: .right(account, .signIn, hasSecondFactor: withSecondFactor))
    }

    /// You have just opened this account for the caller. Set `withSecondFactor` if you have also checked a factor of
    /// your own.
    public static func signedUp(_ account: AccountID, withSecondFactor: Bool = false) -> CredentialCheck {
        CredentialCheck(kind: .right(account, .signUp, hasSecondFactor: withSecondFactor))
    }

    /// The credentials are wrong. Name the account that was tried, if there is one. The phone is not told which.
    public static func wrong(for account: AccountID?) -> CredentialCheck {
        CredentialCheck(kind: .wrong(account))
    }
}

/// A sign-in that a gate let through, and has recorded. Only a gate makes one.
public struct ApprovedSignIn: Sendable {
    /// The account that signed in.
    public let account: AccountID
    /// The phone to which the session must be bound. `nil` for an app that sent no proof, which only observing lets
    /// through.
    public let installation: InstallationIdentity?
    /// The risk decision on the sign-in, or `nil` if risk is off.
    public let decisionID: DecisionID?

    /// The session for your `AccountDirectory` to keep under the token that you issue.
    public func session(id: AccountSessionID) -> AccountSession {
        AccountSession(account: account, id: id, installation: installation)
    }
}

/// Takes a sign-in from its proof to its link, around the host's check of the credentials.
struct GateSignIn: Sendable {
    let verifier: DeviceVerifier
    let risk: GateRisk?
    let mode: GateMode
    let requiresBoundSessions: Bool
    let freezes: any FreezeStore

    /// Proves who signs in, or returns `nil` for an older app. A request with any part of a proof is checked in full,
    /// so a broken proof never opens a session.
    func caller(of request: DeviceRequest) async throws -> ProvedCaller? {
        let parts = ["X-Access-Proof", "X-Access-Signature"].flatMap(request.values(ofHeader:))
        if parts.isEmpty, mode == .observing, !requiresBoundSessions { return nil }
        return try await verifier.proveCaller(request, under: .installationSession)
    }

    func start(of request: DeviceRequest, by caller: ProvedCaller?) -> CheckEvent {
        var event = CheckEvent(.signIn, at: verifier.settings.clock.now, clientAddress: request.clientAddress)
        event.installation = caller?.installation.id
        return event
    }

    func finish(_ check: CredentialCheck, of request: DeviceRequest, by caller: ProvedCaller?, from start: CheckEvent)
        async throws -> ApprovedSignIn
    {
        let address = request.clientAddress
        return try await verifier.watch.checking(start) { event in
            switch check.kind {
            case .wrong(let named):
                // A host may name the account by what a stranger typed.
                let account = named?.isStorable == true ? named : nil
                event.account = account
                try await risk?.recordFailure(.wrongPassword, by: RiskContext(account, by: caller, from: address))
                throw Refusal(.signInRefused)
            case .right(let account, let action, let hasSecondFactor):
                try account.requireStorable()
                event.account = account
                try await requireNoFreeze(since: freezes.freeze(of: account))
                event.decisionID = try await admit(
                    account, as: action, by: caller, from: address, hasSecondFactor: hasSecondFactor)
                if caller == nil {
                    event.outcome = .refused(Refusal(.proofMissing))
                    event.isEnforced = false
                }
                return ApprovedSignIn(
                    account: account, installation: caller?.installation, decisionID: event.decisionID)
            }
        }
    }

    /// Asks the rules, and links the account to the phone. A sign-in that is refused makes no link, so that it neither
    /// starts a waiting period nor becomes the first phone.
    private func admit(
        _ account: AccountID, as action: RiskEvent, by caller: ProvedCaller?, from address: String?,
        hasSecondFactor: Bool
    ) async throws -> DecisionID? {
        guard let risk else {
            if let caller { try await verifier.link(account, to: caller) }
            return nil
        }
        return try await risk.signingIn(
            action, account, by: caller, from: address, hasSecondFactor: hasSecondFactor, in: mode
        ) { decision in
            if let caller { try await verifier.link(account, to: caller) }
            try await risk.engine.record(action, by: RiskContext(account, by: caller, from: address))
            return decision.id
        }
    }
}

extension GateRisk {
    /// Decides on a sign-in whose credentials hold, and runs `open` unless that refuses it.
    func signingIn<Value>(
        _ action: RiskEvent, _ account: AccountID, by caller: ProvedCaller?, from address: String?,
        hasSecondFactor: Bool, in mode: GateMode, open: (Decision) async throws -> Value
    ) async throws -> Value {
        let context = RiskContext(account, by: caller, from: address)
        do {
            return try await guarding(
                action, by: context, hasSecondFactor: hasSecondFactor,
                enforcing: mode.enforcement(needsScan: false), act: open)
        } catch let refusal as Refusal where refusal.decisionID != nil {
            // The refusal stands even if it cannot be recorded.
            try? await recordFailure(RiskEvent(.refusedSignIn), by: context)
            throw refusal
        }
    }
}

extension RiskContext {
    fileprivate init(_ account: AccountID?, by caller: ProvedCaller?, from address: String?) {
        self = caller.map { RiskContext($0, account: account) } ?? RiskContext(account: account, clientAddress: address)
    }
}
