extension RefusalReason {
    /// `REGISTER-1`: another key is already registered under the proposed ID.
    public static let installationIDTaken: Self = Self(
        "REGISTER-1", .installationIDTaken, "the proposed ID is held under another key")
}

/// A registration that is well formed. Anyone can make one, so it proves nothing, and there is nothing to spend.
public struct CheckedRegistration: Sendable {
    /// The record to insert, in one step with checking that neither its ID nor its thumbprint is held.
    ///
    /// If the thumbprint is held, change nothing, and answer with ``result(held:reenrolledKeys:)``. If only the ID is,
    /// refuse with `installationIDTaken`.
    public let recordToInsert: InstallationRecord

    /// Checks the form of a registration.
    ///
    /// - Throws: A `Refusal` that names the member at fault.
    public init(verifying registration: Registration, keys: ProtocolKeys, at now: Timestamp) throws {
        try registration.check()
        recordToInsert = InstallationRecord(
            identity: InstallationIdentity(id: registration.proposedID, thumbprint: registration.key.thumbprint),
            platform: registration.platform, key: registration.key.coordinates,
            keyedHint: try registration.reinstallHint.map(keys.keyed), keySecurity: registration.keySecurity,
            stepUpKey: registration.stepUpKey?.record(enrolledAt: now), registeredAt: now, lastProvedAt: nil)
    }

    /// The answer once ``recordToInsert`` is stored.
    public var result: RegistrationResult {
        RegistrationResult(
            installationID: recordToInsert.identity.id, isNew: true, holdsStepUpKey: recordToInsert.stepUpKey != nil,
            stepUpKeyMatches: recordToInsert.stepUpKey.map { _ in true })
    }

    /// The answer for a key that is held already, with the step-up keys that accounts have re-enrolled on it.
    public func result(held: InstallationRecord, reenrolledKeys: [StepUpKeyRecord] = []) -> RegistrationResult {
        let stepUpKeys = ([held.stepUpKey] + reenrolledKeys).compactMap { $0?.key }
        return RegistrationResult(
            installationID: held.identity.id, isNew: false, holdsStepUpKey: !stepUpKeys.isEmpty,
            stepUpKeyMatches: recordToInsert.stepUpKey.map { stepUpKeys.contains($0.key) })
    }
}
