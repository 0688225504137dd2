extension StorePromise {
    static func scans(_ store: any ScanStore) -> [StorePromise] {
        @Sendable func stored() async throws -> SampleRecords {
            let sample = try SampleRecords()
            try await store.insert(sample.challenge())
            try await store.insert(sample.report())
            return sample
        }

        return [
            Self("challenges and reports are kept whole") {
                let sample = try await stored()
                var challenge = try sample.challenge()
                var report = try sample.report()
                try require(await store.scanChallenge(challenge.id), challenge, "the challenge")
                try require(await store.report(report.id), report, "the report")

                challenge.isUsed = true
                report.spentAt = SampleRecords.time
                _ = try await store.useScanChallenge(challenge.id)
                _ = try await store.spendReport(report.id, at: SampleRecords.time)
                try require(await store.scanChallenge(challenge.id), challenge, "the used challenge")
                try require(await store.report(report.id), report, "the spent report")
            },
            Self("a challenge is used once") {
                try require(await store.useScanChallenge(SampleRecords().challenge().id), false, "using an unknown one")
                try await requireWinners(1, of: stored) { sample, _ in
                    try await store.useScanChallenge(sample.challenge().id)
                }
            },
            Self("a report is spent once") {
                let time = SampleRecords.time
                try require(
                    await store.spendReport(SampleRecords().report().id, at: time), false, "spending an unknown one")
                try await requireWinners(1, of: stored) { sample, _ in
                    try await store.spendReport(sample.report().id, at: time)
                }
            },
            Self("reports of one second are listed in the order of their insertion") {
                let origin = try SampleRecords().report().origin
                let reports = try (0..<5).map { _ in
                    var report = try SampleRecords().report()
                    report.origin = ScanOrigin(
                        installation: origin.installation, account: nil, sessionDigest: .zero, operationDigest: nil)
                    return report
                }
                for report in reports { try await store.insert(report) }
                let listed = try await store.reports(of: origin.installation.thumbprint, limit: 4)
                try require(listed, reports[1...].reversed(), "the latest four")
            },
            Self("scans are erased by installation and by account") {
                let samples = try await [stored(), stored(), stored()]
                try await store.eraseScans(of: samples[0].identity().thumbprint)
                try await store.eraseScans(of: samples[1].account)
                for (sample, isKept) in zip(samples, [false, false, true]) {
                    try require(await store.scanChallenge(sample.challenge().id) != nil, isKept, "finding a challenge")
                    try require(await store.report(sample.report().id) != nil, isKept, "finding a report")
                }
            },
            Self("challenges and reports are swept by their expiry") {
                var isChallenge = false
                try await requireSweeping(
                    add: { keepUntil in
                        var challenge = try SampleRecords().challenge()
                        var report = try SampleRecords().report()
                        challenge.issuedAt = keepUntil.adding(seconds: -600)
                        challenge.keepUntil = keepUntil
                        report.receivedAt = keepUntil.adding(seconds: -600)
                        report.keepUntil = keepUntil
                        isChallenge.toggle()
                        try await isChallenge ? store.insert(challenge) : store.insert(report)
                    }, sweep: store.sweepScans)
            },
        ]
    }

    static func standings(_ store: any StandingStore) -> [StorePromise] {
        [
            Self("a standing is kept whole, and erased") {
                let full = try SampleRecords().standing()
                var bare = StandingRecord(installation: full.installation, keepUntil: full.keepUntil)
                bare.version = 2
                try require(await store.replaceStanding(bare, ifAtVersion: 1), false, "replacing one that is not there")
                for (version, standing) in zip(Int64(0)..., [full, bare]) {
                    try require(await store.replaceStanding(standing, ifAtVersion: version), true, "the write")
                    try require(await store.standing(of: full.installation), standing, "the read")
                }
                try await store.eraseStanding(of: full.installation)
                try require(await store.standing(of: full.installation), nil, "a read after erasure")
            },
            Self("each version of a standing is replaced once") {
                try await requireWinners(1, of: { try SampleRecords().standing() }) { standing, _ in
                    try await store.replaceStanding(standing, ifAtVersion: 0)
                }
                func second() async throws -> StandingRecord {
                    var standing = try SampleRecords().standing()
                    _ = try await store.replaceStanding(standing, ifAtVersion: 0)
                    standing.version = 2
                    return standing
                }
                try await requireWinners(1, of: second) { standing, _ in
                    try await store.replaceStanding(standing, ifAtVersion: 1)
                }
            },
            Self("standings are swept by their expiry") {
                try await requireSweeping(
                    add: { keepUntil in
                        var standing = try SampleRecords().standing()
                        standing.keepUntil = keepUntil
                        _ = try await store.replaceStanding(standing, ifAtVersion: 0)
                    }, sweep: store.sweepStandings)
            },
        ]
    }
}
