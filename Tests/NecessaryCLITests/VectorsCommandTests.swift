import Foundation
import TestSupport
import Testing

@testable import NecessaryCLI

struct VectorsCommandTests {
    /// Runs a file of the project's vectors, with the first `old` in it replaced.
    func run(_ name: String, replacing old: String, with new: String) async throws -> Outcome {
        let text = try String(contentsOf: projectFile("Vectors/cases/\(name).json"), encoding: .utf8)
        try #require(text.contains(old))
        return await Outcome(
            of: ["vectors", "-"], input: Array(text.replacing(old, with: new, maxReplacements: 1).utf8))
    }

    @Test func runsOneFileOrAFolder() async throws {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent("necessary-\(UUID())")
        try FileManager.default.createDirectory(
            at: folder.appendingPathComponent("inner"), withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        #expect(await Outcome(of: ["vectors", folder.path]).errors.contains("there is no file of vectors in it"))

        let vectors = """
            {"vectors": [{"name": "no object", "plan": {"required_probes": [], "optional_probes": []}, "report": "[]",
                          "expect": {"judgement": "refused", "rule": "payload_malformed"}}]}
            """
        for (name, text) in ["a.json": vectors, "inner/b.json": vectors, "schema.json": "{}", "notes.txt": ""] {
            try Data(text.utf8).write(to: folder.appendingPathComponent(name))
        }
        #expect(await Outcome(of: ["vectors", folder.path]) == Outcome(output: "2 passed, 0 failed\n"))
        #expect(await Outcome(of: ["vectors", "\(folder.path)/a.json"]) == Outcome(output: "1 passed, 0 failed\n"))
    }

    @Test(arguments: [
        ("limits", #""rule":"LIMIT-3""#, #""rule":"LIMIT-4""#, "and got 429 rate_limited: LIMIT-3"),
        ("limits", #""status":429"#, #""status":403"#, "step 3: expected"),
        ("limits", #""code":"rate_limited""#, #""code":"pin_busy""#, "step 3: expected"),
        ("limits", #""next":"wait""#, #""next":"stop""#, "step 3: expected"),
        ("limits", #""retry_after_seconds":800"#, #""retry_after_seconds":801"#, "step 3: expected"),
        ("limits", "00:03:40Z", "00:03:41Z", "step 1: expected"),
        ("limits", #""rule":"PIN-4""#, #""rule":"PIN-5""#, "step 3: meanwhile, step 1: expected"),
        ("limits", #""before":"compare_pin""#, #""before":"spend_report""#, "spend_report was never reached"),
        ("judgement", #""judgement":"refused""#, #""judgement":"invalid""#, "and it was refused"),
        ("judgement", #""rule":"payload_too_large""#, #""rule":"wrong_type""#, "and it was refused"),
        ("judgement", #""without":"coverage_contradicted""#, #""without":"coverage_sum_wrong""#, "and it was invalid"),
        ("app-attest", #""rule":"ATTEST-2""#, #""rule":"ATTEST-3""#, #"and got {"rule":"ATTEST-2""#),
        ("app-attest", #""reason":"malformed""#, #""reason":"key_mismatch""#, #""reason":"malformed"}"#),
        ("app-attest", #""kind":"app_receipt""#, #""kind":"other""#, "there is no kind of vector called other"),
        ("android-chains", #""trust":"hardware","#, "", #"and got {"trust":"hardware""#),
        ("android-chains", #""reasons":["untrusted_root"]"#, #""reasons":[]"#, #"["untrusted_root"]"#),
    ])
    func aWrongExpectationFails(name: String, old: String, new: String, complaint: String) async throws {
        let outcome = try await run(name, replacing: old, with: new)
        #expect(outcome.code == .checkFailed)
        #expect(outcome.output.hasPrefix("FAIL \(name): ") && outcome.output.hasSuffix(" passed, 1 failed\n"))
        #expect(outcome.output.contains(complaint))
    }

    @Test(arguments: [
        (Array("{\n\"vectors\": [,".utf8), "not JSON"), (Array(#"{"vectors": []}"#.utf8), "it holds no vectors"),
        (Array("[]".utf8), "it holds no vectors"), ([0x7B, 0x22, 0xE9, 0x22], "not text in UTF-8"),
    ])
    func aBadFileIsAnErrorThatNamesItsCause(bytes: [UInt8], cause: String) async {
        let outcome = await Outcome(of: ["vectors", "-"], input: bytes)
        #expect(outcome.code == .cannotRun && outcome.output.isEmpty)
        #expect(outcome.errors.hasPrefix("necessary vectors: -: \(cause)"))
    }

    @Test func aMissingFileIsNamed() async {
        #expect(
            await Outcome(of: ["vectors", "missing.json"])
                == Outcome(code: .cannotRun, errors: "necessary vectors: missing.json: No such file or directory\n"))
    }
}
