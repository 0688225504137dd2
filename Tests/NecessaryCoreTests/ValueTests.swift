import NecessaryCore
import Testing

struct ValueTests {
    struct Repeating: RandomSource {
        let byte: UInt8
        func bytes32() throws -> Bytes32 { try #require(Bytes32([UInt8](repeating: byte, count: 32))) }
    }

    @Test func idsAreReadInEitherCaseAndWrittenInLowerCase() throws {
        let upper = try #require(InstallationID("0F1D2C3B-4A59-4687-9ABC-DEF012345678"))
        #expect(upper.description == "0f1d2c3b-4a59-4687-9abc-def012345678")
        #expect(upper == InstallationID(upper.description))
        #expect(upper == InstallationID(bytes: upper.bytes))
    }

    @Test(arguments: [
        "", "0f1d2c3b4a5946879abcdef012345678", "0f1d2c3b-4a59-4687-9abc-def01234567g",
        "0f1d2c3b4-a59-4687-9abc-def012345678", "0f1d2c3b04a590468709abc0def012345678",
        "{0f1d2c3b-4a59-4687-9abc-def012345678}",
    ])
    func otherFormsAreNotIDs(text: String) {
        #expect(InstallationID(text) == nil)
    }

    @Test func newIDsAreVersion4() throws {
        #expect(try ReportID(random: Repeating(byte: 0)).description == "00000000-0000-4000-8000-000000000000")
        #expect(try ReportID(random: Repeating(byte: 255)).description == "ffffffff-ffff-4fff-bfff-ffffffffffff")
    }

    @Test func bytes32KeepsLeadingZerosAndRefusesOtherLengths() throws {
        let value = try #require(Bytes32(0..<32))
        #expect(value.base64URL == "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8")
        #expect(Bytes32(hex: value.hex) == value)
        #expect(Bytes32(base64URL: value.base64URL) == value)
        #expect(Bytes32(0..<31) == nil)
        #expect(Bytes32(0..<33) == nil)
        #expect(Bytes32(hex: value.hex.uppercased()) == nil)
    }

    @Test func anIdentityReadsBackFromItsText() {
        let text = "0f1d2c3b-4a59-4687-9abc-def012345678:" + String(repeating: "ab", count: 32)
        #expect(InstallationIdentity(text)?.description == text)
        #expect(InstallationIdentity(String(text.prefix(36))) == nil)
        #expect(InstallationIdentity(text + ":") == nil)
    }

    @Test(arguments: [
        (Int64(0), "1970-01-01T00:00:00Z"), (951_868_799, "2000-02-29T23:59:59Z"),
        (1_760_000_000, "2025-10-09T08:53:20Z"), (1_735_689_599, "2024-12-31T23:59:59Z"),
        (4_107_542_400, "2100-03-01T00:00:00Z"), (.max, "9999-12-31T23:59:59Z"), (.min, "1970-01-01T00:00:00Z"),
    ])
    func timesAreWrittenInUTC(seconds: Int64, text: String) {
        #expect(Timestamp(unixSeconds: seconds).description == text)
    }

    @Test(arguments: [
        ("Z", true), (".1Z", true), (".123456789Z", true), ("", false), (".Z", false), (".1234567890Z", false),
        ("+05:00Z", false), ("0Z", false), (".1xZ", false), ("ZZ", false),
    ])
    func onlyAFractionMayFollowTheSeconds(ending: String, isTime: Bool) {
        #expect(Timestamp(rfc3339: "1970-01-01T00:00:01" + ending)?.unixSeconds == (isTime ? 1 : nil))
    }

    @Test func timeArithmeticSaturates() {
        let first = Timestamp(unixSeconds: .min)
        let last = Timestamp(unixSeconds: .max)
        #expect(last.adding(seconds: 1) == last)
        #expect(first.adding(seconds: -1) == first)
        #expect(last.seconds(since: first) == .max)
        #expect(first.seconds(since: last) == .min)
    }
}
