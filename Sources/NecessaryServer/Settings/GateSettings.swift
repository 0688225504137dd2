#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Whether a gate acts on what it finds.
public enum GateMode: Sendable {
    /// What fails is refused.
    case enforcing
    /// What fails is let through and told to the observer, and leaves no hold and no count. **That includes a missing
    /// scan, step-up or PIN.** A bound session still needs its request proof, and what an operator has stopped stays
    /// so.
    case observing
}

/// What a host may change in a ``DeviceGate``. A module is off until it is named.
public struct GateSettings: Sendable {
    /// The mode of every route, rule and finding for which you name no other. The default is to enforce.
    public var mode: GateMode = .enforcing
    /// Whether sign-ins without a proof, and sessions that name no installation, are refused even while observing.
    ///
    /// It is false by default. Set it once no customer has an app from before the SDK, since until then a thief can
    /// pose as one.
    public var requiresBoundSessions: Bool = false

    /// What scans ask for, and how they are judged. The default is the standard policy with no releases.
    public var scans: ScanModule = .standard()
    /// The module that gets Apple's and Google's word on an installation. `nil` leaves it off.
    public var attestation: AttestationModule?
    /// The module of fraud rules over the history of accounts, phones and addresses. `nil` leaves it off.
    public var risk: RiskModule?
    /// The module for signing in to the app through your web site. `nil` leaves it off.
    public var browserSignIn: BrowserSignInModule?
    /// The settings for confirming on the phone what began in a browser or a call centre. `nil` leaves that off.
    public var confirmations: ConfirmationSettings?
    /// The settings for receiving the events of phones that locked themselves. `nil` leaves that off.
    public var lockoutAudit: LockoutAuditSettings?

    /// The hook that hears of operators' calls, and how long their records are kept.
    public var operators: OperatorSettings = OperatorSettings()
    /// The verifier's settings: the path prefix, the PIN, rate limits and retention. Its clock, observer and random
    /// source are the gate's.
    public var verifier: VerifierSettings = VerifierSettings()
    /// The decoder for the bodies of your own routes.
    public var decoder: JSONDecoder = JSONDecoder()
    /// Where every module gets the time.
    public var clock: any WallClock = SystemWallClock()
    /// Where the modules get their nonces and IDs.
    public var random: any RandomSource = SecureRandomSource()

    /// Makes the default settings: enforcing, with the standard scan policy and no other module.
    public init() {}
}

/// The settings of an engine, in which the gate puts its own clock and observer.
protocol EngineSettings {
    var clock: any WallClock { get set }
    var observer: CheckObserver? { get set }
}

extension VerifierSettings: EngineSettings {}
extension AdmissionSettings: EngineSettings {}
extension RiskSettings: EngineSettings {}
extension HandoffSettings: EngineSettings {}
extension LockoutAuditSettings: EngineSettings {}
