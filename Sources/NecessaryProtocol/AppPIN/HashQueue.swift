import Dispatch

/// Runs slow hashes away from the cooperative pool, a few at a time, with a bound on how many may wait.
final class HashQueue: Sendable {
    private let places: Int
    private let placesTaken: Locked<Int> = Locked(0)
    private let lanes: [DispatchQueue]
    /// The hashes that are running or waiting in each lane.
    private let loads: Locked<[Int]>

    init(threads: Int, places: Int) {
        self.places = places
        lanes = (0..<threads).map { DispatchQueue(label: "necessary.pin-hash.\($0)") }
        loads = Locked(Array(repeating: 0, count: threads))
    }

    /// Holds a place for as long as `body` runs. ``run(_:)`` is called only from there.
    func withPlace<Value>(_ body: () async throws -> Value) async throws -> Value {
        try placesTaken.withLock { taken in
            guard taken < places else { throw CouldNotCheck(.pinHashUnavailable, "the hash queue is full") }
            taken += 1
        }
        defer { placesTaken.withLock { $0 -= 1 } }
        return try await body()
    }

    /// Runs a hash on the least busy lane. Cancellation does not stop it.
    func run<Value: Sendable>(_ hash: @escaping @Sendable () throws -> Value) async throws -> Value {
        let lane = loads.withLock { loads in
            let lane = loads.indices.min { loads[$0] < loads[$1] } ?? 0
            loads[lane] += 1
            return lane
        }
        defer { loads.withLock { $0[lane] -= 1 } }
        let result = await withCheckedContinuation { continuation in
            lanes[lane].async { continuation.resume(returning: Result(catching: hash)) }
        }
        return try result.mapError { error in
            if let own = error as? CouldNotCheck { return CouldNotCheck(.pinHashUnavailable, own.detail) }
            return CouldNotCheck(.pinHashUnavailable, "the hasher failed", underlyingError: error)
        }.get()
    }
}

extension CouldNotCheck.Cause {
    /// The hash queue was full, the hasher failed, or a check outlasted its lease.
    public static let pinHashUnavailable: Self = Self("pin_hash_unavailable", code: .pinUnavailable)
    /// The PIN is stored under a key that the keyring no longer holds. Waiting will not help, and a new PIN will.
    public static let pinKeyMissing: Self = Self(
        "key_missing",
        code: RefusalCode("pin_unavailable", status: 503, next: .setPIN, message: "The PIN must be set again."))
}
