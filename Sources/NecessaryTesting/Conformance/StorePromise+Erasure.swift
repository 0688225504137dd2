extension StorePromise {
    /// The promises about erasing an installation, for whichever of their protocols the store has.
    static func erasure(_ store: some Sendable) -> [StorePromise] {
        var promises: [StorePromise] = []
        if let store = store as? any AttestationStore & AppAttestKeyErasing { promises += appAttestKeyErasure(store) }
        if let store = store as? any RiskErasingStore { promises += riskErasure(store) }
        return promises
    }

    private typealias RiskErasingStore = RiskHistoryStore & RiskDecisionStore & RiskHistoryErasing

    private static func appAttestKeyErasure(_ store: any AttestationStore & AppAttestKeyErasing) -> [StorePromise] {
        let promise = Self("erasure takes one App Attest key, and no other") {
            let keys = try [SampleRecords().appAttestKey(), SampleRecords().appAttestKey()]
            for key in keys { try require(await store.insert(key), true, "the insert") }
            try await store.eraseAppAttestKey(keys[0].id)
            try require(
                await [store.appAttestKey(keys[0].id), store.appAttestKey(keys[1].id)], [nil, keys[1]], "reading")
        }
        return [promise]
    }

    private static func riskErasure(_ store: any RiskErasingStore) -> [StorePromise] {
        @Sendable func add(_ event: RiskEventRecord, link: RiskLinkRecord? = nil) async throws {
            let subjects = event.subjects.map {
                RiskSubjectRecord(subject: $0, owner: nil, firstSeenAt: event.time, keepUntil: event.keepUntil)
            }
            try await store.append(event, subjects: subjects, link: link)
        }
        @Sendable func erase(_ sample: SampleRecords) async throws -> KeyThumbprint {
            let placeholder = KeyThumbprint(digest: try sample.digest("placeholder"))
            try await store.eraseRiskHistory(of: sample.identity().thumbprint, onPhone: nil, leaving: placeholder)
            return placeholder
        }

        return [
            Self("an erased installation leaves its account's events, and the place of its link") {
                let sample = try SampleRecords()
                var event = try sample.riskEvent()
                var unsigned = event
                unsigned.account = nil
                var link = try sample.riskLink()
                var later = link
                later.installation = try SampleRecords().identity().thumbprint
                later.phone = nil
                try await add(unsigned)
                try await add(event, link: link)
                try await store.append(nil, subjects: [], link: later)

                let subjects = event.subjects
                link.installation = try await erase(sample)
                link.phone = nil
                event.installation = nil
                event.phone = nil
                event.address = nil
                try require(await store.events(of: subjects, limit: 9), [[event], [], [], []], "the events")
                try require(await store.links(of: subjects, limit: 9), [[link, later], [], [], []], "the links")
                try require(await store.records(of: subjects).map(\.subject), [subjects[0]], "the subjects")
            },
            Self("an erased installation leaves its mark, and what another shares with it") {
                let sample = try SampleRecords()
                let event = try sample.riskEvent()
                var other = event
                other.installation = try SampleRecords().identity().thumbprint
                try await add(event)
                try await add(other)
                try await store.setMark(event.time, on: .installation(sample.identity().thumbprint))

                _ = try await erase(sample)
                try require(await store.records(of: event.subjects).count, 4, "counting subjects")
                try require(await store.events(of: [.phone(sample.digest("hint"))], limit: 9), [[other]], "the events")
            },
            Self("an erased installation's hold can no longer be found, unless it was rejected") {
                for review in [ReviewStatus.waiting, .released, .rejected] {
                    let sample = try SampleRecords()
                    var decision = try sample.heldDecision()
                    decision.review = review
                    try await store.append(nil, subjects: [], link: sample.riskLink())
                    try require(await store.insert(decision), true, "the insert")

                    _ = try await erase(sample)
                    decision.installation = nil
                    if review != .rejected { decision.requestDigest = nil }
                    try require(await store.decision(decision.id), decision, "the read")
                    let found = try await store.heldDecision(forRequest: sample.digest("request"))
                    try require(found, review == .rejected ? decision : nil, "the request's hold")
                }
            },
        ]
    }
}
