import Dispatch

/// All that a verifier asks of its host, answered as the step that is running says.
final class VectorHost: AccountDirectory, RandomSource, PINHasher {
    /// What belongs to one request.
    struct Script: Sendable {
        var fresh: [Bytes32] = []
        var decision: ScanDecision?
        var comparisonFails: Bool = false
        var interruption: (point: String, run: @Sendable () async -> Void)?
    }

    let script: Locked<Script> = Locked(Script())
    let sessions: Locked<[String: AccountSession]> = Locked([:])
    private let password: String

    init(password: String) {
        self.password = password
    }

    func reach(_ point: String) async {
        await interruption(at: point)?()
    }

    func session(forBearerToken token: String) -> AccountSession? {
        sessions.withLock { $0[token] }
    }

    func reauthenticates(_ session: AccountSession, with credentials: Reauthentication) -> Bool {
        credentials.password?.hasSameBytes(as: password) == true
    }

    func bytes32() throws -> Bytes32 {
        let scripted = script.withLock { $0.fresh.isEmpty ? nil : $0.fresh.removeFirst() }
        return try scripted ?? SecureRandomSource().bytes32()
    }

    func hash(_ secret: Bytes32) throws -> String {
        // A verifier that starts hashes zeros, which is no step of a vector.
        if secret != .zero { reachOnHashThread("rekey_pin") }
        return try InsecureFastPINHasher().hash(secret)
    }

    func matches(_ secret: Bytes32, hash: String) throws -> Bool {
        reachOnHashThread("compare_pin")
        guard !script.withLock({ $0.comparisonFails }) else { throw VectorError("the vector fails the comparison") }
        return try InsecureFastPINHasher().matches(secret, hash: hash)
    }

    /// Runs the interruption at this point and blocks until it ends, which a hash thread may do.
    private func reachOnHashThread(_ point: String) {
        guard let run = interruption(at: point) else { return }
        let done = DispatchSemaphore(value: 0)
        Task {
            await run()
            done.signal()
        }
        done.wait()
    }

    private func interruption(at point: String) -> (@Sendable () async -> Void)? {
        script.withLock { $0.interruption?.point == point ? $0.interruption.take()?.run : nil }
    }
}
