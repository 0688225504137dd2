import NecessaryCore
import NecessaryReport
import Testing

/// Nothing is required here, which shows that contradictions count anyway and keeps gaps out of the findings.
struct ContradictionTests {
    let android = Draft.android.asking([], optional: ProbeName.personal)
    let ios = Draft.ios.asking([], optional: ProbeName.personal)

    @Test(arguments: ["core", "ext", "app"])
    func anAndroidRegionAddsUp(region: String) {
        let wrongSum = ["coverage_sum_wrong code_integrity.\(region)_expected_bytes"]
        for term in ["skipped", "unreadable"] {
            #expect(android.with(.codeIntegrity, ["\(region)_\(term)_bytes": 1]).findings == wrongSum)
        }
        for term in ["compared", "skipped", "unreadable"] {
            #expect(android.with(.codeIntegrity, ["\(region)_\(term)_bytes": nil]).findings == wrongSum)
        }
        let denied = android.with(.codeIntegrity, ["\(region)_complete": false])
        #expect(denied.findings == ["coverage_contradicted code_integrity.\(region)_complete"])
        #expect(denied.judged.judgement == .invalid)
        #expect(android.with(.codeIntegrity, ["\(region)_complete": nil]).findings == [])
    }

    @Test func anEmptyOrShortRegionIsNotComplete() {
        let contradiction = ["coverage_contradicted code_integrity.ext_complete"]
        let empty = android.with(.codeIntegrity, ["ext_expected_bytes": 0, "ext_compared_bytes": 0])
        let short = android.with(.codeIntegrity, ["ext_compared_bytes": 2_999_999, "ext_skipped_bytes": 1])
        #expect(empty.findings == contradiction)
        #expect(short.findings == contradiction)
    }

    @Test func theLargestFiguresDoNotOverflow() {
        func findings(_ figure: Int64) -> [String] {
            android.with(
                .codeIntegrity, ["app_skipped_bytes": .integer(figure), "app_unreadable_bytes": .integer(figure)]
            )
            .findings
        }
        #expect(findings(1 << 53) == ["coverage_sum_wrong code_integrity.app_expected_bytes"])
        #expect(findings(.max).first == "out_of_range code_integrity.app_skipped_bytes")
    }

    @Test func aFailedProbeContradictsNothing() {
        #expect(android.with(.codeIntegrity, ["status": "error", "app_skipped_bytes": 1]).findings == [])
    }

    /// One of four images was skipped, and its size is unknown.
    var oneSkipped: Draft {
        ios.with(.codeIntegrity, ["app_images_compared": 3, "app_images_skipped": 1, "app_complete": false])
    }

    var allSkipped: Draft {
        ios.with(
            .codeIntegrity,
            [
                "checked": false, "app_images_compared": 0, "app_images_skipped": 4, "app_compared_bytes": 0,
                "app_skipped_bytes": 8_000_000, "app_complete": false, "main_executable_compared": false,
            ])
    }

    @Test func imagesAndBytesAddUp() {
        #expect(oneSkipped.findings == [])
        #expect(allSkipped.findings == [])
        let images = oneSkipped.with(.codeIntegrity, ["app_images_unreadable": 1])
        #expect(images.findings == ["coverage_sum_wrong code_integrity.app_images_expected"])
        let bytes = ios.with(.codeIntegrity, ["app_expected_bytes": 8_000_001])
        #expect(bytes.findings == ["coverage_sum_wrong code_integrity.app_expected_bytes"])
    }

    @Test func claimsFitTheImageCounts() {
        let cases: [(String, Draft, KeyValuePairs<String, JSONValue?>)] = [
            ("app_complete", ios, ["app_complete": false]),
            ("app_complete", oneSkipped, ["app_complete": true]),
            ("main_executable_compared", ios, ["main_executable_compared": false]),
            ("main_executable_compared", allSkipped, ["main_executable_compared": true]),
            ("app_unreadable_bytes", ios, ["app_unreadable_bytes": 1, "app_expected_bytes": 8_000_001]),
            ("app_skipped_bytes", ios, ["app_skipped_bytes": 1, "app_expected_bytes": 8_000_001]),
            ("app_compared_bytes", ios, ["app_compared_bytes": 0, "app_expected_bytes": 0]),
            ("app_compared_bytes", allSkipped, ["app_compared_bytes": 1, "app_expected_bytes": 8_000_001]),
            ("checked", ios, ["checked": false]),
            ("checked", allSkipped, ["checked": true]),
            ("app_images_not_compared", ios, ["app_images_not_compared": reasons(1)]),
            ("app_images_not_compared", oneSkipped, ["app_images_not_compared": reasons(0)]),
            ("app_images_not_compared", allSkipped, ["app_images_not_compared": reasons(5)]),
        ]
        for (field, draft, change) in cases {
            #expect(draft.with(.codeIntegrity, change).findings == ["coverage_contradicted code_integrity.\(field)"])
        }
    }

    @Test(arguments: [1, 4])
    func imagesLeftOutNeedNotAllBeNamed(count: Int) {
        #expect(allSkipped.with(.codeIntegrity, ["app_images_not_compared": reasons(count)]).findings == [])
    }

    @Test func imageFiguresAreComparedOnlyWhenAllAreThere() {
        #expect(ios.with(.codeIntegrity, ["app_images_expected": 9, "app_skipped_bytes": nil]).findings == [])
    }

    @Test(arguments: [
        ("wx_bytes", 1 as JSONValue), ("wx_smallest_bytes", 1), ("wx_largest_bytes", 1),
        ("wx_size_classes", "65536:2,4096:1"), ("wx_size_classes", "99999999999999999999:1"),
    ])
    func noMappingsHaveNoSizes(field: String, value: JSONValue) {
        let draft = android.with(.execMappings, [field: value])
        #expect(draft.findings == ["mappings_contradicted exec_mappings.wx_mappings"])
        #expect(draft.with(.execMappings, ["wx_mappings": 3]).findings == [])
    }

    @Test func newSystemsCanMeasureRecording() {
        let contradiction = ["recording_contradicted screen_capture.recording_status"]
        let denied = android.with(.screenCapture, ["recording_status": "unsupported"])
        #expect(denied.with(.device, ["sdk_int": 35]).findings == contradiction)
        #expect(denied.with(.device, ["sdk_int": 34]).findings == [])
        #expect(denied.with(.device, ["sdk_int": nil]).findings == [])
        #expect(ios.with(.screenCapture, ["recording_status": "unsupported"]).findings == contradiction)
        #expect(ios.with(.screenCapture, ["recording_status": "unavailable"]).findings == [])
    }

    @Test func bothLocationProbesDescribeOneFix() {
        let twoFixes = ios.with(.location, ["fix_time": 1_790_000_001])
        #expect(twoFixes.findings == ["two_location_fixes mock_location.fix_time"])
        #expect(twoFixes.with(.mockLocation, ["fix_time": nil]).findings == [])
        #expect(twoFixes.with(.location, ["status": "error"]).findings == [])
        #expect(twoFixes.asking([], optional: [.mockLocation]).findings == [])
    }
}
