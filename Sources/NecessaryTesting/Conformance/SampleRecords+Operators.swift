extension SampleRecords {
    func trailEntry(_ name: String = "entry") throws -> TrailEntry {
        var entry = try TrailEntry(
            id: id(name), action: .freeze, operatorName: account.text, reason: Self.oddText, time: Self.time,
            keepUntil: Self.time.adding(seconds: 900))
        entry.account = account
        entry.accountDigest = try digest("account")
        entry.installations = [try identity()]
        entry.decision = try id("decision")
        entry.status = .done
        entry.effects = [Self.oddText, ""]
        return entry
    }

    func refusal(_ name: String = "refusal") throws -> RefusalRecord {
        var refusal = try RefusalRecord(
            reference: String(digest(name).hex.prefix(16)), time: Self.time, keepUntil: Self.time.adding(seconds: 900),
            check: "requirements", rule: "RISK-2", explanation: Self.oddText, next: .review)
        refusal.detail = Self.oddText
        refusal.account = account
        refusal.installation = try identity().id
        refusal.decision = try id("decision")
        return refusal
    }

    func hit(onDay day: Int = 0) throws -> RolloutHit {
        try RolloutHit(series: digest("series").hex, account: account, day: Self.time.adding(seconds: day * 86_400))
    }

    /// The counts of this sample's series, each as its customers and those who returned, the earliest day first.
    func rollout(in store: any RolloutStore) async throws -> [[Int]] {
        let series = try hit().series
        let days = try await store.rolloutDays(from: Self.time).filter { $0.series == series }
        return days.sorted { $0.day < $1.day }.map { [$0.customers, $0.returned] }
    }

    package func populateOperators(_ store: any OperatorStore) async throws {
        try await store.save(trailEntry())
        try await store.insert([refusal()])
        try await store.count(hit(), keepUntil: Self.time.adding(seconds: 900))
        try await store.setFreeze(since: Self.time, of: account)
        try await store.keep([digest("kept"): Self.oddText], of: account, until: Self.time.adding(seconds: 900))
    }

    /// Throws unless the store holds what ``populateOperators(_:)`` put there.
    package func verifyOperators(_ store: any OperatorStore) async throws {
        let entry = try trailEntry()
        for selection in try [
            TrailSelection.entry(entry.id), .operatorName(account.text), .accountDigest(digest("account")),
        ] {
            try require(await store.trail(selection, before: nil, limit: 9), [entry], "the trail")
        }
        for selection in try [
            RefusalSelection.reference(refusal().reference), .account(account), .installation(identity().id),
        ] {
            try require(await store.refusals(selection, limit: 9), [refusal()], "the refusals")
        }
        try require(await store.rolloutHits(of: account), [hit()], "the hits")
        try require(await rollout(in: store), [[1, 0]], "the rollout")
        try require(await store.freeze(of: account), Self.time, "the freeze")
        try require(await store.keptRecords(of: account), [Self.oddText], "the kept records")
        try require(await store.legalHold(on: account), Self.time.adding(seconds: 900), "the legal hold")
    }
}
