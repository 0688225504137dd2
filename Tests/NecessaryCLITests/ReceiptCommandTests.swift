import NecessaryTesting
import Testing

@testable import NecessaryCLI

struct ReceiptCommandTests {
    private let payout = AppRequest("/payouts", query: "x=1", json: ["amount": 2500, "details": ["To": "Bo\u{1B}[2J"]])

    private func check(_ bytes: [UInt8], _ options: String...) async -> Outcome {
        await Outcome(of: ["receipt"] + options + ["-"], input: bytes)
    }

    @Test func itSaysWhatAReceiptShowsAndWhatItDoesNot() async throws {
        let approved = try await ApprovedRequest.simulated(payout)
        let json = approved.receipt(includingBody: true).json
        let outcome = await check(json.serialized())
        #expect(outcome.code == .success && !outcome.output.contains("\u{1B}"))
        for part in [
            "\(approved.installation.thumbprint)", "POST /payouts?x=1", "body.details.To", "biometric",
            "It does not show:",
        ] {
            #expect(outcome.output.contains(part))
        }
        let saved = String(decoding: JSONValue.object(json).indented(), as: UTF8.self).replacing("\n", with: "\r\n")
        #expect(await check(Array("\u{FEFF}\(saved)".utf8)) == outcome)
        #expect(await check(approved.receipt(includingBody: false).json.serialized()).output.contains("not kept"))
        #expect(await check(Array("{}".utf8)).code == .cannotRun)
    }

    @Test func aChangeToAnyByteOfASignedPartFailsIt() async throws {
        let good = JSONValue.object(try await ApprovedRequest.simulated(payout).receipt(includingBody: true).json)
        let text = good.serialized()
        let parts = ["request", "step_up"].flatMap { name in
            [good[name]?["proof"], good[name]?["signature"], good[name]?["key"]?["x"], good[name]?["key"]?["y"]]
        }
        for part in parts + [good["body"]] {
            let signed = try #require(part?.string)
            let range = try #require(text.firstRange(of: signed.utf8))
            for index in range {
                var changed = text
                changed[index] = changed[index] == UInt8(ascii: "A") ? UInt8(ascii: "B") : UInt8(ascii: "A")
                #expect(throws: ReceiptError.self) { try CheckedReceipt(verifying: JSONObject(parsing: changed)) }
            }
        }
        var other = good
        other["body"] = "e30"
        let outcome = await check(other.serialized(), "--json")
        #expect(try outcome.code == .checkFailed && outcome.records().first?["rule"] == "RECEIPT-3")
    }

    @Test func aReceiptHasNoTokenAndNoPIN() async throws {
        let bench = try await TestGate()
        let app = try await bench.signedInApp("ann")
        try await app.phone.setPIN("246810", token: app.token)
        let request = try await app.sign(AppRequest("/payouts", json: [:]), stepUp: true, pin: "246810")
        let approved = try await bench.gate.verify(request, requiring: [.appPIN])
        let json = try #require(approved.receipt(includingBody: true)).json
        let proof = try #require(json["request"]?["proof"]?.string.flatMap(Base64URL.decode))
        for secret in [app.token, "\"246810\""] + request.values(ofHeader: "X-App-PIN-Proof") {
            #expect((json.serialized() + proof).firstRange(of: secret.utf8) == nil)
        }
        // No requirement checked the step-up proof.
        #expect(json["step_up"] == nil && json["unsigned"]?["pin_checked"] == true)
    }
}
