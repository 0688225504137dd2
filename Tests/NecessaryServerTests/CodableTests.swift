import Foundation
import NecessaryTesting
import Testing

struct CodableTests {
    private func text<Value: Codable & Equatable>(of value: Value) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let data = try encoder.encode(value)
        #expect(try JSONDecoder().decode(Value.self, from: data) == value)
        return String(decoding: data, as: UTF8.self)
    }

    @Test func anIDIsItsTextAndATimeItsSeconds() throws {
        let uuid = "0f8fad5b-d9cb-469f-a165-70867728950e"
        let hex = String(repeating: "ab", count: 32)
        let phone = try #require(InstallationIdentity("\(uuid):\(hex)"))
        #expect(try text(of: phone.id) == "\"\(uuid)\"")
        #expect(try [text(of: phone.thumbprint), text(of: phone.thumbprint.digest)] == ["\"\(hex)\"", "\"\(hex)\""])
        #expect(try text(of: #require(ServerKeyID("0000beef"))) == #""0000beef""#)
        #expect(try text(of: #require(SessionTrust("1:app:hardware::0"))) == #""1:app:hardware::0""#)
        #expect(try text(of: Timestamp(unixSeconds: 1_800_000_000)) == "1800000000")
        #expect(try [text(of: PhonePlatform.ios), text(of: TrustLevel.degraded)] == [#""ios""#, #""degraded""#])
        #expect(
            try text(of: AccountSession(account: "a\nb", id: "s", installation: phone))
                == #"{"account":"a\nb","id":"s","installation":"\#(uuid):\#(hex)"}"#)
    }

    @Test func aMalformedIDInABodyIsA400ThatNamesItsMember() async throws {
        struct Body: Decodable { let decision: DecisionID }
        let bench = try await TestGate()
        let request = try await bench.signedInApp("ann").sign(
            AppRequest("/appeals", json: ["decision": "typed-secret"]))
        let refusal = try await #require(throws: Refusal.self) { try await bench.gate.prove(request, as: Body.self) }
        #expect(refusal.reason == .memberMalformed)
        #expect("\(refusal)".contains("decision is malformed") && !"\(refusal)".contains("typed-secret"))
    }
}
