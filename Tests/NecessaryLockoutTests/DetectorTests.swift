import NecessaryLockout
import NecessaryTesting
import TestSupport
import Testing

struct DetectorTests {
    /// A clean phone, but for these members of these probes.
    func reasons(
        _ changes: JSONObject, ownNames: [String] = [], files: MeasurementDetector.JailbreakFiles = .lock
    ) async throws -> Set<TamperReason> {
        var results = CleanMeasurements.probeResults(on: .ios)
        for (probe, change) in changes.members {
            var answer = results[probe]?.object ?? [:]
            for (name, value) in change.object?.members ?? [] { answer[name] = value }
            results[probe] = change == .null ? nil : .object(answer)
        }
        let json = JSONValue.object(results).serialized()
        return try await MeasurementDetector(teams: ["EXAMPLE001"], ownNames: ownNames, jailbreakFiles: files) { json }
            .detect()
    }

    static let tampered: [(JSONObject, TamperReason)] = [
        (["sandbox": ["write_outside_sandbox_succeeded": true]], .jailbreak),
        (["jailbreak_files": ["found_paths": ["/Applications/Cydia.app"]]], .jailbreak),
        (["jailbreak_files": ["found_paths": ["/bin/sh", 3, "/var/jb"]]], .jailbreak),
        (["dyld_images": ["suspicious_tokens": ["ElleKit"]]], .jailbreak),
        (["dyld_images": ["suspicious_tokens": ["gadget", "frida"]]], .frida),
        (["environment": ["dyld_insert_libraries": "/usr/lib/hook.dylib"]], .frida),
        (["code_signing": ["team_identifier": "STRANGER01"]], .codeSignature),
        (["code_signing": ["signed": false, "team_identifier": ""]], .codeSignature),
        (["code_signing": ["signature_absent": true, "signature_parse_error": ""]], .codeSignature),
        // A probe that breaks the contract hides no other.
        (["sandbox": ["status": 3], "dyld_images": ["suspicious_tokens": ["frida"]]], .frida),
    ]

    static let honest: [JSONObject] = [
        [:],
        [
            "app_identity": ["executable_encrypted": true, "executable_sha256": ""],
            "code_integrity": ["checked": false],
        ],
        ["code_integrity": ["app_diff_bytes": 16]],
        ["debugger": ["traced": true], "network": ["vpn_active": true]],
        ["jailbreak_files": ["found_paths": ["/bin/bash", "/bin/sh", "/usr/sbin/sshd"]]],
        ["dyld_images": ["suspicious_tokens": ["flex", "shadow", "gadget", "substitute"]]],
        ["app_identity": ["bundle_id": "org.example.friday"], "dyld_images": ["suspicious_tokens": ["frida"]]],
        ["environment": ["dyld_insert_libraries": "/usr/lib/checker.dylib"], "code_signing": ["get_task_allow": true]],
        ["code_signing": ["team_identifier": ""]],
        ["code_signing": ["signed": false, "team_identifier": "STRANGER01", "signature_parse_error": "truncated"]],
        ["sandbox": ["write_outside_sandbox_succeeded": "true"]],
        [
            "sandbox": [
                "write_outside_sandbox_succeeded": true, "unread": ["write_outside_sandbox_succeeded": "denied"],
            ]
        ],
    ]

    @Test(arguments: tampered) func tamperingHasItsReason(changes: JSONObject, reason: TamperReason) async throws {
        #expect(try await reasons(changes) == [reason])
    }

    @Test(arguments: honest) func whatAnHonestPhoneCanShowIsNoReason(changes: JSONObject) async throws {
        #expect(try await reasons(changes) == [])
    }

    @Test(arguments: MeasurementDetector.probes) func aProbeThatWasNotMeasuredIsNoReason(probe: ProbeName) async throws
    {
        for answer: JSONValue in [.null, ["status": "error", "error": "denied"], ["status": "unsupported"]] {
            #expect(try await reasons(JSONObject([(probe.rawValue, answer)])) == [])
        }
    }

    @Test func theAppsOwnFrameworksAreNoTools() async throws {
        let loaded: JSONObject = ["dyld_images": ["suspicious_tokens": ["substrate", "frida"]]]
        #expect(try await reasons(loaded) == [.jailbreak, .frida])
        #expect(try await reasons(loaded, ownNames: ["SubstrateClient"]) == [.frida])
    }

    @Test func filesCanBeIgnored() async throws {
        #expect(try await reasons(["jailbreak_files": ["found_paths": ["/var/jb"]]], files: .ignore) == [])
    }

    @Test func measurementsThatAreNoJSONAreTheDetectorsError() async throws {
        let detector = try MeasurementDetector(teams: ["EXAMPLE001"], ownNames: [], jailbreakFiles: .lock) { [] }
        let phone = FakePhone()
        await phone.launch(detector: detector).run()
        #expect(phone.now.events.map(\.reason) == [.detectorError])
        #expect(phone.details(of: .detected) == ["JSONError"])
    }

    @Test(arguments: [[], ["EXAMPLE01"], ["EXAMPLE001", "EXAMPLE001."]] as [Set<String>])
    func aMistypedTeamIsRefused(teams: Set<String>) {
        #expect(throws: ConfigurationError.self) {
            try MeasurementDetector(teams: teams, ownNames: [], jailbreakFiles: .lock) { [] }
        }
    }

    @Test func aTeamInLowerCaseIsTheAppsOwn() async throws {
        let results = JSONValue.object(CleanMeasurements.probeResults(on: .ios)).serialized()
        let detector = try MeasurementDetector(teams: ["example001"], ownNames: [], jailbreakFiles: .lock) { results }
        #expect(try await detector.detect() == [])
    }

    @Test(.enabled(if: OutsideData.isPresent), arguments: ["complete", "partial", "incomplete", "invalid", "refused"])
    func noPublishedSampleLocks(name: String) async throws {
        let sample = try JSONValue(parsing: OutsideData.bytes(at: "necessary/samples/ios-5-\(name).json"))
        let results = try #require(sample["probe_results"] ?? sample["report"]?["probe_results"])
        let team = results["code_signing"]?["team_identifier"]?.string ?? "EXAMPLE001"
        let detector = try MeasurementDetector(teams: [team], ownNames: [], jailbreakFiles: .lock) {
            results.serialized()
        }
        #expect(try await detector.detect() == [])
    }
}
