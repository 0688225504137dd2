// These are the promises of the stores that keep something from being done too often.
extension StorePromise {
    static func nonces(_ store: any NonceStore) -> [StorePromise] {
        [
            Self("a nonce is spent once") {
                try await requireWinners(1, of: { try SampleRecords().nonce() }) { nonce, _ in
                    try await store.spend(nonce)
                }
            },
            Self("nonces that come together each have one winner") {
                try await requireWinners(8, of: { try (0..<8).map { _ in try SampleRecords().nonce() } }) {
                    nonces, racer in
                    try await store.spend(nonces[racer % 8])
                }
            },
            Self("a nonce is kept to the end of its time") {
                var nonce = try SampleRecords().nonce()
                var other = try SampleRecords().nonce()
                _ = try await store.spend(nonce)
                nonce.spentAt = nonce.keepUntil
                other.spentAt = nonce.keepUntil
                try require(
                    await [store.spend(other), store.spend(nonce)], [true, false], "a new nonce, then the old one")
            },
            Self("nonces are swept by their expiry") {
                try await requireSweeping(
                    add: { keepUntil in
                        var nonce = try SampleRecords().nonce()
                        nonce.spentAt = keepUntil.adding(seconds: -600)
                        nonce.keepUntil = keepUntil
                        _ = try await store.spend(nonce)
                    }, sweep: store.sweepNonces)
            },
        ]
    }

    static func pins(_ store: any PINStore) -> [StorePromise] {
        @Sendable func stored() async throws -> PINRecord {
            let pin = try SampleRecords().pin()
            try await store.setPIN(pin)
            return pin
        }

        return [
            Self("a PIN is kept whole, counted and erased") {
                let pin = try await stored()
                try require(await store.pin(of: pin.account), pin, "the read")
                try require(await store.pinCountsByKey()[pin.verifier.keyID], 1, "the count of its key")
                try await store.erasePIN(of: pin.account)
                try require(await store.replacePIN(pin, ifAtVersion: pin.version), false, "a write after erasure")
                try require(await store.pin(of: pin.account), nil, "a read after erasure")
            },
            Self("a new PIN ends writes to the old one") {
                let old = try await stored()
                var new = try SampleRecords().pin()
                new.account = old.account
                new.wrongTries = 0
                new.isLocked = false
                new.claims = []
                try await store.setPIN(new)
                try require(await store.replacePIN(old, ifAtVersion: new.version), false, "a write to the old PIN")
                try require(await store.pin(of: old.account), new, "the read")
            },
            Self("each version of a PIN is replaced once") {
                try await requireWinners(1, of: stored) { pin, racer in
                    var next = pin
                    next.version = pin.version + 1
                    next.wrongTries = racer
                    guard try await store.replacePIN(next, ifAtVersion: pin.version) else { return false }
                    try require(await store.pin(of: pin.account), next, "the winner's read")
                    return true
                }
            },
        ]
    }

    static func counters(_ store: any CounterStore) -> [StorePromise] {
        let time = SampleRecords.time
        return [
            Self("a counter stops at its ceiling") {
                try await requireWinners(5, of: { try SampleRecords().counter() }) { counter, _ in
                    try await store.raise(counter, ifBelow: 5, at: time)
                }
            },
            Self("a counter loses no step") {
                let counter = try SampleRecords().counter()
                try await requireWinners(32, of: { counter }) { counter, racer in
                    let isRaised = try await store.raise(counter, ifBelow: 999, at: time)
                    if racer.isMultiple(of: 2) { try await store.lower(counter) }
                    return isRaised
                }
                try require(await store.count(counter), 64, "the count")
            },
            Self("a counter is its limit, subject and window together, and never below 0") {
                let counter = try SampleRecords().counter()
                _ = try await store.raise(counter, ifBelow: 1, at: time)
                var others = [counter, counter, counter]
                others[0].limit = "other"
                others[1].subject = .zero
                others[2].windowEnd = time.adding(seconds: 120)
                for other in others { try require(await store.count(other), 0, "another counter") }
                for _ in 0..<2 { try await store.lower(counter) }
                try require(await store.count(counter), 0, "lowering twice")
            },
            Self("counters are swept by their window") {
                try await requireSweeping(
                    add: { windowEnd in
                        var counter = try SampleRecords().counter()
                        counter.windowEnd = windowEnd
                        _ = try await store.raise(counter, ifBelow: 1, at: windowEnd.adding(seconds: -60))
                    }, sweep: store.sweepCounters)
            },
        ]
    }
}
