import Foundation

/// Hangs up on clients that take too long to send a request.
///
/// libmicrohttpd's own limit starts again at every byte, and it reports none of a head or of a chunk's framing while
/// they trickle in.
final class ConnectionDeadlines: @unchecked Sendable {
    private struct Watched {
        let socket: Int32
        /// When the client must have finished sending, or `nil` while the client is the one who waits.
        var deadline: ContinuousClock.Instant?
    }

    private static let checkInterval: Duration = .milliseconds(250)

    private let timeLimit: Duration
    private let lock: NSLock = NSLock()
    private var connections: [OpaquePointer: Watched] = [:]

    init(timeLimit: Duration) {
        self.timeLimit = timeLimit
    }

    func watch(_ connection: OpaquePointer, socket: Int32) {
        lock.withLock { connections[connection] = Watched(socket: socket, deadline: .now + timeLimit) }
    }

    func restart(for connection: OpaquePointer) {
        lock.withLock { connections[connection]?.deadline = .now + timeLimit }
    }

    func lift(for connection: OpaquePointer) {
        lock.withLock { connections[connection]?.deadline = nil }
    }

    /// Stops watching a connection. This must be called before the socket is closed, which is when libmicrohttpd
    /// reports a connection's end.
    func forget(_ connection: OpaquePointer) {
        lock.withLock { connections[connection] = nil }
    }

    /// Hangs up on each client that misses its deadline, until the task is cancelled.
    func enforce() async {
        while (try? await Task.sleep(for: Self.checkInterval)) != nil {
            hangUpOnLateClients()
        }
    }

    /// Shuts down the socket of each late client. libmicrohttpd sees the end of each stream, and closes the socket
    /// itself.
    private func hangUpOnLateClients() {
        // The lock holds up `forget`, so no descriptor here can have been closed and reused.
        lock.withLock {
            let now = ContinuousClock.now
            for watched in connections.values {
                guard let deadline = watched.deadline, deadline <= now else { continue }
                shutdown(watched.socket, Int32(SHUT_RDWR))
            }
        }
    }
}
