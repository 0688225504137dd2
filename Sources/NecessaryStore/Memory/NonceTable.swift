import NecessaryCore

/// Millions of nonces in little memory, in many small parts so that no step has to move them all.
struct NonceTable {
    /// 96 bits of a digest, under this process's secret hash seed. A collision would refuse a good request, and never
    /// pass a replay.
    private struct Fingerprint: Hashable {
        private let first: UInt32
        private let second: UInt32
        private let third: UInt32

        init(_ digest: Bytes32) {
            var hasher = Hasher()
            hasher.combine(digest)
            func word(_ number: UInt8) -> UInt32 {
                var hasher = hasher
                hasher.combine(number)
                return UInt32(truncatingIfNeeded: hasher.finalize())
            }
            first = word(0)
            second = word(1)
            third = word(2)
        }

        var shard: Int { Int(first % UInt32(NonceTable.shardCount)) }
    }

    private final class Owner {
        let installation: KeyThumbprint
        var count: Int = 0

        init(_ installation: KeyThumbprint) {
            self.installation = installation
        }
    }

    private struct Batch {
        let keepUntil: Timestamp
        var entries: [(fingerprint: Fingerprint, owner: Owner)] = []
    }

    private static var shardCount: Int { 1024 }
    private static var largestBatch: Int { 1000 }

    private let capacity: Int
    /// The most nonces of one installation.
    private let share: Int
    private var count: Int = 0
    private var shards: [Set<Fingerprint>] = Array(repeating: [], count: shardCount)
    /// The nonces by their expiry, the earliest first. No batch is empty.
    private var batches: [Batch] = []
    private var owners: [KeyThumbprint: Owner] = [:]

    init(capacity: Int, share: Int) {
        self.capacity = capacity
        self.share = share
    }

    mutating func spend(_ nonce: SpentNonce) throws -> Bool {
        let fingerprint = Fingerprint(nonce.digest)
        guard !shards[fingerprint.shard].contains(fingerprint) else { return false }
        // Dropping more than is added keeps the table small even if nobody sweeps it.
        _ = sweep(before: nonce.spentAt, limit: 2)
        let owner = owners[nonce.installation] ?? Owner(nonce.installation)
        while count >= capacity || owner.count >= share {
            guard sweep(before: nonce.spentAt, limit: 1) == 1 else {
                throw CouldNotCheck(fullTable: count < capacity ? "nonces of this installation" : "nonces")
            }
        }

        if owner.count == 0 { owners[nonce.installation] = owner }
        owner.count += 1
        count += 1
        shards[fingerprint.shard].insert(fingerprint)
        batches[batchWithRoom(until: nonce.keepUntil)].entries.append((fingerprint, owner))
        return true
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        var removed = 0
        while removed < limit, !batches.isEmpty, batches[0].keepUntil < time {
            let (fingerprint, owner) = batches[0].entries.removeLast()
            if batches[0].entries.isEmpty { batches.removeFirst() }
            shards[fingerprint.shard].remove(fingerprint)
            owner.count -= 1
            if owner.count == 0 { owners[owner.installation] = nil }
            removed += 1
        }
        count -= removed
        return removed
    }

    private mutating func batchWithRoom(until time: Timestamp) -> Int {
        let index = batches.lastIndex { $0.keepUntil <= time } ?? -1
        if index >= 0, batches[index].keepUntil == time, batches[index].entries.count < Self.largestBatch {
            return index
        }
        batches.insert(Batch(keepUntil: time), at: index + 1)
        return index + 1
    }
}
