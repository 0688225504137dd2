extension CheckName {
    /// A browser's request to authorise an app. Its event's `decision` is `sign_in`, `confirm`, `allowed` or
    /// `declined`.
    public static let handoffAuthorization: Self = Self("handoff_authorization")
    /// An app's exchange of its code for a session.
    public static let handoffExchange: Self = .linkedSignIn
    /// The check of an app's session.
    public static let handoffSession: Self = Self("handoff_session")
    /// An app's ending of its own session.
    public static let handoffSignOut: Self = Self("handoff_sign_out")
    /// The host's revocation of sessions and codes.
    public static let handoffRevocation: Self = Self("handoff_revocation")
    /// A request for Apple's or Android's association file.
    public static let associationFile: Self = Self("association_file")
}

/// Hands an account that is signed in on the web over to the host's own app. Make one and share it.
///
/// Every method that checks something throws a `CheckError` or `CancellationError`, and nothing else.
///
/// ```swift
/// func start(_ site: HandoffSite) throws -> (AppHandoff, DeviceVerifier) {
///     let handoff = try AppHandoff(keys: keyring, store: store, accounts: people, site: site)
///     let verifier = try DeviceVerifier(
///         keys: keyring, store: store, accounts: handoff.directory(beside: accounts), scans: policy)
///     return (handoff, verifier)
/// }
/// ```
public final class AppHandoff: Sendable {
    let store: any HandoffStore
    let settings: HandoffSettings
    let confirmations: TokenSealer
    let limiter: RateLimiter
    let watch: CheckWatch
    package let upkeep: Upkeep
    private let accounts: Redacted<any HandoffAccounts>
    private let currentSite: Locked<HandoffSite>

    /// Makes the server's half of the sign-in. Keep its ``run()`` going.
    ///
    /// A `site` that is not ready is no error: sign-in is then off.
    ///
    /// - Throws: `ConfigurationError` for a setting that would be unsafe or could not work.
    public init(
        keys: Keyring, store: any HandoffStore, accounts: any HandoffAccounts, site: HandoffSite,
        settings: HandoffSettings = HandoffSettings()
    ) throws {
        try settings.validate()
        guard settings.idleSeconds == nil || store is any HandoffActivityStore else {
            throw ConfigurationError("idleSeconds needs a store that is a HandoffActivityStore")
        }
        self.store = store
        self.accounts = Redacted(accounts)
        self.settings = settings
        currentSite = Locked(site)
        confirmations = try TokenSealer(keys, purpose: "handoff-confirmation")
        watch = CheckWatch(settings.observer)
        limiter = try RateLimiter(keys: keys, store: store, clock: settings.clock, watch: watch)
        upkeep = Upkeep(
            [store.sweepHandoffs, store.sweepHandoffAudit, store.sweepCounters], clock: settings.clock, watch: watch)
    }

    /// The site as it stands in this process.
    public var site: HandoffSite { currentSite.withLock { $0 } }

    /// Replaces the site at once, in this process alone. Open sessions go on until you ``revoke(_:)`` them.
    public func replaceSite(with site: HandoffSite) {
        currentSite.withLock { $0 = site }
    }

    /// Answers the app's calls, the association files and the completion page, refusals included.
    ///
    /// It returns `nil` for any other request, and for the authorisation path, which is for ``authorize(_:in:)``.
    ///
    /// ```swift
    /// if let answer = await handoff.answer(request, provedBy: verifier) { return answer }
    /// ```
    ///
    /// - Parameters:
    ///   - request: The request, with its whole body.
    ///   - verifier: Checks request proofs. Without one, a request that has or needs a proof could not be checked.
    public func answer(_ request: DeviceRequest, provedBy verifier: DeviceVerifier?) async -> DeviceAnswer? {
        await routes(provedBy: verifier).answer(request)
    }

    package func routes(provedBy verifier: DeviceVerifier?) -> [DeviceRoute] {
        let names = settings.names
        let files = PhonePlatform.allCases.map { platform in
            DeviceRoute("GET", platform.associationPath) { [self] request in
                let file = try await checking(.associationFile, request) { _ in try associationFile(for: platform) }
                return DeviceAnswer(status: 200, headers: DeviceAnswer(json: [:]).headers, body: file)
            }
        }
        return (settings.servesAssociationFiles ? files : []) + [
            DeviceRoute("GET", names.configurationPath) { [self] _ in DeviceAnswer(json: configuration) },
            DeviceRoute("GET", names.callbackPath) { [self] request in
                completionPage(query: request.target.cut(at: "?").tail ?? "")
            },
            DeviceRoute("POST", names.exchangePath) { [self] request in
                DeviceAnswer(json: try await exchange(request, provedBy: verifier))
            },
            DeviceRoute("GET", names.sessionPath) { [self] request in
                DeviceAnswer(json: try await signedInApp(of: request, provedBy: verifier).json)
            },
            DeviceRoute("DELETE", names.sessionPath) { [self] request in
                try await signOut(request, provedBy: verifier)
                return DeviceAnswer(json: ["revoked": true])
            },
        ]
    }

    /// Sweeps once a minute until the task is cancelled.
    public func run() async {
        await upkeep.run()
    }

    /// Removes what has expired, and returns how many records that was.
    @discardableResult
    public func sweep() async throws -> Int {
        try await upkeep.sweep()
    }

    var now: Timestamp { settings.clock.now }

    func checking<Value>(
        _ check: CheckName, _ request: DeviceRequest?, _ body: (inout CheckEvent) async throws -> Value
    ) async throws -> Value {
        try await watch.checking(CheckEvent(check, at: now, clientAddress: request?.clientAddress), body)
    }

    /// Asks the host for an active account's summary. Even a `Refusal` of the host's is a failure here, since it would
    /// tell one turned-down exchange from another.
    func summary(of account: AccountID, else reason: RefusalReason, checkingFreeze: Bool = true) async throws
        -> JSONObject
    {
        if checkingFreeze, try await (store as? any FreezeStore)?.freeze(of: account) != nil {
            throw Refusal(reason, "it is frozen")
        }
        let state: HandoffAccountState
        do {
            state = try await accounts.value.state(of: account)
        } catch let refusal as Refusal {
            throw CouldNotCheck(.misuse, "return the account's state in place of a refusal", underlyingError: refusal)
        }
        return try state.requireActive(else: reason)
    }

    func requireMinimum(_ version: String, on platform: PhonePlatform, else reason: RefusalReason) throws(Refusal) {
        guard let minimum = settings.minimumAppVersions[platform] else { return }
        guard ClientVersion(version)?.isEarlier(than: minimum) == false else {
            throw Refusal(reason, "it is \(version), and the minimum is \(minimum)")
        }
    }
}
