import Foundation
import NecessaryProtocol

/// The real PIN hasher, behind a gate at which a test can hold comparisons.
final class PINGate: PINHasher, @unchecked Sendable {
    private struct FailedOnPurpose: Error {}

    private let hasher: ScryptPINHasher = ScryptPINHasher()
    private let condition: NSCondition = NSCondition()
    private var isHolding: Bool = false
    private var lastReleaseFailed: Bool = false
    private var held: Int = 0

    var waiting: Int { condition.withLock { held } }

    func hold() {
        condition.withLock { isHolding = true }
    }

    func release(failing: Bool) {
        condition.withLock {
            isHolding = false
            lastReleaseFailed = failing
            condition.broadcast()
        }
    }

    func hash(_ secret: Bytes32) throws -> String {
        try hasher.hash(secret)
    }

    func matches(_ secret: Bytes32, hash: String) throws -> Bool {
        try condition.withLock {
            guard isHolding else { return }
            held += 1
            while isHolding { condition.wait() }
            held -= 1
            if lastReleaseFailed { throw FailedOnPurpose() }
        }
        return try hasher.matches(secret, hash: hash)
    }
}
