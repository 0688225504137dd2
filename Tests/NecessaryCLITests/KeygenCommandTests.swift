import Foundation
import NecessaryTesting
import Testing

@testable import NecessaryCLI

struct KeygenCommandTests {
    func keygen(_ words: String..., environment: String? = nil, input: [UInt8] = []) async -> Outcome {
        let tool = NecessaryTool(subcommands: [KeygenCommand(keyringInEnvironment: environment)])
        return await Outcome(of: ["keygen"] + words, input: input, tool: tool)
    }

    @Test func printsOneFreshLineThatNeedsNoQuoting() async throws {
        let first = await keygen()
        let second = await keygen()
        #expect(first.code == .success && first.output != second.output)
        #expect(first.output.wholeMatch(of: /[A-Za-z0-9._:-]+\n/) != nil)
        #expect(try Keyring(secretLine: first.output).keyIDs.count == 1)
    }

    @Test func takesTheThreeStepsOfARotation() async throws {
        let first = await keygen().output
        let added = await keygen("--add", environment: first)
        let ids = try Keyring(secretLine: added.output).keyIDs
        #expect(added.errors == "This is a keyring of \(ids[0]) (current), \(ids[1]).\n")
        let switched = await keygen("--make-current", "\(ids[1])", environment: added.output).output
        #expect(await keygen("--list", environment: switched).output == "\(ids[0])\n\(ids[1]) current\n")
        let retired = await keygen("--retire=\(ids[0])", environment: switched).output
        #expect(try Keyring(secretLine: retired).keyIDs == [ids[1]])
    }

    @Test(arguments: [false, true]) func readsAFileAsItIsSaved(asUTF16: Bool) async throws {
        let keyring = try Keyring.generate()
        let line = try keyring.secretLine
        let texts = try [
            "\u{FEFF}\(line)\r\n", "# Production\n\(line)\n", "# Keys\rNECESSARY_KEYS=\(line)\rA=1\r",
            "A=1\r\nexport NECESSARY_KEYS='\(line)'\r\n# NECESSARY_KEYS=old\r\n",
            "NECESSARY_KEYS=\(line)  # since May\nOLD_NECESSARY_KEYS=\(Keyring.generate().secretLine)\n",
            "NECESSARY_KEYS = \"\(line)\"", "env:\n  NECESSARY_KEYS: \(line)\n",
            "Environment=\"NECESSARY_KEYS=\(line)\"",
        ]
        for text in texts {
            let outcome = await keygen(
                "--list", "-", input: asUTF16 ? text.utf16.flatMap(\.bigEndianBytes) : Array(text.utf8))
            #expect(outcome.output == "\(keyring.currentKeyID) current\n")
        }
    }

    @Test func mistakesPrintNoKeyringAndQuoteNoKey() async throws {
        let keyring = try Keyring.generate()
        let line = try keyring.secretLine
        let mistakes = [
            (await keygen("--add"), "name a FILE, or set NECESSARY_KEYS"),
            (await keygen("--add", environment: String(line.dropLast(20))), "cut short or changed"),
            (await keygen("--add", "-"), "the keyring is empty"),
            (await keygen("--add", "-", input: Array("KEYS=\(line)".utf8)), "sets variables, but not NECESSARY_KEYS"),
            (await keygen("--add", "--list", environment: line), "one step at a time"),
            (await keygen("--add", line), "cannot read the keyring's file"), (await keygen(line), "only for an option"),
            (await keygen("--retire", line, environment: line), "eight hexadecimal digits"),
            (await keygen("--retire", "\(keyring.currentKeyID)", environment: line), "is current"),
        ]
        for (outcome, complaint) in mistakes {
            #expect(outcome.code == .cannotRun && outcome.output.isEmpty)
            #expect(outcome.errors.contains(complaint) && !outcome.errors.contains("hint:"))
        }
    }
}
