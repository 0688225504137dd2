import Foundation
import NecessaryTesting
import TestSupport
import Testing

struct FindingTests {
    let releases: ReleaseRecords
    let hooked = Draft.android.with(.fridaPorts, ["open_ports": [27042]])

    init() throws {
        releases = try ReleaseRecords([.android, .ios])
    }

    @Test(arguments: FindingCase.all) func isRaisedByTheSuspectReadingAndNotByTheHonestOne(row: FindingCase) throws {
        let releases = try row.runs.isEmpty ? .starter() : ReleaseRecords(row.runs)
        let suspect = try row.suspect.assessed(by: releases, after: row.earlier)
        #expect(suspect.codes.contains(row.code) && suspect.next == row.next, "\(suspect.findings)")

        let honest = try (row.honest ?? Draft(row.suspect.report().platform)).assessed(by: releases, after: row.earlier)
        #expect(!honest.codes.contains(row.code) && honest.next == .allow, "\(honest.findings)")
    }

    @Test func everyCodeHasACaseAndALineInTheManual() throws {
        #expect(Set(FindingCase.all.map(\.code)) == Set(ScanFinding.Code.all))
        let page = try String(contentsOf: projectFile("docs/findings.md"), encoding: .utf8)
        for code in ScanFinding.Code.all {
            let response = ScanRules().response(to: code).rawValue.replacing("_", with: " ")
            let rows = ["measured", "collector", "judgement"].map {
                "| `\(code)` | \(code.weight) | \(response) | \($0) |"
            }
            let hasRow = rows.contains { page.contains($0) }
            #expect(hasRow, "\(code)")
        }
    }

    @Test(arguments: [Draft.android, .ios]) func everyProbeCanRaiseAFindingAndACleanPhoneRaisesNone(draft: Draft) throws
    {
        let assessment = try draft.assessed(by: releases, after: draft)
        #expect(assessment.findings == [] && assessment.coverage == .full)
        #expect(Set(draft.plan.required + draft.plan.optional).isSubset(of: ScanFinding.Code.all.flatMap(\.probes)))
    }

    @Test func whatIsCommonAddsUpToNothing() throws {
        let phone = Draft.android.with(.developerSettings, ["adb_enabled": true]).with(.network, ["vpn_active": true])
            .with(.selinux, ["mode": "unknown"]).with(.rootFiles, ["found_paths": ["/system/xbin/busybox"]])
            .with(
                .accessibility, ["services": [app("org.reader", from: "com.android.vending")], "touches_injected": 9])
        let assessment = try phone.assessed(by: releases)
        #expect(assessment.findings.count == 5 && ScanRules().decision(on: assessment, isForAction: true) == .allow)
    }

    @Test func weakFindingsCountOnlyAcrossProbes() throws {
        let custom = Draft.android.with(
            .systemProperties, ["properties": ["ro.secure": "0", "ro.boot.flash.locked": "0"]])
        #expect(try custom.assessed(by: releases).next == .allow)
        let both = try custom.with(.instrumentationThreads, ["glib_threads": ["gmain"]]).assessed(by: releases)
        #expect(both.next == .secondFactor)
        var rules = ScanRules()
        #expect(rules.decision(on: both, isForAction: false, exempting: [.glibThread]) == .allow)
        rules.responses[.glibThread] = .allow
        #expect(rules.decision(on: both, isForAction: false) == .allow)
    }

    @Test func onlyTwoKindsOfStrongEvidenceBlockAndOnlyAnAction() throws {
        let oneKind = try hooked.with(.tracer, ["tracer_pid": 7]).assessed(by: releases)
        let twoKinds = try hooked.with(.rootFiles, ["found_paths": ["/sbin/su"]]).assessed(by: releases)
        #expect(ScanRules().decision(on: oneKind, isForAction: true) == .review)
        #expect(ScanRules().decision(on: twoKinds, isForAction: true) == .block && twoKinds.next == .review)
    }

    @Test func whatWasNotMeasuredIsNeitherAFindingNorClean() throws {
        let gaps = [
            Draft.android.answering(.tracer, ["status": "error", "tracer_pid": 7]),
            Draft.android.with(.rootShell, ["su_found": true, "unread": ["su_found": "timeout"]]),
            Draft.android.answering(.fridaPorts, nil).asking([]), Draft.ios.answering(.codeIntegrity, nil).asking([]),
            Draft.ios.with(.appIdentity, ["executable_sha256": ""]),
            Draft.ios.with(.codeSigning, ["team_identifier": "", "signature_parse_error": "truncated"]),
        ]
        for draft in gaps {
            let assessment = try draft.assessed(by: releases)
            #expect(assessment.findings == [] && assessment.coverage == .incomplete && assessment.next == .scanAgain)
        }
    }

    @Test func whatWasMeasuredCountsInAnIncompleteReport() throws {
        let assessment = try hooked.with(.fridaPorts, ["unread": ["27043": "timeout"]])
            .answering(.tracer, ["status": "error"]).assessed(by: releases)
        #expect(assessment.judgement == .incomplete && assessment.codes == [.fridaPort] && assessment.next == .review)
    }

    @Test func aReportThatContradictsItselfIsHeldAndARefusedOneIsAskedForAgain() throws {
        #expect(try Draft.android.with(.codeIntegrity, ["app_skipped_bytes": 1]).assessed(by: releases).next == .review)
        #expect(try Draft.android.with("version", 2).assessed(by: releases).next == .scanAgain)
    }

    @Test func anEncryptedBuildPassesOnlyWhereTheHostShipsSuchAndIsNeverFullyCompared() throws {
        let noFrameworks = Draft.storeBuild.with(
            .codeIntegrity,
            [
                "checked": false, "app_images_expected": 1, "app_images_compared": 0, "app_compared_bytes": 0,
                "app_expected_bytes": 5_000_000,
            ])
        let unsaid = Draft.storeBuild.with(.appIdentity, ["executable_encrypted": nil])
        for draft in [.storeBuild, noFrameworks, unsaid] {
            let assessment = try draft.assessed(by: .starter())
            #expect(assessment.coverage == .encrypted && assessment.next == .allow && assessment.judgement != .complete)
            #expect(try draft.assessed(by: releases).next == .scanAgain)
            #expect(try draft.assessed(by: ReleaseRecords([draft])).coverage == .encrypted)
        }
        let unreadable = Draft.storeBuild.with(.codeIntegrity, ["app_images_compared": 2, "app_images_unreadable": 1])
        #expect(try unreadable.assessed(by: .starter()).coverage == .partial)
    }

    @Test func evidenceIsEscapedAndPersonalEvidenceIsNotPrinted() throws {
        let findings = try Draft.android.with(.runtimeMaps, ["suspicious_tokens": ["\u{1B}[2J\n"]])
            .with(.otherAccess, ["remote_access_apps": [app("org.private", from: nil)]]).assessed(by: releases).findings
        #expect("\(findings)" == #"[hook_library: suspicious_tokens: \u{1b}[2J\u{a}, remote_control_app]"#)
        #expect(findings.last?.evidence == "remote_access_apps: org.private" && findings.last?.collectorVersion == 15)
    }

    @Test func anExemptedBuildIsStillHeldToItsSizes() throws {
        let assessment = try Draft.android.with(.appIdentity, ["apk_sha256": digest("77")]).loading(bytes: 90_000_000)
            .assessed(by: releases)
        #expect(ScanRules().decision(on: assessment, isForAction: true, exempting: [.unknownBuild]) == .secondFactor)
    }

    @Test func recordsThatNameNoModelHoldNoVariant() throws {
        let old = try ReleaseRecords([Draft.android.with(.device, ["model": nil])])
        #expect(
            try Draft.android.with(.appIdentity, ["apk_sha256": digest("77")]).assessed(by: old).codes == [
                .unexpectedVariant
            ])
    }

    @Test func aValueLeftOutOnceIsStillComparedLater() throws {
        let silent = try Draft.android.answering(.device, ["status": "error"]).assessed(by: releases, after: .android)
        let kept = try #require(silent.profile.flatMap { PhoneProfile(json: $0.json) })
        #expect(kept == PhoneProfile(of: try Draft.android.report()))
    }

    @Test(.enabled(if: OutsideData.isPresent)) func theVendorsCompleteSamplesAreAllowed() throws {
        var complete: [JudgedReport] = []
        for file in try OutsideData.files(in: "necessary/samples") {
            let sample = try JSONValue(parsing: OutsideData.bytes(at: file))
            guard sample["expect"] == "complete", let report = sample["report"]?.object else { continue }
            complete.append(JudgedReport(report, plan: ProbePlan(inferredFrom: report)))
        }
        var releases = ReleaseRecords()
        for judged in complete { try releases.record(judged) }
        #expect(complete.map { ScanAssessment($0, releases: releases).next } == [.allow, .allow, .allow])
        #expect(complete.allSatisfy { ScanAssessment($0, releases: releases).findings.isEmpty })
    }
}
