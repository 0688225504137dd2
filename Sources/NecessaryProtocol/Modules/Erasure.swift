/// Erases a person or a phone from the records of every module. Each step can be repeated, so after a fault the whole
/// is simply run again.
struct Erasure: Sendable {
    let stores: DeviceStores
    let phones: AccountPhones
    let clock: any WallClock

    func erase(_ account: AccountID) async throws {
        try await stores.pins.erasePIN(of: account)
        try await stores.scans.eraseScans(of: account)
        try await stores.installations.eraseLinks(of: account)
        for store in stores.others { try await store.eraseRecords(of: account) }
    }

    /// Erases an installation. Its nonces stay, so that nothing can be replayed. So do a switch-off and a fraud mark,
    /// so that neither can be shed.
    func erase(_ installation: InstallationIdentity) async throws {
        let key = installation.thumbprint
        let record = try await stores.installations.installation(withThumbprint: key)
        // Trust is ended first, while the links still say which accounts had it.
        for account in try await phones.accounts(on: installation) {
            try await phones.endLink(of: account, to: key, at: clock.now)
            for store in stores.others(as: (any HandoffRecordStore).self) {
                try await store.revokeSessions(of: account, on: key, at: clock.now)
            }
        }
        // The record goes before the rest, so that no new request can add to it.
        try await stores.installations.erase(installation)
        try await stores.scans.eraseScans(of: key)
        try await stores.standings.eraseStanding(of: key)
        for store in stores.others(as: (any AttestationStore).self) { try await store.eraseAttestation(of: key) }
        for store in stores.others(as: (any LockoutAuditStore).self) { try await store.eraseAuditEvents(provedBy: key) }
        for store in stores.others(as: (any RefusalStore).self) { try await store.eraseRefusals(of: installation.id) }
        for store in stores.others(as: (any RiskHistoryErasing).self) {
            let placeholder = try KeyThumbprint.placeholder(random: SecureRandomSource())
            try await store.eraseRiskHistory(of: key, onPhone: record?.keyedHint, leaving: placeholder)
        }
    }
}

extension DeviceStores {
    /// Those of ``others`` that keep one module's records.
    func others<Store>(as _: Store.Type) -> [Store] {
        others.compactMap { $0 as? Store }
    }
}

extension AttestationStore {
    /// Removes an installation's trust, and the App Attest key that vouched for it.
    fileprivate func eraseAttestation(of installation: KeyThumbprint) async throws {
        if let keys = self as? any AppAttestKeyErasing, let id = try await trust(of: installation)?.appAttestKeyID {
            try await keys.eraseAppAttestKey(id)
        }
        try await eraseTrust(of: installation)
    }
}

extension HandoffRecordStore {
    fileprivate func revokeSessions(of account: AccountID, on key: KeyThumbprint, at time: Timestamp) async throws {
        for handoff in try await handoffs(of: account) where handoff.session?.installation?.thumbprint == key {
            _ = try await revokeHandoffs(.session(handoff.id, of: account), at: time, limit: 1)
        }
    }
}

extension KeyThumbprint {
    private static let placeholderPrefix: [UInt8] = Array(repeating: 0, count: 16)

    /// Stands for an erased key in an account's links, so that its next phone is not taken for its first.
    fileprivate static func placeholder(random: some RandomSource) throws -> KeyThumbprint {
        KeyThumbprint(digest: Bytes32(placeholderPrefix + (try random.bytes32().bytes.suffix(16))) ?? .zero)
    }

    package var isPlaceholder: Bool { digest.bytes.starts(with: Self.placeholderPrefix) }
}
