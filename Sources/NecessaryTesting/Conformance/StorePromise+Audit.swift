extension StorePromise {
    /// The promises about lockout events. There are none for a store that keeps no such records.
    static func audit(_ store: any Sendable) -> [StorePromise] {
        guard let store = store as? any LockoutAuditStore else { return [] }
        let time = SampleRecords.time

        @Sendable func populated() async throws -> SampleRecords {
            let sample = try SampleRecords()
            try await sample.populateAudit(store)
            return sample
        }

        @Sendable func events(of sample: SampleRecords, limit: Int = 99) async throws -> [LockoutAuditRecord] {
            try await store.auditEvents(withHint: sample.auditEvent().keyedHint, keptAfter: time, limit: limit)
        }

        return [
            Self("audit events are kept whole, and listed from the last") {
                let sample = try await populated()
                try await sample.verifyAudit(store)
                let last = try [sample.unsignedAuditEvent()]
                try require(await events(of: sample, limit: 1), last, "a read of one by hint")
                try require(await store.auditEvents(keptAfter: time, limit: 1), last, "a read of the latest")
            },
            Self("an audit event is not listed once its time is up") {
                let sample = try await populated()
                let event = try sample.auditEvent()
                let end = event.keepUntil
                try require(
                    await store.auditEvents(withHint: event.keyedHint, keptAfter: end, limit: 9), [], "the read by hint"
                )
                try require(
                    await store.auditEvents(provedBy: sample.identity().thumbprint, keptAfter: end, limit: 9), [],
                    "the read by installation")
                try require(
                    await store.auditEvents(keptAfter: end, limit: 9).contains(event), false, "a search of the latest")
            },
            Self("no audit event is lost to another that is inserted with it") {
                let sample = try SampleRecords()
                try await requireWinners(32, of: sample.auditEvent) { event, _ in
                    try await store.insert(event)
                    return true
                }
                try require(await events(of: sample, limit: 999).count, 128, "counting the events")
            },
            Self("audit events are erased with their account or their installation, and no others") {
                let first = try await populated()
                let second = try await populated()
                let third = try await populated()
                try await store.eraseRecords(of: first.account)
                try await store.eraseAuditEvents(provedBy: second.identity().thumbprint)
                for sample in [first, second] {
                    try require(await events(of: sample), [sample.unsignedAuditEvent()], "a read after erasure")
                }
                try await third.verifyAudit(store)
            },
            Self("audit events are swept by their expiry") {
                var isProved = false
                try await requireSweeping(
                    add: { keepUntil in
                        isProved.toggle()
                        var event = try isProved ? SampleRecords().auditEvent() : SampleRecords().unsignedAuditEvent()
                        event.keepUntil = keepUntil
                        try await store.insert(event)
                    }, sweep: store.sweepAuditEvents)
            },
        ]
    }
}
