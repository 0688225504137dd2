#if Postgres
    import Dispatch
    import NecessaryCore
    import NecessarySQL

    /// One place in the pool. It serves through one server process at a time, and sees each out before the next.
    final class PostgresSlot {
        private static let shortestPause: Duration = .milliseconds(50)
        private static let longestPause: Duration = .seconds(1)

        private let url: ConnectionURL
        private let settings: PostgresStoreDriver.Settings
        private var session: PostgresSession?
        /// Whether the latest call sent anything. It did not if it ran out of time while a connection was being opened,
        /// and that connection is then still sound.
        private var hasSent: Bool = false
        /// The server process of an earlier connection, which was closed while that may still have been at work.
        private var orphan: ServerProcess?
        private var lastPause: (length: Duration, isRecentUntil: Deadline)?

        init(url: ConnectionURL, settings: PostgresStoreDriver.Settings) {
            self.url = url
            self.settings = settings
        }

        func run(deadline: Deadline, _ work: (PostgresSession) throws -> [[StoreValue]]) throws -> [[StoreValue]] {
            hasSent = false
            if session?.connection.isUsable == false { session = nil }
            let session = try session ?? open()
            self.session = session
            try deadline.check()
            hasSent = true
            return try work(session)
        }

        /// Closes the connection after a failure, and rests if the server seems unwell. Returns what is known of that.
        func recover(from error: any Error) -> String? {
            let failure = error as? CouldNotCheck
            guard session != nil else {
                pause()
                return failure?.isTimeout == false ? failure?.detail : nil
            }
            guard hasSent else { return nil }
            let lacksReplica = close()
            if failure?.isTimeout == true { pause() }
            return lacksReplica ? "commits are waiting for a synchronous replica" : nil
        }

        /// Opens a session. Opening has time of its own, so that a slow one still serves the next call.
        private func open() throws -> PostgresSession {
            let session = try PostgresSession(url: url, settings: settings)
            if let process = orphan.take(), try session.fails(toEnd: process) {
                orphan = process
                throw CouldNotCheck(.storeFailed, "PostgreSQL: process \(process.id) was cancelled, and does not end")
            }
            return session
        }

        /// Closes the connection. Returns whether it had been waiting for a replica.
        private func close() -> Bool {
            guard let session = session.take() else { return false }
            if !session.connection.cancel() { orphan = session.process }
            return session.connection.lacksReplica
        }

        private func pause() {
            let earlier = lastPause.flatMap { $0.isRecentUntil.hasPassed ? nil : $0.length }
            let length = min(earlier.map { $0 * 2 } ?? Self.shortestPause, Self.longestPause, settings.timeout / 2)
            lastPause = (length, Deadline(after: .seconds(10)))
            block(for: length)
        }
    }

    /// Blocks the thread, which must be one of the pool's own.
    func block(for length: Duration) {
        _ = DispatchSemaphore(value: 0).wait(timeout: .now() + .milliseconds(Int(length / .milliseconds(1))))
    }
#endif
