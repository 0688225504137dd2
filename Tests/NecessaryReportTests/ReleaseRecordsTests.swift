import NecessaryTesting
import Testing

@testable import NecessaryReport

struct ReleaseRecordsTests {
    static let colons = Array(repeating: "D4", count: 32).joined(separator: ":")

    @Test func survivesItsFileInAnyEncoding() throws {
        let records = try ReleaseRecords([
            .jit(blocks: 3), Draft.android.with(.device, ["sdk_int": 36]), .ios, .storeBuild,
        ])
        let text = String(decoding: records.fileContents, as: UTF8.self)
        let windows = "\u{FEFF}" + text.replacing("\n", with: "\r\n")
        for bytes in [Array(text.utf8), Array(windows.utf8), windows.utf16.flatMap { $0.bigEndianBytes.reversed() }] {
            #expect(try ReleaseRecords(fileContents: bytes) == records)
        }
        #expect(
            text.hasPrefix("{\n  \"format\": 1,\n  \"apps\": [\n    {\n") && text.contains("\"block_bytes\": 65536\n"))
    }

    @Test func recordingARunTwiceChangesNothing() throws {
        #expect(try ReleaseRecords([.android, .ios, .android, .ios]) == ReleaseRecords([.android, .ios]))
    }

    @Test(arguments: [
        colons, colons.lowercased(), "\t SHA256: \(colons)\r\n", "SHA-256: \(colons)", colons.replacing(":", with: " "),
        "Signer #1 certificate SHA-256 digest: \(String(repeating: "d4", count: 32))",
    ])
    func readsAFingerprintAsToolsPrintIt(printed: String) throws {
        var records = ReleaseRecords()
        try records.addAndroidApp(package: "org.example.wallet", signers: [printed])
        #expect(try Draft.android.assessed(by: records).findings == [])
    }

    @Test(arguments: [
        (Draft.android.with(.fridaPorts, ["open_ports": [27042]]), "must be clean, and this one shows frida_port"),
        (Draft.android.signed(by: "66"), "whom its record does not name"),
        (Draft.android.answering(.tracer, ["status": "error"]), "has gaps: tracer.status"),
        (Draft.ios.with(.appIdentity, ["executable_sha256": ""]), "lacks the app's ID, version, hash or signer"),
        (Draft.android.with(.codeIntegrity, ["app_skipped_bytes": 1]), "the report is invalid"),
    ])
    func refusesARunThatIsNoReferenceAndChangesNothing(run: Draft, complaint: String) throws {
        var records = try ReleaseRecords.starter()
        let error = #expect(throws: ReleaseError.self) { try records.record(run.judged) }
        #expect(error?.description.contains(complaint) == true)
        #expect(try records == .starter())
    }

    @Test func aHostsStoresAndWordsSurviveTheFileAndExcuseOnlyThemselves() throws {
        var records = try ReleaseRecords([.android])
        try records.addStore(package: "org.example.market")
        try records.addExpectedWord("GadgetKit")
        records = try ReleaseRecords(fileContents: records.fileContents)

        func phone(from installer: String, loading word: JSONValue) -> Draft {
            Draft.android.installed(by: .string(installer)).with(
                .otherAccess, ["sms_app": app("org.texts", from: installer)]
            )
            .with(.runtimeMaps, ["suspicious_tokens": [word]]).with(.instrumentationThreads, ["token_threads": [word]])
        }
        #expect(try phone(from: "org.example.market", loading: "gadget").assessed(by: records).findings == [])
        #expect(
            try phone(from: "org.example.bazaar", loading: "frida").assessed(by: records).codes
                == [.otherInstaller, .sideloadedPhoneApp, .hookLibrary, .hookThread])
        #expect(throws: ReleaseError(#"the store "a store" is no package name"#)) {
            try records.addStore(package: "a store")
        }
        #expect(throws: ReleaseError(#"the expected word "" must be 1 to 100 printable characters"#)) {
            try records.addExpectedWord("")
        }
    }

    @Test func aReferenceRunTeachesItsFrameworksAndItsDebuggerThread() throws {
        let runs = [
            Draft.ios.with(.dyldImages, ["suspicious_tokens": ["flex"]]),
            .android.with(.debugState, ["jdwp_thread": true]),
        ]
        let records = try ReleaseRecords(fileContents: ReleaseRecords(runs).fileContents)
        #expect(try runs.flatMap { try $0.assessed(by: records).findings } == [])
        #expect(
            try Draft.ios.with(.dyldImages, ["suspicious_tokens": ["shadow"]]).assessed(by: records).codes == [
                .ambiguousLibrary
            ])
    }

    @Test func theInstallerOfAReferenceRunIsNoStoreForOtherApps() throws {
        let sideloaded = Draft.android.installed(by: "com.android.packageinstaller")
        let phone = sideloaded.with(.otherAccess, ["sms_app": app("org.texts", from: "com.android.packageinstaller")])
        #expect(try phone.assessed(by: ReleaseRecords([sideloaded])).codes == [.sideloadedPhoneApp])
        var records = ReleaseRecords()
        #expect(throws: ReleaseError("com.android.packageinstaller installs whatever is sideloaded, so it is no store"))
        {
            try records.addStore(package: "com.android.packageinstaller")
        }
    }

    @Test func aRotatedKeyIsRecordedBesideTheOldOne() throws {
        let rotated = Draft.android.signed(by: "66", lineage: ["d4", "66"])
        let records = try ReleaseRecords([.android, rotated])
        #expect(try rotated.assessed(by: records).findings == [])
        #expect(try Draft.android.assessed(by: records, after: rotated).findings == [])
    }

    @Test(arguments: [
        (#""format": 1"#, #""format": 2"#, "the records are in format 2, and this version reads only 1"),
        (#""format": 1,"#, #""format": 1"#, "not JSON: a missing comma or colon on line 3"),
        ("most_code_bytes", "most_code_byte", "apps[0].builds[0].phones[0].most_code_byte is none of"),
        ("9000000", "-1", "apps[0].builds[0].phones[0].most_code_bytes must be a whole number, 0 or more"),
        ("65536", "0", "apps[0].builds[0].phones[0].block_bytes must be above 0"),
        (#""a1a1"#, #""a1"#, "apps[0].builds[0].sha256 must be 64 hexadecimal digits"),
        (#""android""#, #""Android""#, #"apps[0].platform must be "android" or "ios""#),
        (String(repeating: "d4", count: 32), String(colons.prefix(59)), "is a SHA-1 fingerprint"),
        ("EXAMPLE001", "EXAMPLE", "is no team ID"),
    ])
    func namesThePlaceOfAMistake(good: String, bad: String, complaint: String) throws {
        let text = String(decoding: try ReleaseRecords([.jit(blocks: 3), .ios]).fileContents, as: UTF8.self)
        let error = #expect(throws: ReleaseError.self) {
            try ReleaseRecords(fileContents: Array(text.replacing(good, with: bad).utf8))
        }
        #expect(error?.description.contains(complaint) == true)
    }
}
