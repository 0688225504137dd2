import NecessaryTesting
import TestSupport
import Testing

struct KeyRegistrationTests {
    let world: AdmissionWorld
    var key: TestAppAttestKey

    init() async throws {
        world = try await AdmissionWorld()
        key = try TestAppAttestKey(world.platform, app: appleApp)
    }

    func registration() async throws -> JSONObject {
        try await key.registration(challenge: world.challenge(), suffix: "app_one.register")
    }

    func outcome(_ body: JSONObject) async -> String? {
        await ending { _ = try await world.admission.registerKey(body, for: world.id, from: nil) }
    }

    @Test mutating func aDevelopmentSignatureCountsInTheProductionEnvironment() async throws {
        key.sign(inCategory: 3)
        #expect(try await outcome(registration()) == "ATTEST-9")
        try await world.configure { $0.allowsDevelopmentBuilds = true }
        #expect(try await outcome(registration()) == nil)
        #expect(try await world.outcome(.signIn, world.ios(&key)) == "hardware")

        try await world.configure { $0.allowsDevelopmentBuilds = false }
        #expect(try await world.outcome(.signIn, world.ios(&key)) == "ATTEST-9")
        key.trailer = []
        #expect(try await world.outcome(.signIn, world.ios(&key)) == "ATTEST-9")
        key.sign(inCategory: 4)
        #expect(try await world.outcome(.signIn, world.ios(&key)) == "hardware")
    }

    @Test mutating func aStoreKeyDoesNotCoverADevelopmentBuildInstalledOverIt() async throws {
        key.sign(inCategory: 4)
        #expect(try await outcome(registration()) == nil)
        key.sign(inCategory: 3)
        #expect(try await world.outcome(.signIn, world.ios(&key)) == "ATTEST-9")
    }

    @Test func aSubstitutedReceiptIsRefusedAndSpendsNoChallenge() async throws {
        let body = try await registration()
        let object = try #require(body["attestation"]?.string.flatMap(Base64.decode).flatMap(CBOR.init(whole:)))
        let chain = try #require(object["attStmt"]?["x5c"])
        let format = try #require(object["fmt"])
        let data = try #require(object["authData"])
        let substitutes: [([UInt8], String)] = try [
            ([], "ATTEST-2"), (Array("junk".utf8), "ATTEST-2"),
            (TestAppAttestKey(world.platform, app: appleApp).receipt(at: now), "ATTEST-6"),
            (key.receipt(at: now.adding(seconds: -301)), "ATTEST-10"),
        ]
        for (receipt, rule) in substitutes {
            let statement = CBOR.named(["x5c": chain, "receipt": .bytes(receipt)])
            var spoiled = body
            spoiled["attestation"] = .string(
                Base64.encode(CBOR.named(["fmt": format, "attStmt": statement, "authData": data]).encoded))
            #expect(await outcome(spoiled) == rule)
        }
        #expect(await outcome(body) == nil)
    }

    @Test mutating func aKeyIsRegisteredSoonAfterItIsAttested() async throws {
        world.clock.advance(seconds: 301)
        #expect(try await outcome(registration()) == "ATTEST-10")
        key.attestedAt = world.clock.now
        #expect(try await outcome(registration()) == nil)
    }

    @Test(.enabled(if: OutsideData.isPresent)) func theReceiptsInsideRealAttestationsHold() async throws {
        var outcomes: [String?] = []
        for file in try OutsideData.files(in: "attestation/apple") {
            let capture = try JSONValue(parsing: OutsideData.bytes(at: file))
            guard capture["kind"] == "apple-attestation" else { continue }
            func bytes(_ name: String) throws -> [UInt8] { try #require(capture[name]?.string.flatMap(Base64.decode)) }
            let time = Timestamp(unixSeconds: try #require(capture["at"]?.integer))
            let attestation = try AppAttestation(
                verifying: bytes("attestation"), keyID: #require(Bytes32(bytes("key_id"))),
                clientDataHash: bytes("client_data_hash"),
                apps: [#require(capture["app_id"]?.string.flatMap(AppleApp.init(appID:)))],
                environments: [.development, .production], at: time)
            let outcome = await ending {
                _ = try AppAttestReceipt(
                    verifying: attestation.receipt, app: attestation.app, key: attestation.key, at: time)
            }
            // In September 2020 Apple's service signed in a way that is not CMS. Every later receipt is sound.
            #expect(outcome == (file.contains("14.0.1") ? "ATTEST-2" : nil), "\(file)")
            outcomes.append(outcome)
        }
        #expect(outcomes.count == 13)
    }
}
