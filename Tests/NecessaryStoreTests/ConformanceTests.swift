import NecessaryTesting
import TestSupport
import Testing

struct ConformanceTests {
    @Test(arguments: StoreKind.all) func ourStoresPassAndCanBeCheckedAgain(kind: StoreKind) async throws {
        try await kind.withStore { store in
            for _ in 0..<2 { for failure in await StoreConformance.check(store) { Issue.record("\(failure)") } }
        }
    }

    func brokenPromises(_ spoil: (inout DeviceStores) -> Void) async -> [String] {
        var stores = DeviceStores(InMemoryStore())
        spoil(&stores)
        return await StoreConformance.check(stores).map(\.promise)
    }

    @Test func aStoreThatChecksAndThenInsertsFails() async {
        #expect(await brokenPromises { $0.nonces = BrokenNonces(.checksThenInserts) }.contains("a nonce is spent once"))
    }

    @Test func aStoreThatExpiresEarlyFails() async {
        #expect(
            await brokenPromises { $0.nonces = BrokenNonces(.sweepsASecondEarly) } == [
                "nonces are swept by their expiry"
            ])
        #expect(
            await brokenPromises { $0.nonces = BrokenNonces(.hasItsOwnClock) }.contains(
                "a nonce is kept to the end of its time"))
    }

    @Test func aStoreThatLosesAnUpdateFails() async {
        #expect(await brokenPromises { $0.pins = PINsThatLoseUpdates() } == ["each version of a PIN is replaced once"])
    }
}

/// Stands for the time that a round trip takes, in which the other racers make their reads.
private func roundTrip() async throws {
    try await Task.sleep(for: .milliseconds(100))
}

private actor BrokenNonces: NonceStore {
    enum Fault { case checksThenInserts, sweepsASecondEarly, hasItsOwnClock }

    let fault: Fault
    var expiries: [Bytes32: Timestamp] = [:]

    init(_ fault: Fault) { self.fault = fault }

    func spend(_ nonce: SpentNonce) async throws -> Bool {
        if fault == .hasItsOwnClock { expiries = expiries.filter { $0.value > SystemWallClock().now } }
        guard expiries[nonce.digest] == nil else { return false }
        if fault == .checksThenInserts { try await roundTrip() }
        expiries[nonce.digest] = nonce.keepUntil
        return true
    }

    func sweepNonces(before time: Timestamp, limit: Int) -> Int {
        let swept = expiries.filter { $0.value < time.adding(seconds: fault == .sweepsASecondEarly ? 1 : 0) }.prefix(
            limit)
        for (digest, _) in swept { expiries[digest] = nil }
        return swept.count
    }
}

private struct PINsThatLoseUpdates: PINStore {
    let inner = InMemoryStore()

    func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) async throws -> Bool {
        guard let held = inner.pin(of: pin.account), held.id == pin.id, held.version == version else { return false }
        try await roundTrip()
        try inner.setPIN(pin)
        return true
    }

    func pin(of account: AccountID) -> PINRecord? { inner.pin(of: account) }
    func setPIN(_ pin: PINRecord) throws { try inner.setPIN(pin) }
    func erasePIN(of account: AccountID) { inner.erasePIN(of: account) }
    func pinCountsByKey() -> [ServerKeyID: Int] { inner.pinCountsByKey() }
}
