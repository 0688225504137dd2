import NecessaryCore

extension InMemoryStore {
    public func pin(of account: AccountID) -> PINRecord? {
        pins.withLock { $0[account] }
    }

    public func setPIN(_ pin: PINRecord) throws {
        try pins.withLock { pins in
            guard pins.count < capacity.pins || pins[pin.account] != nil else { throw CouldNotCheck(fullTable: "PINs") }
            pins[pin.account] = pin
        }
    }

    public func replacePIN(_ pin: PINRecord, ifAtVersion version: Int64) -> Bool {
        pins.withLock { pins in
            guard let held = pins[pin.account], held.id == pin.id, held.version == version else { return false }
            pins[pin.account] = pin
            return true
        }
    }

    public func erasePIN(of account: AccountID) {
        pins.withLock { $0[account] = nil }
    }

    public func pinCountsByKey() -> [ServerKeyID: Int] {
        pins.withLock { $0 }.values.reduce(into: [:]) { $0[$1.verifier.keyID, default: 0] += 1 }
    }
}
