import NecessaryTesting

/// The readers of files, stored texts and small values. An input's first byte chooses one, and the rest is its text.
///
/// None may trap, each error must be one printable line, and what can be written must read back.
struct FilesTarget: ParserTarget {
    private struct Reader: Sendable {
        let seed: [UInt8]
        /// Throws the reader's own error, or a ``BrokenProperty``.
        let read: @Sendable ([UInt8]) throws -> Void

        init(_ seed: some Sequence<UInt8>, read: @escaping @Sendable ([UInt8]) throws -> Void) {
            self.seed = Array(seed)
            self.read = read
        }

        init(text seed: String, read: @escaping @Sendable (String) throws -> Void) {
            self.init(seed.utf8) { try read(String(decoding: $0, as: UTF8.self)) }
        }
    }

    private struct Unreadable: Error {}

    static let history: String = """
        {"time":"2026-09-01","kind":"sign_up","account":"ann","installation":"a","address":"192.0.2.1"}
        {"time":"2026-10-01T00:00:00Z","kind":"payout","account":"ann","amount":2500,"counterparty":"x","outcome":"fraud"}
        """

    private let readers: [Reader]

    init() throws {
        readers = try Self.reports() + Self.files() + Self.associationFiles() + Self.values()
    }

    var seeds: [[UInt8]] { readers.enumerated().map { [UInt8($0)] + $1.seed } }

    func check(_ input: [UInt8]) throws -> Bool {
        do {
            try readers[Int(input.first ?? 0) % readers.count].read(Array(input.dropFirst()))
            return true
        } catch  where !(error is BrokenProperty) {
            try requireOnePrintableLine("\(error)", as: "an error")
            return false
        }
    }

    private static func present<Value>(_ value: Value?) throws -> Value {
        guard let value else { throw Unreadable() }
        return value
    }

    private static func reports() throws -> [Reader] {
        let releases = try ReleaseRecords.simulated()
        return try PhonePlatform.allCases.flatMap { platform in
            let clean = try present(CleanMeasurements.judgedReport(on: platform).report)
            let plan = ProbePlan(inferredFrom: clean.json)
            let profile = PhoneProfile(of: clean)
            let report = Reader(clean.json.serialized()) { payload in
                let judged = JudgedReport(payload: payload, plan: plan)
                let report = try present(judged.report)
                try require(JudgedReport(report.json, plan: plan) == judged, "its tree is judged as its text is")
                let kept = report.keptBytes(under: plan).map { JudgedReport(payload: $0, plan: plan) }
                try require(kept == nil || kept?.judgement == judged.judgement, "what is kept is judged the same")
                _ = ScanAssessment(judged, releases: releases, lastAllowed: profile)
            }
            let judged = JudgedReport(clean.json, plan: plan)
            let storedProfile = Reader(profile.json.serialized()) { bytes in
                let stored = try present(PhoneProfile(json: JSONObject(parsing: bytes)))
                _ = ScanAssessment(judged, releases: releases, lastAllowed: stored)
            }
            return [report, storedProfile]
        }
    }

    private static func files() throws -> [Reader] {
        let clean = PhonePlatform.allCases.map { CleanMeasurements.judgedReport(on: $0) }
        return [
            Reader(try ReleaseRecords.simulated().fileContents) { bytes in
                let records = try ReleaseRecords(fileContents: bytes)
                let again = try? ReleaseRecords(fileContents: records.fileContents)
                try require(again?.fileContents == records.fileContents, "release records read back")
                for judged in clean { _ = ScanAssessment(judged, releases: records) }
            },
            Reader(RiskRule.fileContents(of: ["scam": 2.5, "mule": 3])) { bytes in
                let limits = try RiskRule.limits(fileContents: bytes)
                let again = try? RiskRule.limits(fileContents: RiskRule.fileContents(of: limits))
                try require(again == limits, "limits read back")
            },
            Reader(text: history) { _ = try ExistingCustomer.all(inHistory: $0.split(separator: "\n")) },
            Reader(#"{"entries":{"2c8cdddfd5e03bfc":{"status":"REVOKED","reason":"KEY_COMPROMISE"}}}"#.utf8) {
                _ = try RevocationList(json: $0)
            },
        ]
    }

    private static func associationFiles() throws -> [Reader] {
        var site = HandoffSite()
        site.origin = "https://example.com"
        site.appleApps = [CleanMeasurements.appleApp]
        site.androidApps = [CleanMeasurements.androidApp]
        let handoff = try AppHandoff(keys: .generate(), store: InMemoryStore(), accounts: NoAccounts(), site: site)
        let seeds: [PhonePlatform: String] = [
            .ios: #"{"applinks":{"details":[{"appIDs":["ABCDE12345.org.other"],"components":[{"/":"/shop/*"}]}]}}"#,
            .android: #"[{"relation":["delegate_permission/common.get_login_creds"],"target":{"namespace":"web"}}]"#,
        ]
        return PhonePlatform.allCases.map { platform in
            Reader(seeds[platform, default: ""].utf8) { file in
                let merged = try handoff.associationFile(for: platform, mergedInto: file)
                let again = try? handoff.associationFile(for: platform, mergedInto: merged)
                try require(again == merged, "merging twice adds nothing")
            }
        }
    }

    private static func values() throws -> [Reader] {
        [
            Reader(text: try Keyring.generate().secretLine) { line in
                let keyring = try Keyring(secretLine: line)
                try require((try? Keyring(secretLine: keyring.secretLine)) != nil, "a keyring reads back")
            },
            Reader(text: "1:app:degraded:patch_too_old,#2c8c:0") { _ = try present(SessionTrust($0)) },
            Reader(text: "1.4.0+52") { text in
                try require(present(ClientVersion(text)).description == text, "a version keeps its spelling")
            },
            Reader(text: "[2001:db8::1%eth0]:443") { _ = try ClientAddress.network(of: $0) },
        ]
    }
}

private struct NoAccounts: HandoffAccounts {
    func state(of account: AccountID) -> HandoffAccountState { .disabled }
}
