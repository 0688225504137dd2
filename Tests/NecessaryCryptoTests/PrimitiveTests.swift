import NecessaryCore
import TestSupport
import Testing

@testable import NecessaryCrypto

// The expected values come from Python's hashlib and hmac, and from RFC 7914.
struct PrimitiveTests {
    let material: Bytes32

    init() throws {
        material = try #require(Bytes32(0..<32))
    }

    @Test func sha256() throws {
        #expect(try Bytes32(sha256Of: []).hex == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855")
        #expect(try Bytes32(sha256Of: "é").hex == "4a99557e4033c3539de2eb65472017cad5f9557f7a0625a09f1c3f6e2ba69c4c")
    }

    @Test func hmac() throws {
        let tag = try SecretKey(material).authenticate(Array("message".utf8))
        #expect(tag.hex == "6297b77508a1a30ea4dfadd8f847c31b49aba45de10a79daf721d3f7ec112a24")
    }

    @Test func comparesEveryByte() throws {
        #expect(material.equalsInConstantTime(material))
        for index in 0..<32 {
            var other = material.bytes
            other[index] ^= 0x80
            #expect(!material.equalsInConstantTime(try #require(Bytes32(other))))
        }
    }

    @Test func randomBytesDoNotRepeat() throws {
        #expect(Set(try (0..<100).map { _ in try SecureRandomSource().bytes32() }).count == 100)
    }

    @Test func scrypt() throws {
        let cost = ScryptPINHasher.Cost(logN: 10, r: 8, p: 16)
        let hash = try ScryptPINHasher.scrypt(Array("password".utf8), salt: Array("NaCl".utf8), cost: cost)
        #expect(hash.hex == "fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162")
    }

    @Test func theDefaultPINHashIsAtFullCostAndSalted() throws {
        let hasher = ScryptPINHasher()
        let stored =
            "$scrypt$ln=15,r=8,p=3$ICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj8"
            + "$TlEqvmwscu_46TWKWs4zzqPJxezRnuPWLyCzDMwjgVQ"
        #expect(try hasher.matches(material, hash: stored))
        #expect(try !hasher.matches(.zero, hash: stored))
        #expect(try hasher.hash(material).hasPrefix("$scrypt$ln=15,r=8,p=3$"))
        let cheap = ScryptPINHasher(cost: .init(logN: 1, r: 1, p: 1))
        #expect(try cheap.hash(material) != cheap.hash(material))
    }

    @Test(arguments: [
        "", "$bcrypt$ln=1,r=1,p=1", "$scrypt$ln=64,r=1,p=1", "$scrypt$ln=1,r=0,p=1", "$scrypt$ln=20,r=32,p=1",
    ])
    func aDamagedHashIsNoVerdict(start: String) async {
        let hash = "\(start)$\(material.base64URL)$\(material.base64URL)"
        #expect(await ending { _ = try ScryptPINHasher().matches(material, hash: hash) } == "cryptography_failed")
    }
}
