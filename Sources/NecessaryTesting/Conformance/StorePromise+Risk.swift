extension StorePromise {
    static func riskHistory(_ store: any RiskHistoryStore) -> [StorePromise] {
        let time = SampleRecords.time
        @Sendable func linkWithCode() async throws -> SampleRecords {
            let sample = try SampleRecords()
            try await store.append(nil, subjects: [], link: sample.riskLink())
            let isSet = try await store.setApprovalCode(
                sample.digest("code"), expiresAt: time.adding(seconds: 1), of: sample.account,
                on: sample.identity().thumbprint)
            try require(isSet, true, "setting a code")
            return sample
        }

        return [
            Self("an event is kept whole, and found by each subject, the latest first") {
                let sample = try SampleRecords()
                for seconds in [1, 3, 2] {
                    try await store.append(sample.riskEvent(at: seconds), subjects: [], link: nil)
                }
                let latest = try [sample.riskEvent(at: 3), sample.riskEvent(at: 2)]
                let subjects = try sample.riskEvent().subjects + [.account(SampleRecords().account)]
                try require(
                    await store.events(of: subjects, limit: 2), [latest, latest, latest, latest, []], "the read")
            },
            Self("no concurrent event is lost, and their link is made once") {
                let sample = try SampleRecords()
                try await requireWinners(32, of: { sample }) { sample, racer in
                    try await store.append(
                        sample.riskEvent(at: racer), subjects: [sample.riskSubject(from: racer, until: 900 + racer)],
                        link: sample.riskLink())
                    return true
                }
                let account = [RiskSubject.account(sample.account)]
                try require(
                    await store.events(of: account, limit: 100).first?.last, sample.riskEvent(at: 7), "event 100")
                try require(await store.links(of: account, limit: 9), [[sample.riskLink()]], "the links")
                let widest = try sample.riskSubject(from: 0, until: 931)
                try require(await store.records(of: [widest.subject]), [widest], "the subject")
            },
            Self("a mark stays when its subject is seen again, until it is cleared") {
                let sample = try SampleRecords()
                var record = try sample.riskSubject(until: 901)
                try await store.append(nil, subjects: [sample.riskSubject()], link: nil)
                for mark in [time, nil] {
                    try await store.setMark(mark, on: record.subject)
                    try await store.append(nil, subjects: [sample.riskSubject(until: 901)], link: nil)
                    record.markedAt = mark
                    try require(await store.records(of: [record.subject]), [record], "the read")
                }
            },
            Self("an approval code serves once, for its own account, before its expiry") {
                try await requireWinners(1, of: linkWithCode) { sample, _ in
                    try await store.approveLink(of: sample.account, withCode: sample.digest("code"), at: time) != nil
                }
                let sample = try await linkWithCode()
                let tries = try [
                    (SampleRecords().account, "code", 0), (sample.account, "other", 0), (sample.account, "code", 1),
                ]
                for (account, code, seconds) in tries {
                    let approved = try await store.approveLink(
                        of: account, withCode: sample.digest(code), at: time.adding(seconds: seconds))
                    try require(approved, nil, "a wrong try")
                }
            },
            Self("an ended link stays, and comes back without its approval or its code") {
                for isApproved in [true, false] {
                    let sample = try await linkWithCode()
                    var link = try sample.riskLink()
                    let code = try sample.digest("code")
                    if isApproved { _ = try await store.approveLink(of: link.account, withCode: code, at: time) }
                    try await store.endLink(of: link.account, to: link.installation, at: time.adding(seconds: 5))
                    let isSet = try await store.setApprovalCode(
                        code, expiresAt: time.adding(seconds: 1), of: link.account, on: link.installation)
                    try require(isSet, false, "setting a code on an ended link")
                    try await store.append(nil, subjects: [], link: sample.riskLink(since: 9))
                    try require(
                        await store.approveLink(of: link.account, withCode: code, at: time), nil, "the old code")

                    link.endedAt = time.adding(seconds: 5)
                    link.activeSince = time.adding(seconds: 9)
                    let subjects = try sample.riskEvent().subjects
                    try require(await store.links(of: subjects, limit: 9), [[link], [link], [link], []], "the read")
                }
            },
            Self("events and subjects are swept by their expiry") {
                var isEvent = false
                try await requireSweeping(
                    add: { keepUntil in
                        var event = try SampleRecords().riskEvent()
                        var subject = try SampleRecords().riskSubject()
                        event.keepUntil = keepUntil
                        subject.keepUntil = keepUntil
                        isEvent.toggle()
                        try await store.append(isEvent ? event : nil, subjects: isEvent ? [] : [subject], link: nil)
                    }, sweep: store.sweepRiskHistory)
            },
            Self("erasure takes an account's history, and no other's") {
                let samples = try [SampleRecords(), SampleRecords()]
                for sample in samples {
                    try await store.append(
                        sample.riskEvent(), subjects: [sample.riskSubject()], link: sample.riskLink())
                }
                try await store.eraseRecords(of: samples[0].account)
                for (left, sample) in samples.enumerated() {
                    let phone = [RiskSubject.phone(try sample.digest("hint"))]
                    try require(await store.events(of: phone, limit: 9).first?.count, left, "counting events")
                    try require(await store.links(of: phone, limit: 9).first?.count, left, "counting links")
                    try require(await store.records(of: [sample.riskSubject().subject]).count, left, "counting payees")
                }
            },
        ]
    }

    static func riskDecisions(_ store: any RiskDecisionStore) -> [StorePromise] {
        @Sendable func held() async throws -> RiskDecisionRecord {
            let decision = try SampleRecords().heldDecision()
            try require(await store.insert(decision), true, "the insert")
            return decision
        }

        return [
            Self("a request waits for review once") {
                try await requireWinners(1, of: { try SampleRecords() }) { sample, racer in
                    try await store.insert(sample.heldDecision("\(racer)"))
                }
            },
            Self("a review moves on once") {
                try await requireWinners(1, of: held) { decision, racer in
                    try await store.advanceReview(
                        of: decision.id, from: .waiting, to: racer.isMultiple(of: 2) ? .released : .rejected,
                        noting: nil)
                }
            },
            Self("a decision is kept whole, and a request's last hold is found") {
                let sample = try SampleRecords()
                var first = try sample.heldDecision("first")
                var second = try sample.heldDecision("second")
                let note = ReviewNote(reviewer: "reviewer", time: first.keepUntil)
                _ = try await store.insert(first)
                _ = try await store.advanceReview(of: first.id, from: .waiting, to: .released, noting: note)
                _ = try await store.advanceReview(of: first.id, from: .released, to: .passed, noting: nil)
                try require(await store.setOutcome(.honest, of: first.id), true, "setting the outcome")
                try require(await store.setOutcome(.honest, of: second.id), false, "setting an unknown one's")
                first.review = .passed
                first.reviewNote = note
                first.outcome = .honest
                second.outcome = nil
                try require(await store.insert(second), true, "holding the request again")

                try require(await store.heldDecision(forRequest: sample.digest("request")), second, "the last hold")
                try require(await store.decision(first.id), first, "the read")
                let all = try await store.decisions(after: 0, limit: 100_000).suffix(2)
                try require(all.map(\.decision), [first, second], "the last two of all")
                let rest = try await store.decisions(after: all.first?.position ?? 0, limit: 9)
                try require(rest.map(\.decision), [second], "those after the first")
                let waiting = try await store.waitingDecisions(limit: 100_000)
                try require(waiting.filter { $0.account == sample.account }, [second], "those waiting")
            },
            Self("decisions are swept by their expiry") {
                try await requireSweeping(
                    add: { keepUntil in
                        var decision = try SampleRecords().heldDecision()
                        decision.keepUntil = keepUntil
                        decision.review = nil
                        decision.reviewNote = nil
                        _ = try await store.insert(decision)
                    }, sweep: store.sweepDecisions)
            },
            Self("erasure takes an account's decisions, and no other's") {
                let erased = try await held()
                let kept = try await held()
                if let account = erased.account { try await store.eraseRecords(of: account) }
                try require(await [store.decision(erased.id), store.decision(kept.id)], [nil, kept], "the reads")
            },
        ]
    }
}
