extension StorePromise {
    /// The promises about browser-to-app sign-in. There are none for a store that keeps no such records.
    static func handoff(_ store: any Sendable) -> [StorePromise] {
        var promises: [StorePromise] = []
        if let store = store as? any HandoffRecordStore { promises += handoffRecords(store) }
        if let store = store as? any HandoffAuditStore { promises += handoffAudit(store) }
        return promises
    }

    private static func handoffRecords(_ store: any HandoffRecordStore) -> [StorePromise] {
        let time = SampleRecords.time
        @Sendable func stored() async throws -> SampleRecords {
            let sample = try SampleRecords()
            try await store.insert(sample.handoff())
            return sample
        }

        return [
            Self("a sign-in is kept whole, and erased with its account") {
                let sample = try await stored()
                let other = try await stored()
                var record = try sample.handoff()
                var session = try sample.handoffSession()
                try require(await store.handoff(withCode: record.codeSHA256), record, "the read by code")
                try require(await store.handoff(withToken: record.codeSHA256), nil, "reading a code as a token")
                session.installation = nil
                record.session = session
                try require(await store.openSession(session, of: record.id), true, "opening its session")
                try require(await store.handoff(withToken: session.tokenSHA256), record, "the read by token")
                try require(await store.handoffs(of: sample.account), [record], "the read by account")
                try await store.eraseRecords(of: sample.account)
                try require(await store.handoff(withToken: session.tokenSHA256), nil, "a read after erasure")
                try require(await store.handoffs(of: other.account), [other.handoff()], "another account's read")
            },
            Self("a code opens one session") {
                try await requireWinners(1, of: stored) { sample, racer in
                    let record = try sample.handoff()
                    let session = try sample.handoffSession("\(racer)")
                    guard try await store.openSession(session, of: record.id) else { return false }
                    try require(await store.handoff(withCode: record.codeSHA256)?.session, session, "the winner's read")
                    return true
                }
            },
            Self("a sign-in is revoked once, and no session opens after that") {
                try await requireWinners(1, of: stored) { sample, racer in
                    let record = try sample.handoff()
                    guard racer % 2 == 1 else {
                        _ = try await store.openSession(sample.handoffSession("\(racer)"), of: record.id)
                        return false
                    }
                    let revoked = try await store.revokeHandoffs(.account(sample.account), at: time, limit: 9)
                    let held = try await store.handoff(withCode: record.codeSHA256)
                    try require(held?.revokedAt, time, "a read after any revocation")
                    if let winner = revoked.first { try require(held, winner, "the winner's read") }
                    return !revoked.isEmpty
                }
                let sample = try await stored()
                _ = try await store.revokeHandoffs(.account(sample.account), at: time, limit: 1)
                try require(
                    await store.openSession(sample.handoffSession(), of: sample.handoff().id), false, "a late opening")
            },
            Self("a revocation takes what is selected, up to its limit") {
                let sample = try await stored()
                let other = try await stored()
                for name in ["b", "c", "d"] { try await store.insert(sample.handoff(name)) }
                let record = try sample.handoff()
                let steps: [(HandoffSelection, limit: Int, taken: Int)] = [
                    (.session(record.id, of: other.account), 9, 0),
                    (.appVersion(record.appVersion, on: .android), 9, 0),
                    (.session(record.id, of: sample.account), 9, 1), (.account(sample.account), 2, 2),
                    (.appVersion(record.appVersion, on: .ios), 9, 1), (.account(sample.account), 9, 0),
                ]
                for (selection, limit, taken) in steps {
                    try require(
                        await store.revokeHandoffs(selection, at: time, limit: limit).count, taken, "\(selection)")
                }
                try require(await store.handoffs(of: other.account), [other.handoff()], "another account's read")
            },
            Self("codes and sessions are swept by their own expiry") {
                var isOpened = false
                try await requireSweeping(
                    add: { keepUntil in
                        let sample = try SampleRecords()
                        var record = try sample.handoff()
                        var session = try sample.handoffSession()
                        isOpened.toggle()
                        record.codeExpiresAt = keepUntil.adding(seconds: isOpened ? -9 : 0)
                        session.expiresAt = keepUntil
                        try await store.insert(record)
                        if isOpened { _ = try await store.openSession(session, of: record.id) }
                    }, sweep: store.sweepHandoffs)
            },
        ]
    }

    private static func handoffAudit(_ store: any HandoffAuditStore) -> [StorePromise] {
        [
            Self("sign-in audit records are kept whole and in order, and erased with their account") {
                let sample = try SampleRecords()
                let records = try sample.handoffAudit()
                for batch in [[], records] { try await store.appendHandoffAudit(batch) }
                try require(await store.handoffAudit(of: sample.account, limit: 9), records.reversed(), "the read")
                try require(await store.handoffAudit(of: sample.account, limit: 1), [records[1]], "a read of one")
                try await store.eraseRecords(of: sample.account)
                try require(await store.handoffAudit(of: sample.account, limit: 9), [], "a read after erasure")
            },
            Self("sign-in audit records are swept by their expiry") {
                try await requireSweeping(
                    add: { keepUntil in
                        var record = try SampleRecords().handoffAudit()[0]
                        record.keepUntil = keepUntil
                        try await store.appendHandoffAudit([record])
                    }, sweep: store.sweepHandoffAudit)
            },
        ]
    }
}
