extension StorePromise {
    static func confirmations(_ store: any ConfirmationStore) -> [StorePromise] {
        [
            Self("a confirmation comes back whole, and goes with its account alone") {
                let erased = try SampleRecords()
                let other = try SampleRecords()
                for sample in [erased, other] { try await sample.populateConfirmations(store) }
                try await store.eraseRecords(of: erased.account)
                try require(await store.confirmation(erased.confirmation().id), nil, "a read after erasure")
                try await other.verifyConfirmations(store)
            },
            Self("of changes to a confirmation that begin from one version, one is stored") {
                func inserted() async throws -> SampleRecords {
                    let sample = try SampleRecords()
                    try await store.insert(sample.confirmation())
                    return sample
                }
                try await requireWinners(1, of: inserted) { sample, _ in
                    try await store.replaceConfirmation(sample.spentConfirmation(), ifAtVersion: 1)
                }
            },
            Self("an account's confirmations come the latest first, from a time on") {
                let sample = try SampleRecords()
                let start = SampleRecords.time
                let all = try [-1, 1, 0, 0].enumerated().map {
                    try sample.confirmation("\($0)", askedAt: start.adding(seconds: $1))
                }
                for record in all { try await store.insert(record) }
                try require(
                    await store.confirmations(of: sample.account, from: start, limit: 9), [all[1], all[3], all[2]],
                    "the read")
                try require(
                    await store.confirmations(of: sample.account, from: start, limit: 1), [all[1]], "a read of one")
            },
            Self("confirmations are swept") {
                try await requireSweeping(
                    add: { end in
                        var record = try SampleRecords().confirmation()
                        record.keepUntil = end
                        try await store.insert(record)
                    }, sweep: store.sweepConfirmations)
            },
        ]
    }
}

extension StorePromise {
    static func handoffActivity(_ store: any HandoffActivityStore & HandoffRecordStore) -> [StorePromise] {
        [
            Self("a session's last use only moves forward") {
                let handoff = try SampleRecords().revokedHandoff()
                try await store.insert(handoff)
                for seconds in [5, 9, 7] {
                    try await store.noteUse(ofSession: handoff.id, at: SampleRecords.time.adding(seconds: seconds))
                }
                let held = try await store.handoffs(of: handoff.account).first
                try require(held?.session?.lastUsedAt, SampleRecords.time.adding(seconds: 9), "the read")
            }
        ]
    }
}
