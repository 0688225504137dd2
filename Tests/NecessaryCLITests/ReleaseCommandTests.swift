import Foundation
import NecessaryTesting
import Testing

@testable import NecessaryCLI

final class ReleaseCommandTests {
    let file = FileManager.default.temporaryDirectory.appendingPathComponent("releases-\(UUID()).json").path

    deinit { try? FileManager.default.removeItem(atPath: file) }

    func report(_ platform: PhonePlatform = .android, change: (inout JSONObject) -> Void = { _ in }) -> [UInt8] {
        CleanMeasurements.judgedReport(on: platform, change: change).report?.json.serialized() ?? []
    }

    func record(_ words: String..., input: [UInt8] = []) async -> Outcome {
        await Outcome(of: ["release", "record", "--into", file] + words, input: input)
    }

    func next(_ report: [UInt8]) async throws -> String? {
        try await Outcome(of: ["judge", "--json", "--releases", file, "-"], input: report).records().first?["next"]?
            .string
    }

    @Test func writesAndThenExtendsTheRecords() async throws {
        #expect(await record("-", input: report()) == Outcome(output: "\(file): written\n"))
        #expect(try await [next(report()), next(report(.ios))] == ["allow", "review"])
        #expect(await record("-", input: report(.ios)) == Outcome(output: "\(file): extended\n"))
        #expect(try await [next(report()), next(report(.ios))] == ["allow", "allow"])
        #expect(await record("-", input: report()) == Outcome(output: "\(file): holds all this already\n"))
    }

    @Test func startsFromSignersAlone() async throws {
        let signer = Array(repeating: "D4", count: 32).joined(separator: ":")
        let outcome = await record(
            "--package", "org.example.wallet", "--signer", signer, "--bundle-id", "org.example.wallet", "--team",
            "EXAMPLE001")
        #expect(outcome.code == .success)
        #expect(try await [next(report()), next(report(.ios))] == ["allow", "allow"])
    }

    @Test func addsAStoreAndAnExpectedWord() async throws {
        _ = await record("-", input: report())
        let phone = report {
            $0["runtime_maps"]?["suspicious_tokens"] = ["gadget"]
            $0["other_access"]?["sms_app"] = ["package": "org.texts", "system": false, "installer": "org.market"]
        }
        #expect(try await next(phone) == "review")
        #expect(await record("--expected-word", "GadgetKit") == Outcome(output: "\(file): extended\n"))
        #expect(try await next(phone) == "second_factor")
        #expect(await record("--store", "org.market") == Outcome(output: "\(file): extended\n"))
        #expect(try await next(phone) == "allow")
    }

    @Test func showsFindingsAsText() async throws {
        _ = await record("-", input: report())
        let hooked = report {
            $0["runtime_maps"]?["suspicious_tokens"] = ["frida\u{1B}[2J"]
            $0["network"]?["vpn_active"] = true
        }
        let lines = await Outcome(of: ["judge", "--releases", file, "-"], input: hooked).output.split(separator: "\n")
        #expect(
            lines.dropFirst() == [
                #"  hook_library  strong: suspicious_tokens: frida\u{1b}[2J"#,
                "  vpn           common: vpn_active is true",
                "  next: review (coverage: full)",
            ])
    }

    @Test func aMistakeLeavesTheFileAsItWas() async throws {
        try Data("{\"format\": 1, \"app\": []}".utf8).write(to: URL(fileURLWithPath: file))
        let unreadable = await record("-", input: report())
        #expect(unreadable.code == .cannotRun && unreadable.errors.contains("\(file): app is none of format, apps"))

        try Data().write(to: URL(fileURLWithPath: file))
        let mistakes = [
            (
                await record("-", input: report { $0["tracer"]?["tracer_pid"] = 7 }),
                "-: a reference phone must be clean"
            ),
            (await record(), "name a report"), (await record("--package", "a.b"), "go together"),
            (await Outcome(of: ["release", "--into", file]), "the only action is 'record'"),
        ]
        for (outcome, complaint) in mistakes {
            #expect(outcome.code == .cannotRun && outcome.errors.contains(complaint))
        }
        #expect(FileManager.default.contents(atPath: file)?.isEmpty == true)
    }
}
