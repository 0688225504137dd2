extension StorePromise {
    static func installations(_ store: any InstallationStore) -> [StorePromise] {
        records(store) + links(store) + [switchOffs(store), hints(store), sweeping(store)]
    }

    private static func records(_ store: any InstallationStore) -> [StorePromise] {
        [
            Self("concurrent lookups each get their own installation and link") {
                let samples = try [SampleRecords(), SampleRecords()]
                for sample in samples {
                    _ = try await store.insert(sample.installation())
                    _ = try await store.upsert(sample.link())
                }
                try await requireWinners(32, of: { try samples + [SampleRecords()] }) { samples, racer in
                    let own = samples[racer % 3]
                    let other = samples[racer % 2]
                    let held = try await store.installation(own.identity().id, linkedTo: other.account)
                    guard racer % 3 < 2 else { return held == nil }
                    let link = racer % 3 == racer % 2 ? try own.link() : nil
                    return try held?.record == own.installation() && held?.link == link
                }
            },
            Self("an installation is kept whole") {
                var bare = try SampleRecords().installation()
                bare.keyedHint = nil
                bare.keySecurity = nil
                bare.stepUpKey = nil
                bare.lastProvedAt = nil
                for record in [try SampleRecords().installation(), bare] {
                    try require(
                        await store.installation(record.identity.id, linkedTo: nil), nil, "a read before the insert")
                    try require(await store.insert(record), true, "the insert")
                    try require(
                        await store.installation(withThumbprint: record.identity.thumbprint), record, "a read by key")
                    try require(
                        await store.installation(record.identity.id, linkedTo: "nobody"),
                        HeldInstallation(record: record, switchOff: nil, link: nil), "a read by ID")
                }
            },
            Self("an ID is taken once") {
                try await requireWinners(1, of: { try SampleRecords().identity().id }) { id, _ in
                    var record = try SampleRecords().installation()
                    record.identity = InstallationIdentity(id: id, thumbprint: record.identity.thumbprint)
                    return try await store.insert(record)
                }
            },
            Self("a thumbprint is taken once") {
                try await requireWinners(1, of: { try SampleRecords().identity().thumbprint }) { thumbprint, _ in
                    var record = try SampleRecords().installation()
                    record.identity = InstallationIdentity(id: record.identity.id, thumbprint: thumbprint)
                    return try await store.insert(record)
                }
            },
            Self("an identity is its ID and its thumbprint together") {
                let sample = try SampleRecords()
                var record = try sample.installation()
                var link = try sample.link()
                _ = try await store.insert(record)
                _ = try await store.upsert(link)
                link.installation = try InstallationIdentity(
                    id: record.identity.id, thumbprint: SampleRecords().identity().thumbprint)
                try require(
                    await store.markProved(link.installation, at: SampleRecords.time), false, "marking another key")
                try require(await store.upsert(link), false, "linking another key")
                try require(await store.links(to: link.installation), [], "the links of another key")
                try await store.erase(link.installation)

                let provedAt = SampleRecords.time.adding(seconds: 50)
                record.lastProvedAt = provedAt
                try require(await store.markProved(record.identity, at: provedAt), true, "marking")
                try require(await store.installation(withThumbprint: record.identity.thumbprint), record, "the record")
            },
        ]
    }

    private static func links(_ store: any InstallationStore) -> [StorePromise] {
        [
            Self("a repeated link changes only its key, and never loses one") {
                let sample = try SampleRecords()
                var link = try sample.link()
                _ = try await store.insert(sample.installation())
                var again = link
                again.linkedAt = link.linkedAt.adding(seconds: 9)
                again.reenrolledKey = nil
                try require(await [store.upsert(link), store.upsert(again)], [true, true], "linking twice")
                try require(
                    await store.installation(link.installation.id, linkedTo: link.account)?.link, link, "the link")

                again.reenrolledKey = try sample.stepUpKey("newer")
                link.reenrolledKey = again.reenrolledKey
                _ = try await store.upsert(again)
                try require(await store.links(of: link.account), [link], "the link after a re-enrolment")
            },
            Self("concurrent links make one, which has the re-enrolled key") {
                let sample = try SampleRecords()
                _ = try await store.insert(sample.installation())
                try await requireWinners(32, of: sample.link) { link, racer in
                    var link = link
                    if racer != 7 { link.reenrolledKey = nil }
                    return try await store.upsert(link)
                }
                try require(await store.links(to: sample.identity()), [sample.link()], "the links")
            },
            Self("accounts are told apart by their bytes, and erased one by one") {
                let sample = try SampleRecords()
                _ = try await store.insert(sample.installation())
                let links = try ["K", "k", "\u{212A}", "K ", "K\0"].enumerated().map { index, ending in
                    var link = try sample.link()
                    link.account = AccountID(link.account.text + ending)
                    link.linkedAt = link.linkedAt.adding(seconds: index)
                    return link
                }
                for link in links.reversed() { _ = try await store.upsert(link) }
                try await store.eraseLinks(of: links[0].account)
                try require(
                    await store.links(to: sample.identity()), Array(links[1...]), "the other links, oldest first")
            },
            Self("erasing an installation takes its links") {
                let sample = try SampleRecords()
                _ = try await store.insert(sample.installation())
                _ = try await store.upsert(sample.link())
                try await store.erase(sample.identity())
                try require(await store.insert(sample.installation()), true, "registering again")
                try require(await store.links(of: sample.account), [], "the old account's links")
            },
        ]
    }

    private static func switchOffs(_ store: any InstallationStore) -> StorePromise {
        Self("a switch-off belongs to the key") {
            let record = try SampleRecords().installation()
            let id = record.identity.id
            let key = record.identity.thumbprint
            let switchOff = SwitchOff(code: .deviceInactive, since: SampleRecords.time)
            try await store.setSwitchOff(
                SwitchOff(code: .installationInactive, since: SampleRecords.sweepTime), of: key)
            try await store.setSwitchOff(switchOff, of: key)
            _ = try await store.insert(record)
            try require(
                await store.installation(id, linkedTo: nil)?.switchOff, switchOff, "the installation's switch-off")
            try await store.erase(record.identity)
            try require(await store.switchOff(of: key), switchOff, "the switch-off after erasure")
            try await store.setSwitchOff(nil, of: key)
            try require(await store.switchOff(of: key), nil, "the switch-off after switching on")
        }
    }

    private static func hints(_ store: any InstallationStore) -> StorePromise {
        Self("a hint finds proved installations, the latest first") {
            let hint = try SampleRecords().digest("shared")
            let records = try (0..<4).map { index in
                var record = try SampleRecords().installation()
                record.keyedHint = hint
                record.registeredAt = SampleRecords.time.adding(seconds: index)
                if index == 3 { record.lastProvedAt = nil }
                return record
            }
            for record in records { _ = try await store.insert(record) }
            try require(
                await store.provedInstallations(withHint: hint, limit: 2), [records[2], records[1]], "the search")
        }
    }

    private static func sweeping(_ store: any InstallationStore) -> StorePromise {
        Self("only abandoned installations are swept") {
            let never = Timestamp(unixSeconds: 0)
            func add(registeredAt: Timestamp, provedAt: Timestamp?) async throws -> SampleRecords {
                let sample = try SampleRecords()
                var record = try sample.installation()
                record.registeredAt = registeredAt
                record.lastProvedAt = provedAt
                _ = try await store.insert(record)
                return sample
            }
            let linked = try await add(registeredAt: never, provedAt: never)
            _ = try await store.upsert(linked.link())

            try await requireSweeping(
                add: { _ = try await add(registeredAt: $0, provedAt: nil) },
                sweep: { try await store.sweepInstallations(unprovedBefore: $0, idleBefore: never, limit: $1) })
            try await requireSweeping(
                add: { _ = try await add(registeredAt: never, provedAt: $0) },
                sweep: {
                    try await store.sweepInstallations(
                        unprovedBefore: SampleRecords.sweepTime, idleBefore: $0, limit: $1)
                })

            try await store.eraseLinks(of: linked.account)
            let swept = try await store.sweepInstallations(
                unprovedBefore: never, idleBefore: SampleRecords.sweepTime, limit: 9)
            try require(swept, 1, "a sweep after the last link was erased")
        }
    }
}
