import NecessaryCore
import NecessaryStore

/// Lets the nonces that arrive during one commit share the next, so that durability costs no disk flush of its own
/// for each request.
final class NonceBatcher: Sendable {
    private struct Waiter {
        let nonce: SpentNonce
        let continuation: CheckedContinuation<Bool, any Error>
    }

    private struct State {
        var waiting: [Waiter] = []
        var isWriting: Bool = false
    }

    private static let largestBatch: Int = 1000

    private let database: Database
    private let state: Locked<State> = Locked(State())

    init(_ database: Database) {
        self.database = database
    }

    var waitingCount: Int { state.withLock { $0.waiting.count } }

    /// The write belongs to no caller's task, so cancelling one disturbs no other.
    func spend(_ nonce: SpentNonce) async throws -> Bool {
        try Task.checkCancellation()
        return try await withCheckedThrowingContinuation { continuation in
            let mustStart = state.withLock { state in
                state.waiting.append(Waiter(nonce: nonce, continuation: continuation))
                defer { state.isWriting = true }
                return !state.isWriting
            }
            if mustStart { Task.detached { await self.writeBatches() } }
        }
    }

    private func writeBatches() async {
        while let batch = nextBatch() {
            do {
                var inserted = try await insert(batch.map(\.nonce))
                for waiter in batch {
                    waiter.continuation.resume(returning: inserted.remove(waiter.nonce.digest) != nil)
                }
            } catch {
                // Those behind have waited out this failure already, and would only queue for the next.
                let behind = state.withLock { state in
                    defer { state.waiting = [] }
                    return state.waiting
                }
                for waiter in batch + behind { waiter.continuation.resume(throwing: error) }
            }
        }
    }

    private func nextBatch() -> [Waiter]? {
        state.withLock { state in
            let batch = Array(state.waiting.prefix(Self.largestBatch))
            state.waiting.removeFirst(batch.count)
            state.isWriting = !batch.isEmpty
            return batch.isEmpty ? nil : batch
        }
    }

    /// Returns the digests that were new. They go in sorted, so that two hosts' batches cannot deadlock.
    private func insert(_ nonces: [SpentNonce]) async throws -> Set<Bytes32> {
        let expiries = Dictionary(nonces.map { ($0.digest, $0.keepUntil) }, uniquingKeysWith: max)
        let batch = JSONValue.object(
            JSONObject(uniqueMembers: expiries.map { ($0.key.hex, .integer($0.value.unixSeconds)) }))
        let sql: SQL = """
            INSERT INTO \(table: "nonces") (digest, keep_until)
            SELECT key, CAST(value AS bigint)
            FROM \(postgres: "json_each_text(\(batch)::json)", sqlite: "json_each(\(batch))")
            WHERE true ORDER BY key\(postgres: " COLLATE \"C\"")
            ON CONFLICT DO NOTHING RETURNING digest
            """
        return Set(try await database.rows(sql) { try $0.next() })
    }
}

extension SQLStore {
    public func spend(_ nonce: SpentNonce) async throws -> Bool {
        try await nonces.spend(nonce)
    }

    public func sweepNonces(before time: Timestamp, limit: Int) async throws -> Int {
        try await database.sweep("nonces", by: "digest", where: "keep_until < \(time)", limit: limit)
    }
}
