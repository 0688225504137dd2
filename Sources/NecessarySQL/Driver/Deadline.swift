import NecessaryCore

/// The moment by which a call to the database must have ended.
package struct Deadline: Sendable {
    private let end: ContinuousClock.Instant

    package init(after timeout: Duration) {
        end = .now + timeout
    }

    /// The milliseconds until the deadline, rounded up, and 0 once it has passed.
    package var millisecondsLeft: Int32 {
        let milliseconds = ContinuousClock.now.duration(to: end) / .milliseconds(1)
        return Int32(min(max(milliseconds.rounded(.up), 0), 1e9))
    }

    package var hasPassed: Bool { millisecondsLeft == 0 }

    package func check() throws {
        guard !hasPassed else { throw CouldNotCheck.timeout() }
    }
}

extension CouldNotCheck {
    private static let timeoutDetail: String = "the database did not answer in time"

    package static func timeout(because cause: String? = nil) -> CouldNotCheck {
        CouldNotCheck(.storeFailed, timeoutDetail + (cause.map { " (\($0))" } ?? ""))
    }

    package var isTimeout: Bool { detail.hasPrefix(Self.timeoutDetail) }
}
