import Foundation
import NecessaryCore
import TestSupport
import Testing

@testable import NecessaryCrypto

func bytes(hex: String) throws -> [UInt8] { try #require(Hex.decode(hex.lowercased().utf8)) }

struct KeyTests {
    let key: SigningKey
    let message = Array("pay 25.00".utf8)

    init() throws {
        key = try SigningKey()
    }

    func fault(_ name: String, _ value: JSONValue?) -> DevicePublicKey.Fault? {
        var jwk = key.publicKey.jwk
        jwk[name] = value
        do {
            _ = try DevicePublicKey(jwk: jwk)
            return nil
        } catch {
            return error as? DevicePublicKey.Fault
        }
    }

    /// Signs until a signature's `r` and `s`, without their DER framing, are as wanted.
    func signature(where isWanted: (_ r: [UInt8], _ s: [UInt8]) -> Bool) throws -> [UInt8] {
        while true {
            let der = try key.signature(for: message)
            let r = der[4..<4 + Int(der[3])]
            if isWanted(Array(r), Array(der[(r.endIndex + 2)...])) { return der }
        }
    }

    @Test func importsWhatItExports() throws {
        #expect(try DevicePublicKey(jwk: key.publicKey.jwk) == key.publicKey)
        #expect(fault("alg", nil) == nil)
        #expect(fault("kid", "anything") == nil)
    }

    @Test func refusesOtherKindsOfKey() {
        for (name, value): (String, JSONValue?) in [
            ("kty", "RSA"), ("kty", nil), ("crv", "P-384"), ("alg", "ES384"), ("alg", .null),
        ] {
            #expect(fault(name, value)?.kind == .notP256)
        }
    }

    @Test func refusesCoordinatesOfAnotherLengthAndSaysSo() {
        let x = key.publicKey.coordinates.x.bytes
        #expect(fault("x", .string(Base64URL.encode(x.dropFirst())))?.description == "x is 31 bytes, not 32")
        #expect(fault("y", .string(Base64URL.encode([0] + x)))?.description == "y is 33 bytes, not 32")
        #expect(fault("x", .string(Base64URL.encode(x) + "="))?.kind == .coordinateForm)
        #expect(fault("y", 7)?.kind == .coordinateForm)
    }

    @Test func refusesPointsOffTheCurve() throws {
        var y = key.publicKey.coordinates.y.bytes
        y[31] ^= 1
        #expect(fault("y", .string(Base64URL.encode(y)))?.kind == .offCurve)
        #expect(throws: DevicePublicKey.Fault.self) { try DevicePublicKey(KeyCoordinates(x: .zero, y: .zero)) }
    }

    @Test func refusesACoordinateThatOnlyFitsModuloThePrime() throws {
        let y = try #require(Bytes32(hex: "66485c780e2f83d72433bd5d84a06bb6541c2af31dae871728bf856a174f93f4"))
        let prime = try #require(Bytes32(hex: "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"))
        #expect(try KeyCoordinates(x: .zero, y: y).isOnCurve())
        #expect(try !KeyCoordinates(x: prime, y: y).isOnCurve())
    }

    @Test(arguments: [true, false]) func keepsALeadingZero(inX: Bool) throws {
        var key = try SigningKey()
        while (inX ? key.publicKey.coordinates.x : key.publicKey.coordinates.y).bytes[0] != 0 { key = try SigningKey() }
        let jwk = key.publicKey.jwk
        let canonical: JSONValue = [
            "crv": "P-256", "kty": "EC", "x": try #require(jwk["x"]), "y": try #require(jwk["y"]),
        ]
        let imported = try DevicePublicKey(jwk: jwk)
        #expect(imported.thumbprint.digest == (try Bytes32(sha256Of: canonical.serialized())))
        #expect(try imported.isValidSignature(key.signature(for: message), for: message))
    }

    @Test func acceptsShortAndHighNumbers() throws {
        let signatures = [
            try signature { r, _ in r.count < 32 }, try signature { _, s in s.count < 32 },
            try signature { _, s in s.count == 33 }, try signature { _, s in s.count == 32 && s[0] != 0 },
        ]
        for signature in signatures { #expect(try key.publicKey.isValidSignature(signature, for: message)) }
    }

    @Test func refusesWhatIsNotStrictDER() throws {
        let der = try signature { r, s in r.count == 32 && s.count == 32 }
        let spoiled: [[UInt8]] = [
            [], der + [0], Array(der.dropLast()), [0x30, 0x81] + der[1...],
            [0x30, der[1] + 1, 0x02, 33, 0] + der[4...],
            Array(der[4..<36] + der[38...]), [0x30, 6, 2, 1, 0, 2, 1, 0],
        ]
        #expect(try key.publicKey.isValidSignature(der, for: message))
        for signature in spoiled { #expect(try !key.publicKey.isValidSignature(signature, for: message)) }
    }

    @Test func refusesAnotherMessageOrKey() throws {
        let signature = try key.signature(for: message)
        #expect(try !key.publicKey.isValidSignature(signature, for: message + [0]))
        #expect(try !SigningKey().publicKey.isValidSignature(signature, for: message))
    }

    @Test func aStoredKeyOffTheCurveIsNoVerdict() async throws {
        let signature = try key.signature(for: message)
        let damaged = KeyCoordinates(x: .zero, y: .zero)
        #expect(await ending { _ = try damaged.isValidSignature(signature, forDigest: .zero) } == "cryptography_failed")
    }

    @Test func leavesNoErrorOnTheThread() throws {
        let symbol = try #require(dlsym(dlopen(nil, RTLD_NOW), "ERR_peek_error"))
        let pendingError = unsafeBitCast(symbol, to: (@convention(c) () -> UInt).self)
        #expect(try !key.publicKey.isValidSignature([0x30, 1, 2], for: message))
        #expect(pendingError() == 0)
        #expect(try !KeyCoordinates(x: .zero, y: .zero).isOnCurve())
        #expect(pendingError() == 0)
        #expect(throws: CouldNotCheck.self) {
            try ScryptPINHasher.scrypt([], salt: [], cost: .init(logN: 20, r: 32, p: 1))
        }
        #expect(pendingError() == 0)
    }

    @Test(.enabled(if: OutsideData.isPresent)) func agreesWithThePublishedSignatures() throws {
        let cases = try #require(JSONValue(parsing: OutsideData.bytes(at: "ecdsa/p256-sha256.json")).array)
        #expect(cases.count == 17)
        for item in cases {
            func field(_ name: String) throws -> [UInt8] { try bytes(hex: #require(item[name]?.string)) }
            let point = KeyCoordinates(x: try #require(Bytes32(field("x"))), y: try #require(Bytes32(field("y"))))
            let holds = try DevicePublicKey(point).isValidSignature(field("signature_der"), for: field("message"))
            #expect(holds == item["valid"]?.bool)
        }
    }

    @Test func aThreadsReusedContextKeepsNothingOfTheKeyBefore() throws {
        let first = try SigningKey()
        let second = try SigningKey()
        let signature = try first.signature(for: [1])
        let digest = try Bytes32(sha256Of: [1])
        let beyondTheField = try #require(Bytes32([UInt8](repeating: 0xFF, count: 32)))
        for x in [beyondTheField, .zero] {
            #expect(try first.publicKey.isValidSignature(signature, for: [1]))
            #expect(try !second.publicKey.isValidSignature(signature, for: [1]))
            #expect(try first.publicKey.isValidSignature(signature, for: [1]))
            let broken = KeyCoordinates(x: x, y: first.publicKey.coordinates.y)
            #expect(throws: CouldNotCheck.self) { try broken.isValidSignature(signature, forDigest: digest) }
        }
    }
}
