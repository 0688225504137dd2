extension CheckName {
    public static let registration: Self = Self("registration")
    public static let keyChallenge: Self = Self("key_challenge")
    public static let keyProof: Self = Self("key_proof")
    public static let requestProof: Self = Self("request_proof")
    public static let requirements: Self = Self("requirements")
    public static let scanChallenge: Self = Self("scan_challenge")
    public static let report: Self = Self("report")
    public static let setPIN: Self = Self("set_pin")
    public static let provePIN: Self = Self("prove_pin")
    public static let reenrolment: Self = Self("reenrolment")
    /// Only for a limit that is observed. An enforced one refuses the check that met it.
    public static let rateLimit: Self = Self("rate_limit")
    public static let sweep: Self = Self("sweep")
}

extension DeviceVerifier {
    func event(_ check: CheckName, from address: String?, installation: InstallationID? = nil) -> CheckEvent {
        var event = CheckEvent(check, at: now, clientAddress: address)
        event.installation = installation
        return event
    }

    func event(_ check: CheckName, by caller: ProvedCaller) -> CheckEvent {
        var event = event(check, from: caller.request.clientAddress, installation: caller.installation.id)
        event.account = caller.accountSession?.account
        return event
    }

    func checking<Value>(_ event: CheckEvent, _ check: (inout CheckEvent) async throws -> Value) async throws -> Value {
        try await watch.checking(event, check)
    }

    func reporting(_ error: any Error, in event: CheckEvent) -> any Error {
        watch.reporting(error, in: event)
    }

    /// Spends something that serves once, which was found fresh at `time`.
    func spendOnce(_ value: FieldWriter, of installation: KeyThumbprint, freshAt time: Timestamp) async throws -> Bool {
        let nonce = SpentNonce(
            digest: try Bytes32(sha256Of: installation.digest.bytes + value.bytes), installation: installation,
            spentAt: time, keepUntil: time.adding(seconds: settings.nonceRetentionSeconds))
        let isFirst = try await nonces.spend(nonce)
        // While a very slow call waited, the record of an earlier use could have been swept.
        guard now.seconds(since: time) < settings.nonceRetentionSeconds - Windows.longestFreshness else {
            throw CouldNotCheck(.storeFailed, "the store took too long to spend a nonce")
        }
        if isFirst { try nonces.requireRemembers(time) }
        return isFirst
    }
}

/// Runs a step that must finish even if the caller's task is cancelled, such as giving back a claimed attempt.
package func despiteCancellation<Value: Sendable>(_ step: @escaping @Sendable () async throws -> Value) async throws
    -> Value
{
    // Begun on this thread where that is possible, which saves waking another.
    if #available(macOS 26, iOS 26, *) { return try await Task.immediate(operation: step).value }
    return try await Task(operation: step).value
}

/// Repeats a read and a conditional write while `attempt` gives `nil`. A write loses only to another that succeeded,
/// and limits keep those few.
package func retryingLostWrites<Value>(of record: String, _ attempt: () async throws -> Value?) async throws -> Value {
    for _ in 0..<100 {
        if let value = try await attempt() { return value }
    }
    throw CouldNotCheck(.storeFailed, "\(record) kept changing")
}
