import NecessaryTesting
import Testing

/// A report must not gain by measuring less.
struct CoverageTests {
    @Test func aPhoneThatHidesItsKindIsNotAllowed() throws {
        let releases = try ReleaseRecords([.jit(blocks: 4)])
        let swollen = Draft.jit(blocks: 400).asking([])
        #expect(try swollen.assessed(by: releases).next == .review)
        let hidden = [
            swollen.answering(.device, ["status": "error"]), swollen.answering(.device, nil),
            swollen.with(.device, ["sdk_int": nil]), swollen.with(.device, ["abi": nil]),
            swollen.with(.device, ["page_size": nil]),
        ]
        for draft in hidden {
            let assessment = try draft.assessed(by: releases)
            #expect(assessment.coverage == .incomplete && assessment.next == .scanAgain)
        }
    }

    @Test(arguments: [
        Draft.ios.answering(.device, nil), .ios.answering(.device, ["status": "error"]),
        .android.with(.device, ["unread": ["model": "denied"]]), .android.answering(.appHost, ["status": "error"]),
        .android.with(.appHost, ["unread": ["other_app_code": "denied"]]),
    ])
    func aGapInAProbeThatIsSentUnaskedCounts(draft: Draft) throws {
        let assessment = try draft.asking([]).assessed(by: .starter())
        #expect(assessment.judgement == .complete && assessment.coverage == .incomplete)
    }

    @Test func writableCodeWithNoSizeIsNotAllowed() throws {
        let unsized = Draft.android.with(.execMappings, ["wx_mappings": 3, "wx_bytes": nil, "wx_size_classes": nil])
        #expect(try unsized.assessed(by: ReleaseRecords([.android])).coverage == .incomplete)
    }

    @Test func aFileThatAStoreMayHaveMadeIsNeitherHeldNorAllowedWhileThatIsUnknown() throws {
        let releases = try ReleaseRecords([.android, .storeBuild])
        let drafts = [
            Draft.android.on(level: 30).with(
                .appIdentity, ["apk_sha256": digest("77"), "unread": ["installer_package": "denied"]]),
            Draft.storeBuild.with(.appIdentity, ["executable_sha256": digest("77"), "executable_encrypted": nil])
                .answering(.codeIntegrity, ["status": "error"]),
            Draft.storeBuild.with(.codeSigning, ["signing_identifier": ""]),
        ]
        for draft in drafts {
            let assessment = try draft.asking([]).assessed(by: releases)
            #expect(assessment.findings == [] && assessment.coverage == .incomplete)
        }
    }

    @Test func aRuntimeThatWasRecordedMustNotFail() throws {
        let failed = Draft.android.answering(.runtime, ["status": "error"]).asking([])
        #expect(try failed.assessed(by: ReleaseRecords([.android])).coverage == .incomplete)
    }

    @Test func whatACollectorNeverSendsIsNoGap() throws {
        let older = Draft.android.answering(.appHost, nil).answering(.runtime, nil).with(.device, ["page_size": nil])
            .asking([])
        #expect(try older.with(.device, ["sdk_int": 30]).assessed(by: ReleaseRecords([older])).coverage == .full)
    }

    @Test(arguments: [5, 7] as [Int64], [Draft.ios, .storeBuild])
    func anExcusedDifferenceIsNoComparison(collector: Int64, draft: Draft) throws {
        let excused = draft.with("collector_version", .integer(collector))
            .with(.codeIntegrity, ["app_diff_bytes": 4096])
        let assessment = try excused.assessed(by: ReleaseRecords([draft]))
        #expect(assessment.codes == [.collectorFalseAlarm] && assessment.coverage == .partial)
    }

    @Test func onlyEncryptionExcusesASkippedImage() throws {
        func coverage(skipping count: Int64, because reasons: JSONValue?) throws -> ScanAssessment.Coverage {
            try Draft.storeBuild.with(
                .codeIntegrity,
                [
                    "app_images_expected": .integer(3 + count), "app_images_skipped": .integer(count),
                    "app_images_not_compared": reasons,
                ]
            ).assessed(by: .starter()).coverage
        }
        #expect(try coverage(skipping: 2, because: ["Wallet": "encrypted", "Kit": "Encrypted file"]) == .encrypted)
        #expect(try coverage(skipping: 2, because: ["Wallet": "encrypted", "Kit": "updated on disk"]) == .partial)
        #expect(try coverage(skipping: 2, because: ["Wallet": "encrypted"]) == .partial)
        #expect(
            try [coverage(skipping: 1, because: nil), coverage(skipping: 2, because: nil)] == [.encrypted, .partial])
        let fullList = JSONObject(uniqueMembers: (0..<64).map { ("Kit\($0)", "encrypted") })
        #expect(try coverage(skipping: 70, because: .object(fullList)) == .encrypted)
    }
}
