extension StorePromise {
    static func applications(_ store: any ApplicationStore) -> [StorePromise] {
        [
            Self("an application is kept whole, and each version is replaced once") {
                try await requireWinners(1, of: { try SampleRecords().application() }) { application, _ in
                    try await store.replaceApplication(application, ifAtVersion: 0)
                }
                func second() async throws -> ApplicationRecord {
                    let first = try SampleRecords().application()
                    _ = try await store.replaceApplication(first, ifAtVersion: 0)
                    try require(await store.application(first.id), first, "the read")
                    var second = ApplicationRecord(id: first.id)
                    second.version = 2
                    second.settings.isEnabled = false
                    second.settings.isProduction = true
                    return second
                }
                try await requireWinners(1, of: second) { application, _ in
                    guard try await store.replaceApplication(application, ifAtVersion: 1) else { return false }
                    try require(await store.application(application.id), application, "the winner's read")
                    return true
                }
            }
        ]
    }

    static func attestations(_ store: any AttestationStore) -> [StorePromise] {
        @Sendable func stored() async throws -> AppAttestKeyRecord {
            let key = try SampleRecords().appAttestKey()
            _ = try await store.insert(key)
            return key
        }

        return [
            Self("an App Attest key is inserted once") {
                try await requireWinners(1, of: { try SampleRecords().appAttestKey() }) { key, _ in
                    try await store.insert(key)
                }
            },
            Self("a key's counter rises once to each value, and never falls") {
                try await requireWinners(1, of: stored) { key, racer in
                    try await store.raiseCounter(ofKey: key.id, to: racer < 16 ? .max : 1, keepUntil: key.keepUntil)
                }
            },
            Self("an App Attest key is kept whole") {
                var key = try await stored()
                try require(await store.appAttestKey(key.id), key, "the read")
                key.counter = .max
                key.keepUntil = key.keepUntil.adding(seconds: 1)
                key.receipt = [0]
                key.riskMetric = nil
                _ = try await store.raiseCounter(ofKey: key.id, to: key.counter, keepUntil: key.keepUntil)
                try await store.setReceipt(key.receipt, riskMetric: nil, ofKey: key.id)
                try require(await store.appAttestKey(key.id), key, "the read after both changes")
            },
            Self("an installation's trust is kept whole, replaced and erased") {
                var trust = try SampleRecords().trust()
                let android = AttestedBuild.android(AndroidApp(package: "a.b", signerSHA256: trust.installation.digest))
                for (build, keyID) in [(trust.build, trust.appAttestKeyID), (android, nil), (nil, nil)] {
                    trust.build = build
                    trust.appAttestKeyID = keyID
                    try await store.setTrust(trust)
                    try require(await store.trust(of: trust.installation), trust, "the read")
                }
                try await store.eraseTrust(of: trust.installation)
                try require(await store.trust(of: trust.installation), nil, "a read after erasure")
            },
            Self("keys and trust are swept by their expiry") {
                var isKey = false
                try await requireSweeping(
                    add: { keepUntil in
                        var key = try SampleRecords().appAttestKey()
                        var trust = try SampleRecords().trust()
                        key.keepUntil = keepUntil
                        trust.keepUntil = keepUntil
                        isKey.toggle()
                        if isKey { _ = try await store.insert(key) } else { try await store.setTrust(trust) }
                    }, sweep: store.sweepAttestations)
            },
        ]
    }

    static func receiptSchedule(_ store: any AttestationStore & ReceiptScheduleStore) -> [StorePromise] {
        let start = Timestamp(unixSeconds: 0)
        let never = Timestamp(unixSeconds: .max)
        /// Inserts a key, having claimed all others, so that it is the only one that is due by `start`.
        @Sendable func newKey() async throws -> Bytes32 {
            while try await store.claimReceipt(dueBy: start.adding(seconds: 9), until: never) != nil {}
            let key = try SampleRecords().appAttestKey()
            _ = try await store.insert(key)
            return key.id
        }

        return [
            Self("a new key's receipt is due, and one caller claims it") {
                try await requireWinners(1, of: newKey) { id, _ in
                    try await store.claimReceipt(dueBy: start, until: never) == id
                }
            },
            Self("receipts are claimed as they fall due, the earliest first") {
                let later = try await newKey()
                try await store.scheduleReceipt(ofKey: later, dueAt: start.adding(seconds: 12), riskMetricTime: never)
                let earlier = try await newKey()
                try await store.scheduleReceipt(ofKey: earlier, dueAt: start.adding(seconds: 11), riskMetricTime: nil)
                for (seconds, expected) in [(10, nil), (12, earlier), (12, later), (12, nil)] {
                    let claimed = try await store.claimReceipt(dueBy: start.adding(seconds: seconds), until: never)
                    try require(claimed, expected, "a claim after \(seconds) seconds")
                }
                try require(await store.appAttestKey(later)?.riskMetricTime, never, "the time of the metric")
            },
        ]
    }
}
