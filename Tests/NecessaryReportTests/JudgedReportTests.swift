import NecessaryCore
import NecessaryReport
import TestSupport
import Testing

struct JudgedReportTests {
    @Test(arguments: [(PhonePlatform.android, 26), (.ios, 19)])
    func anHonestPhoneAnswersEveryProbe(platform: PhonePlatform, count: Int) throws {
        let draft = Draft(platform)
        let probes = try #require(draft.report().json["probe_results"]?.object).members.map {
            ProbeName(rawValue: $0.name)
        }
        #expect(probes.count { $0.exists(on: platform) } == count)
        #expect(draft.judged.judgement == .complete)
        #expect(draft.findings == [])
        #expect(try draft.report().platform == platform)
    }

    @Test func probesBelongToPlatforms() {
        #expect(ProbeName.tracer.exists(on: .android) && !ProbeName.tracer.exists(on: .ios))
        #expect(ProbeName.sandbox.exists(on: .ios) && !ProbeName.sandbox.exists(on: .android))
    }

    @Test func tamperingIsStillCompleteEvidence() {
        let draft = Draft.android.with(.codeIntegrity, ["app_diff_bytes": 16]).with(.rootShell, ["su_found": true])
        #expect(draft.judged.judgement == .complete)
    }

    @Test func theWorstCauseDecides() {
        let partial = Draft.android.with(.codeIntegrity, ["protect_restore_failures": 1])
        let incomplete = partial.with(.network, ["vpn_active": nil])
        let invalid = incomplete.with(.location, ["fix_time": 1])
        let refused = invalid.with(.mounts, ["status": nil])
        let judgements = [Draft.android, partial, incomplete, invalid, refused].map(\.judged.judgement)
        #expect(judgements == [.complete, .partial, .incomplete, .invalid, .refused])
        #expect(judgements.reversed().sorted() == judgements)
        #expect(invalid.judged.findings.map(\.judgement) == [.invalid, .incomplete, .partial])
        #expect(refused.findings == ["member_missing mounts.status"])
    }

    @Test func findingsAreBoundedAndKeepTheWorst() {
        let draft = Draft.android.with(.rootFiles, ["unread": reasons(64)]).with(.mounts, ["unread": reasons(64)])
            .with(.location, ["fix_time": 1])
        #expect(draft.findings.count == 64)
        #expect(draft.judged.judgement == .invalid)
    }

    @Test(arguments: ProbeName.personal)
    func dropsAPersonalProbeThatWasNotAskedFor(probe: ProbeName) throws {
        let others = ProbeName.personal.filter { $0 != probe }
        let draft = Draft.android.answering(probe, "malformed").asking([.tracer], optional: others)
        #expect(try draft.report().json == Draft.android.answering(probe, nil).json)
        #expect(draft.asking([], optional: [probe]).findings == ["wrong_type \(probe)"])
        #expect(draft.asking([probe]).findings == ["wrong_type \(probe)"])
    }

    @Test func aStoredReportIsJudgedAlike() throws {
        let draft = Draft.android.with(.rootFiles, ["unread": ["/sbin/\u{1B}su": "denied"]])
            .with(.location, ["accuracy_m": 35.0]).asking([.rootFiles], optional: [.location])
        let stored = try JSONObject(parsing: draft.report().json.serialized())
        #expect(JudgedReport(stored, plan: draft.plan) == draft.judged)
    }

    @Test func findingsEscapeAndCutWhatAPhoneSays() {
        let draft = Draft.ios.answering(.sandbox, ["status": "error", "error": text(500, of: "\u{1B}\n")])
        let cause = String(repeating: #"\u{1b}\u{a}"#, count: 40)
        #expect(draft.judged.findings.map(\.description) == ["sandbox.status: is error (\(cause)…)"])
    }

    @Test(arguments: [
        ["status": "error", "error": "SECRET"] as JSONValue, ["status": "unsupported", "reason": "SECRET"],
        ["status": "ok", "unread": ["SECRET": "SECRET", "latitude": "SECRET"]], ["status": "SECRET"],
        ["status": "ok", "latitude": 123.456], ["status": "ok", "unread": ["SECRET": ""]],
    ])
    func findingsQuoteNothingPersonal(answer: JSONValue) {
        let findings = Draft.android.answering(.location, answer).asking([.location]).judged.findings
        #expect(!findings.isEmpty)
        #expect(findings.allSatisfy { !$0.description.contains("SECRET") && !$0.description.contains("123") })
    }

    @Test func infersAPlanFromWhatIsThere() {
        let plan = ProbePlan(inferredFrom: Draft.ios.answering(.sandbox, nil).answering(.tracer, [:]).json)
        let names =
            "app_identity code_integrity code_signing debugger dyld_images environment jailbreak_files simulator"
        #expect(plan.required.map(\.rawValue).joined(separator: " ") == names)
        #expect(plan.optional == ProbeName.personal)
    }

    @Test(.enabled(if: OutsideData.isPresent))
    func theVendorsSamplesGetTheirPublishedJudgement() throws {
        let paths = try OutsideData.files(in: "necessary/samples")
        #expect(paths.count == 11)
        for path in paths {
            let sample = try JSONObject(parsing: OutsideData.bytes(at: path))
            func probes(_ list: String) throws -> [ProbeName] {
                try #require(sample["plan"]?[list]?.array).compactMap(\.string).map(ProbeName.init)
            }
            let plan = try ProbePlan(required: probes("required_probes"), optional: probes("optional_probes"))
            let judged = JudgedReport(try #require(sample["report"]?.object), plan: plan)
            #expect(judged.judgement.rawValue == sample["expect"]?.string, "\(path)")
        }
    }
}
