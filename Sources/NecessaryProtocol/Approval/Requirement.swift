/// All that a request needs beyond its proof. An empty list asks for the proof alone.
///
/// The order of the built-in requirements changes neither what passes nor what is spent.
public typealias Requirements = [Requirement]

/// One thing that a request needs beyond its proof.
///
/// ```swift
/// let payout: Requirements = [.scan, .anyOf([.stepUp(.biometric), .appPIN])]
/// let approved = try await verifier.verify(request, requiring: payout)
/// ```
public struct Requirement: Sendable {
    /// Says why something that another module knows of the caller falls short, or gives `nil`. It changes nothing.
    package typealias Condition = @Sendable (ProvedRequest, Enforcement, KnownRecords) async throws -> Refusal?

    enum Kind {
        indirect case scan(secondFactor: Requirement)
        case stepUp(StepUpFactors, StepUpKeyTraits)
        case appPIN
        case anyOf([Requirement])
        case condition(Condition)
        indirect case decision(Decider, secondFactor: Requirement)
        indirect case secondFactor(Requirement)
        case custom(@Sendable (ProvedRequest, Approvals) async throws -> Void)
        case deferred(@Sendable (ProvedRequest, Approvals) async throws -> Requirements)
    }

    let kind: Kind

    /// A report made for exactly this request, which it approves once. The report is spent last, after every other
    /// requirement holds. If the decision on it was "second factor", any step-up or the PIN will do as that.
    public static let scan: Requirement = .scan(secondFactor: anySecondFactor)

    /// A report made for exactly this request, with what it needs beside it if the decision on it was "second factor".
    public static func scan(secondFactor: Requirement) -> Requirement {
        Requirement(kind: .scan(secondFactor: secondFactor))
    }

    /// The account's PIN, entered for this request.
    public static let appPIN: Requirement = Requirement(kind: .appPIN)

    /// A signature by the key that the person must unlock.
    ///
    /// - Parameters:
    ///   - factors: What may unlock the key.
    ///   - traits: What else must be true of the key. By default nothing is.
    public static func stepUp(_ factors: StepUpFactors, only traits: StepUpKeyTraits = []) -> Requirement {
        Requirement(kind: .stepUp(factors, traits))
    }

    /// A requirement that stands as proof that the person is there. If the phone's scans of the last hour show a
    /// service that may be typing, a biometric step-up is needed beside `factor`.
    public static func secondFactor(_ factor: Requirement) -> Requirement {
        Requirement(kind: .secondFactor(factor))
    }

    /// At least one of several requirements. A block, a hold or a proof that is sent and does not hold refuses the
    /// request, even if another would do.
    public static func anyOf(_ alternatives: [Requirement]) -> Requirement {
        Requirement(kind: .anyOf(alternatives))
    }

    /// A check of your own, which throws a `Refusal` if it is not met. It sees what the requirements listed before
    /// it have established, and does not run if one of them refused.
    public static func custom(_ check: @escaping @Sendable (ProvedRequest, Approvals) async throws -> Void)
        -> Requirement
    {
        Requirement(kind: .custom(check))
    }

    /// A check of your own that ends by naming what more the request needs.
    ///
    /// Like ``custom(_:)``, it throws a `Refusal` if it is not met, sees what the requirements listed before it have
    /// established, and does not run if one of them refused.
    ///
    /// It runs before any risk decision, which must see the proofs that it names. A `DecodingError` or a `JSONError`
    /// that it throws is taken for a body that cannot be read, and answered with 400.
    public static func deferred(_ decide: @escaping @Sendable (ProvedRequest, Approvals) async throws -> Requirements)
        -> Requirement
    {
        Requirement(kind: .deferred(decide))
    }

    /// Something that another module knows of the caller.
    package static func condition(_ shortfall: @escaping Condition) -> Requirement {
        Requirement(kind: .condition(shortfall))
    }

    /// A decision that is made once all proofs are in.
    package static func decision(by decider: Decider, secondFactor: Requirement) -> Requirement {
        Requirement(kind: .decision(decider, secondFactor: secondFactor))
    }

    /// Whether a closure of the host's is anywhere in it.
    package var hasClosure: Bool {
        switch kind {
        case .custom, .deferred: true
        case .anyOf(let alternatives): alternatives.contains(where: \.hasClosure)
        case .secondFactor(let factor): factor.hasClosure
        case .scan, .stepUp, .appPIN, .condition, .decision: false
        }
    }

    /// Whether it is worth reading the installation's attestation ahead for it.
    var mayReadTrust: Bool {
        switch kind {
        case .condition, .decision: true
        case .anyOf(let alternatives): alternatives.contains(where: \.mayReadTrust)
        case .scan, .stepUp, .appPIN, .secondFactor, .custom, .deferred: false
        }
    }

    /// Any step-up, or the PIN.
    package static let anySecondFactor: Requirement = .anyOf([.stepUp(.anyFactor), .appPIN])
}

/// What may unlock the step-up key.
public struct StepUpFactors: Sendable {
    let accepted: [StepUpFactor]

    /// Only a key that a finger or a face unlocks.
    public static let biometric: Self = Self(accepted: [.biometric])
    /// Only a key that was enrolled with the phone's passcode as its factor. A biometric key does not meet this.
    public static let passcode: Self = Self(accepted: [.passcode])
    /// A key with either factor.
    public static let anyFactor: Self = Self(accepted: StepUpFactor.allCases)
}

/// What a route may ask of a step-up key, to rule out weaker ones.
public struct StepUpKeyTraits: OptionSet, Sendable {
    public let rawValue: UInt32

    public init(rawValue: UInt32) {
        self.rawValue = rawValue
    }

    /// The key is unlocked for every signature. Passcode keys on Android 9 and 10 never are.
    public static let perUse: Self = Self(rawValue: 1 << 0)
    /// The account enrolled the key with its own credentials.
    public static let reenrolled: Self = Self(rawValue: 1 << 1)
}
