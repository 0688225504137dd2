import NecessaryTesting
import TestSupport
import Testing

struct AppleTests {
    let apple: TestAttestations
    var key: TestAppAttestKey

    init() throws {
        apple = try TestAttestations()
        key = try TestAppAttestKey(apple, app: appleApp)
    }

    func check(_ key: TestAppAttestKey, roots: AttestationRoots? = nil, spoil: (inout [UInt8]) -> Void = { _ in })
        throws -> AppAttestation
    {
        var object = try key.attestation(clientDataHash: Array("not hashed".utf8))
        spoil(&object)
        return try AppAttestation(
            verifying: object, keyID: key.id, clientDataHash: Array("not hashed".utf8),
            apps: [AppleApp(teamID: "A", bundleID: "b"), appleApp],
            roots: roots ?? apple.roots, at: now)
    }

    func outcome(_ change: (inout TestAppAttestKey) -> Void) async -> String? {
        var key = key
        change(&key)
        return await ending { _ = try check(key) }
    }

    @Test func eachFaultHasItsOwnRefusal() async throws {
        #expect(try check(key).app == appleApp && check(key).extensions.validationCategory == nil)
        #expect(await outcome { $0.counter = 1 } == RefusalReason.attestationCounterInvalid.id)
        #expect(await outcome { $0.environment = .development } == RefusalReason.attestationEnvironmentNotAllowed.id)
        #expect(await outcome { $0.app.bundleID += ".Clip" } == RefusalReason.attestedAppNotRegistered.id)
        #expect(await outcome { $0.trailer = [0xA0, 0xA0] } == RefusalReason.attestationMalformed.id)
        #expect(await ending { _ = try check(key, roots: .platforms) } == RefusalReason.attestationNotFromApple.id)
        for tail in [1, 65_536] {
            #expect(
                await ending { _ = try check(key) { $0 += Array(repeating: 0, count: tail) } }
                    == RefusalReason.attestationMalformed.id)
        }
    }

    @Test func aMacMustHaveFullSecurity() async {
        func system(_ name: String) -> [(String, [UInt8])] {
            [
                (
                    AppAttestation.systemExtension,
                    DERWriter.sequence(DERWriter.explicit(1026, DERWriter.octets(name.utf8)))
                )
            ]
        }
        #expect(await outcome { $0.extraExtensions = system("iphoneos") } == nil)
        #expect(await outcome { $0.extraExtensions = system("macosx") } == RefusalReason.attestedMacInsecure.id)
    }

    @Test mutating func extensionsAreFoundWhateverTheFlagSays() throws {
        key.trailer =
            CBOR.named([
                "apple_validation_category_01": .bytes([4, 0, 0, 0]), "apple_bundle_version_01": .text([0x37]),
            ]).encoded
        let attested = try check(key).extensions
        key.counter = .max - 1
        let asserted = try AppAssertion(
            verifying: key.assertion(clientDataHash: [1]), clientDataHash: [1], key: key.key, app: appleApp,
            previousCounter: 5)
        #expect(attested.validationCategory == 4 && attested.bundleVersion == "7")
        #expect(asserted.extensions == attested && asserted.counter == .max)
    }

    @Test func aReceiptIsFreshAndFromTheReceiptSignerUnderItsOwnRoot() async throws {
        func outcome(_ receipt: [UInt8], after seconds: Int = 0, roots: AttestationRoots? = nil) async -> String? {
            await ending {
                _ = try AppAttestReceipt(
                    verifying: receipt, app: appleApp, key: key.key, roots: roots ?? apple.roots,
                    at: now.adding(seconds: seconds))
            }
        }
        let receipt = try check(key).receipt
        #expect(
            await [outcome(receipt, after: 300), outcome(receipt, after: 301)] == [nil, RefusalReason.receiptStale.id])
        #expect(
            await outcome(receipt, roots: .platforms.trusting(appAttest: [apple.root.keyInfo]))
                == RefusalReason.attestationNotFromApple.id)
        #expect(
            await outcome(try key.receipt(at: now, riskMetric: 1, signerExtension: "1.2.3"))
                == RefusalReason.attestationNotFromApple.id)
    }

    @Test(
        arguments: [
            [], [0x18], [0x1C], [0x5F, 0xFF], [0x42, 1], [0x9B, 0x7F, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF],
            [0xC0, 0], [0xF9, 0, 0],
            [0xA2, 1, 1, 1, 2], [0xA1, 0x80, 1], [0x3B] + Array(repeating: 0xFF, count: 8),
            Array(repeating: 0x81, count: 32) + [0],
        ] as [[UInt8]])
    func cborOutsideTheSubsetIsRefused(bytes: [UInt8]) {
        #expect(CBOR(whole: bytes) == nil)
    }

    @Test(
        arguments: [
            [], [0x30], [0x30, 0x80, 0, 0], [0x30, 2, 0], [0x30, 0x84, 0xFF, 0xFF, 0xFF, 0xFF],
            [0xBF, 0xFF, 0xFF, 0xFF, 0xFF, 0, 0], [5, 0, 0],
        ] as [[UInt8]])
    func derThatDoesNotAddUpIsRefused(bytes: [UInt8]) {
        #expect(DER(whole: bytes) == nil)
    }
}
