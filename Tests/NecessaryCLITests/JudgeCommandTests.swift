import Foundation
import NecessaryCore
import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryCLI

struct JudgeCommandTests {
    /// An iOS report with one failed probe. Its text makes base64 use both characters in which the alphabets differ.
    let report: JSONObject = {
        var results = CleanMeasurements.probeResults(on: .ios)
        results["sandbox"] = ["status": "error", "error": "é😀\u{1B}???>>>"]
        return CleanMeasurements.unsignedReport(on: .ios, collector: 9, results: results)
    }()

    let expected = Outcome(
        output: #"{"file":"-","judgement":"incomplete","findings":[{"code":"probe_not_ok","judgement":"incomplete","#
            + #""probe":"sandbox","field":"status","description":"sandbox.status: is error (é😀\\u{1b}???>>>)"}]}"#
            + "\n")

    func judge(_ input: some Sequence<UInt8>) async -> Outcome {
        await Outcome(of: ["judge", "--json", "-"], input: Array(input))
    }

    func causes(_ document: JSONValue) async throws -> [String?] {
        try #require(await judge(document.serialized()).records().first?["findings"]?.array).map { $0["code"]?.string }
    }

    func sample(requiring probes: JSONValue) -> JSONValue {
        ["plan": ["required_probes": probes, "optional_probes": []], "report": .object(report)]
    }

    var forms: [String] {
        let payload = Base64URL.encode(report.serialized())
        let documents: [JSONValue] = [
            .object(report), sample(requiring: ["sandbox"]), ["report": .object(report)], .string(payload),
            ["report_payload": .string(payload), "report_signature": "AA"],
        ]
        let wrapped = Data(report.serialized() + [0x20]).base64EncodedString(options: .lineLength64Characters)
        return documents.map { String(decoding: $0.serialized(), as: UTF8.self) } + [payload, payload + "==", wrapped]
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["", "\u{FEFF}"])
    func readsEveryFormAsEditorsSaveIt(encoding: String.Encoding, mark: String) async throws {
        for form in forms {
            #expect(await judge(try #require("\(mark) \r\n\(form)\r\n".data(using: encoding))) == expected)
        }
    }

    @Test func followsTheSamplesPlan() async throws {
        #expect(try await causes(sample(requiring: ["debugger"])) == [])
        #expect(try await causes(sample(requiring: ["tracer"])) == ["probe_missing"])
    }

    @Test func aRequestBodyIsReadAsStrictlyAsOnTheWire() async throws {
        let payloads: [JSONValue] = [
            .string(Base64URL.encode(report.serialized()) + "="), 7, .string(Base64URL.encode("[]".utf8)),
            .string(Base64URL.encode([0xEF, 0xBB, 0xBF] + report.serialized())),
        ]
        for payload in payloads {
            #expect(try await causes(["report_payload": payload]) == ["payload_malformed"])
        }
    }

    @Test(arguments: [(65_536, "probe_not_ok"), (65_537, "payload_too_large")])
    func limitsTheSize(size: Int, cause: String) async throws {
        var padded = report
        padded["padding"] = ""
        padded["padding"] = .string(String(repeating: "x", count: size - padded.serialized().count))
        let payload = JSONValue.string(Base64URL.encode(padded.serialized()))
        for document in [.object(padded), payload, ["report_payload": payload]] {
            #expect(try await causes(document) == [cause])
        }
    }

    @Test func aRefusalIsAResult() async {
        var damaged = report
        damaged["probe_results"] = nil
        let output =
            "-: refused (no plan given; probes taken as required: 0)\n  member_missing  probe_results: is missing\n"
        #expect(await Outcome(of: ["judge", "-"], input: damaged.serialized()) == Outcome(output: output))
    }

    @Test(arguments: [
        (" \n", "empty"), ("{\n\"a\":\n}", "not JSON: unexpected character on line 3"),
        (#"{"a":1,"a":2}"#, "not JSON: a member named twice on line 1"),
        (#"{"version":1}"#, "JSON, but not an object with probe_results, report_payload or report"),
        ("// why\n{}", "not JSON: a comment on line 1"),
        ("\n```json", "neither JSON nor base64: unexpected '`' on line 2"),
        ("e30=e30=", "neither JSON nor base64: unexpected 'e' on line 1"),
        ("eyJhI", "neither JSON nor base64 that ends properly"),
        ("eyJh", "base64, but not of a JSON object: the text ends too early at byte 3"),
        (#"{"plan":{},"report":{}}"#, "the plan's required_probes and optional_probes must be lists of names"),
        ("{\0\0\0}\0\0\0", "not text in UTF-8 or UTF-16; save it as UTF-8"),
    ])
    func namesWhyInputCannotBeRead(input: String, cause: String) async {
        #expect(await judge(input.utf8) == Outcome(code: .cannotRun, errors: "necessary judge: -: \(cause)\n"))
    }

    @Test(arguments: [[0x7B, 0xE9, 0x7D] as [UInt8], [0xFF, 0xFE, 0x7B], [0xFF, 0xFE, 0x00, 0xD8], [0xFF]])
    func refusesBrokenEncodings(bytes: [UInt8]) async {
        #expect(await judge(bytes).errors == "necessary judge: -: not text in UTF-8 or UTF-16; save it as UTF-8\n")
    }

    @Test func judgesTheRestWhenAFileCannotBeRead() async throws {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString).path
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(atPath: folder) }
        let good = "\(folder)/a\u{1B}[2J\n.json"
        let huge = "\(folder)/huge"
        try Data(sample(requiring: []).serialized()).write(to: URL(fileURLWithPath: good))
        try Data(count: 4 << 20 + 1).write(to: URL(fileURLWithPath: huge))

        let errors = [#"/none\u{7}: No such file or directory"#, ": Is a directory", "/huge: larger than 4 MiB"]
        #expect(
            await Outcome(of: ["judge", "\(folder)/none\u{7}", folder, huge, good])
                == Outcome(
                    code: .cannotRun, output: folder + #"/a\u{1b}[2J\u{a}.json: complete"# + "\n",
                    errors: errors.map { "necessary judge: \(folder)\($0)\n" }.joined()))
        #expect(try await Outcome(of: ["judge", good, "--json"]).records().map { $0["file"]?.string } == [good])
    }

    @Test func needsAFile() async {
        let errors = "necessary judge: name a file, or - for standard input\nTry 'necessary judge --help'.\n"
        #expect(await Outcome(of: ["judge", "--json"]) == Outcome(code: .cannotRun, errors: errors))
    }

    @Test(.enabled(if: OutsideData.isPresent))
    func theVendorsSamplesGetTheirPublishedJudgement() async throws {
        let samples = try OutsideData.files(in: "necessary/samples")
        let published = try samples.map { try JSONObject(parsing: OutsideData.bytes(at: $0))["expect"] }
        let outcome = try await Outcome(of: ["judge", "--json"] + samples.map { try OutsideData.url(of: $0).path })
        #expect(samples.count == 11)
        #expect(outcome.code == .success)
        #expect(try outcome.records().map { $0["judgement"] } == published)
    }
}
