import Foundation
import NecessaryTesting

/// A cheap hasher that counts its comparisons, and can hold them or fail them.
final class GatedHasher: PINHasher, @unchecked Sendable {
    struct Broken: Error {}

    private let condition = NSCondition()
    private var isHeld = false
    private var fails = false
    private var started = 0

    var comparisons: Int { condition.withLock { started } }

    func hold() { condition.withLock { isHeld = true } }

    func release(failing: Bool = false) {
        condition.withLock {
            isHeld = false
            fails = failing
            condition.broadcast()
        }
    }

    func waitForComparisons(_ count: Int) async throws {
        while comparisons < count { try await Task.sleep(for: .milliseconds(1)) }
    }

    func hash(_ secret: Bytes32) throws -> String { try InsecureFastPINHasher().hash(secret) }

    func matches(_ secret: Bytes32, hash: String) throws -> Bool {
        try condition.withLock {
            started += 1
            while isHeld { condition.wait() }
            if fails { throw Broken() }
        }
        return try InsecureFastPINHasher().matches(secret, hash: hash)
    }
}
