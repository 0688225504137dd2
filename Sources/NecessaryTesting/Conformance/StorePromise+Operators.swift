extension StorePromise {
    typealias OperatorsStore = InstallationStore & OperatorStore & RiskDecisionStore & StandingStore

    static func operators(_ store: any OperatorsStore) -> [StorePromise] {
        lifetimes(in: store) + trail(store) + rollout(store) + cases(store) + [
            Self("a freeze comes with the installation's look-up, and only for its own account") {
                let sample = try SampleRecords()
                let id = try sample.identity().id
                _ = try await store.insert(sample.installation())
                try await store.setFreeze(since: SampleRecords.time, of: sample.account)
                try require(
                    await store.installation(id, linkedTo: sample.account)?.frozenSince, SampleRecords.time, "it")
                try require(await store.installation(id, linkedTo: "another")?.frozenSince, nil, "another's")
                try await store.setFreeze(since: nil, of: sample.account)
                try require(await store.installation(id, linkedTo: sample.account)?.frozenSince, nil, "an ended one")
            },
            Self("of changes to the policy that begin from one version, one is stored") {
                try await requireWinners(1, of: { try await store.policy()?.version ?? 0 }) { version, _ in
                    let content = #"{"rules":{},"findings":{},"releases":{}}"#
                    return try await store.replacePolicy(
                        PolicyRecord(version: version + 1, content: content), ifAtVersion: version)
                }
            },
            Self("a refusal is kept once, and erased with its installation") {
                let sample = try SampleRecords()
                try await store.insert([sample.refusal(), sample.refusal(), sample.refusal("later")])
                try require(
                    await store.refusals(.account(sample.account), limit: 9),
                    [sample.refusal("later"), sample.refusal()],
                    "the read")
                try await store.eraseRefusals(of: sample.identity().id)
                try require(await store.refusals(.account(sample.account), limit: 9), [], "a read after erasure")
            },
            Self("a legal hold gains records and time, and loses neither until it is lifted") {
                let sample = try SampleRecords()
                let end = SampleRecords.time
                try await store.keep([sample.digest("a"): "a"], of: sample.account, until: end)
                try await store.keep([sample.digest("b"): "b"], of: sample.account, until: end.adding(seconds: 5))
                try await store.keep([sample.digest("a"): "a"], of: sample.account, until: end)
                try require(await store.keptRecords(of: sample.account).sorted(), ["a", "b"], "the records")
                try require(await store.legalHold(on: sample.account), end.adding(seconds: 5), "the end")
                try await store.eraseKeptRecords(of: sample.account)
                try require(await store.legalHold(on: sample.account), nil, "a lifted hold")
            },
        ]
    }

    private static func lifetimes(in store: any OperatorsStore) -> [StorePromise] {
        [
            Self("an erasure leaves the legal hold and a nameless trail, and touches no other account") {
                let erased = try SampleRecords()
                let other = try SampleRecords()
                for sample in [erased, other] { try await sample.populateOperators(store) }
                try await store.eraseRecords(of: erased.account)
                try await other.verifyOperators(store)

                var entry = try erased.trailEntry()
                try await store.save(entry)
                entry.account = nil
                entry.installations = []
                entry.decision = nil
                try require(await store.trail(.entry(entry.id), before: nil, limit: 9), [entry], "the trail")
                try require(await store.refusals(.account(erased.account), limit: 9), [], "the refusals")
                try require(await store.rolloutHits(of: erased.account), [], "the hits")
                try require(await store.freeze(of: erased.account), nil, "the freeze")
                try require(await store.keptRecords(of: erased.account).count, 1, "counting the kept records")
            },
            Self("the trail, refusals and legal holds are swept by their expiry") {
                var turn = 0
                try await requireSweeping(
                    add: { keepUntil in
                        let sample = try SampleRecords()
                        var entry = try sample.trailEntry()
                        var refusal = try sample.refusal()
                        entry.keepUntil = keepUntil
                        refusal.keepUntil = keepUntil
                        turn += 1
                        switch turn {
                        case 1: try await store.insert([refusal])
                        case 3: try await store.keep([.zero: ""], of: sample.account, until: keepUntil)
                        default: try await store.save(entry)
                        }
                    }, sweep: store.sweepOperatorRecords)
            },
            Self("a hit and its day are swept") {
                let sample = try SampleRecords()
                try await store.count(sample.hit(), keepUntil: SampleRecords.sweepTime.adding(seconds: -1))
                try require(await store.sweepOperatorRecords(before: SampleRecords.sweepTime, limit: 9), 2, "the sweep")
            },
        ]
    }

    private static func trail(_ store: any OperatorsStore) -> [StorePromise] {
        [
            Self("the trail is read in pages, and only an entry's status and effects change") {
                let sample = try SampleRecords()
                var entries = try ["a", "b", "c"].map(sample.trailEntry)
                entries[0].status = .untold
                for entry in entries { try await store.save(entry) }
                try require(await store.trail(.all, before: nil, limit: 2), [entries[2], entries[1]], "the first page")
                try require(await store.trail(.all, before: entries[1].id, limit: 1), [entries[0]], "the next page")
                try require(await store.trail(.untold, before: nil, limit: 1), [entries[0]], "the untold")

                entries[0].status = .done
                entries[0].effects = ["later"]
                var rewritten = entries[0]
                rewritten.reason = "another"
                try await store.save(rewritten)
                try require(
                    await store.trail(.operatorName(sample.account.text), before: nil, limit: 9), entries.reversed(),
                    "all")
            }
        ]
    }

    private static func rollout(_ store: any OperatorsStore) -> [StorePromise] {
        [
            Self("a customer counts once on each day, and as returned on the day before, however hits race") {
                let sample = try SampleRecords()
                let end = SampleRecords.time.adding(seconds: 900_000)
                for day in [0, 2, 1, 2] {
                    try await requireWinners(32, of: { try sample.hit(onDay: day) }) { hit, racer in
                        var hit = hit
                        hit.account = AccountID("\(racer % (day == 0 ? 3 : 2)) \(hit.account.text)")
                        try await store.count(hit, keepUntil: end)
                        return true
                    }
                }
                try require(await sample.rollout(in: store), [[3, 2], [2, 0]], "the days")
            }
        ]
    }

    private static func cases(_ store: any OperatorsStore) -> [StorePromise] {
        [
            Self("an account's decisions are read in pages, and those that wait are counted") {
                let sample = try SampleRecords()
                let waiting = try await store.waitingCount(upTo: .max)
                var decisions = try ["a", "b", "c"].map(sample.heldDecision)
                for index in 1...2 { decisions[index].review = nil }
                for decision in decisions { _ = try await store.insert(decision) }
                let account = sample.account
                try require(
                    await store.decisions(of: account, before: nil, limit: 2), [decisions[2], decisions[1]], "a page")
                try require(
                    await store.decisions(of: account, before: decisions[1].id, limit: 9), [decisions[0]], "the next")
                try require(await store.decisions(of: nil, before: nil, limit: 1), [decisions[2]], "anyone's latest")
                try require(await store.waitingCount(upTo: .max), waiting + 1, "the count")
                try require(await store.waitingCount(upTo: 0), 0, "a count with a limit")
            },
            Self("held phones are listed in pages, without those that have no account or whose hold has ended") {
                let time = SampleRecords.time.adding(seconds: 1_000_000)
                var held: [HeldPhone] = []
                for (seconds, isLinked) in [(2, true), (1, true), (0, true), (2, false)] {
                    let sample = try SampleRecords()
                    var standing = try sample.standing()
                    standing.hold?.endsAt = time.adding(seconds: seconds)
                    _ = try await store.insert(sample.installation())
                    if isLinked { _ = try await store.upsert(sample.link()) }
                    _ = try await store.replaceStanding(standing, ifAtVersion: 0)
                    held += standing.hold.map { [HeldPhone(installation: standing.installation, hold: $0)] } ?? []
                }
                let all = try await store.heldPhones(at: time, after: nil, limit: 999)
                try require(all.filter(held.contains), Array(held.prefix(2)), "the list")
                let next = try await store.heldPhones(
                    at: time, after: (all[0].hold.endsAt, all[0].installation), limit: 1)
                try require(next, [all[1]], "the next page")
            },
        ]
    }
}
