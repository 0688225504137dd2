import NecessaryTesting
import TestSupport
import Testing

let rightPIN = "482915"
let wrongPIN = "591037"
let payout = AppRequest("/payouts", query: "fast=1", json: ["to": "payee-7", "amount": 2500])
let otherID = JSONValue.string("00000000-0000-4000-8000-000000000000")
let otherDigest = JSONValue.string(Bytes32.zero.hex)
let otherNonce = JSONValue.string(Bytes32.zero.base64URL)
let start = ManualClock().now.unixSeconds

/// A server, and one phone on which the account "alice" is signed in.
struct World: Sendable {
    let store: InMemoryStore
    let spy: InterceptedStore
    let server: TestServer
    var phone: SimulatedPhone
    var token: String

    init(
        _ platform: PhonePlatform = .android, stepUp: StepUpUnlock? = StepUpUnlock(.biometric), keys: Keyring? = nil,
        scans: ScanPolicy = .judgementOnly(), clock: ManualClock = ManualClock(),
        configure: (inout VerifierSettings) -> Void = { _ in }
    ) async throws {
        store = InMemoryStore()
        spy = InterceptedStore(DeviceStores(store))
        server = try TestServer(keys: keys, stores: DeviceStores(spy), clock: clock, scans: scans, configure: configure)
        phone = try await server.startedPhone(platform, stepUp: stepUp)
        token = try server.accounts.signIn("alice", on: phone.identity)
    }

    var verifier: DeviceVerifier { server.verifier }
    var clock: ManualClock { server.clock }

    /// Another server with the same store, accounts and clock.
    func peer(keys: Keyring, configure: (inout VerifierSettings) -> Void = { _ in }) throws -> TestServer {
        try TestServer(
            keys: keys, stores: DeviceStores(spy), accounts: server.accounts, clock: clock, configure: configure)
    }

    func signIn(_ account: AccountID) throws -> String { try server.accounts.signIn(account, on: phone.identity) }

    func outcome(of step: () async throws -> Void) async -> String? { await ending(in: server.log, of: step) }

    func outcome(sending request: DeviceRequest) async -> String? { await outcome { try await phone.send(request) } }

    func outcome(verifying request: DeviceRequest, _ requirements: Requirements = []) async -> String? {
        await outcome { _ = try await verifier.verify(request, requiring: requirements) }
    }

    func refusal(verifying request: DeviceRequest, _ requirements: Requirements = []) async throws -> Refusal {
        try await #require(throws: Refusal.self) { try await verifier.verify(request, requiring: requirements) }
    }

    func report(approving request: AppRequest? = payout, token: String? = nil) async throws -> ReportID {
        var phone = phone
        return try await phone.scan(token: token ?? self.token, approving: request).reportID
    }

    func signed(
        token: String? = nil, report: ReportID? = nil, stepUp: Bool = false, pin: String? = nil,
        spoiling spoil: Spoil = .nothing
    ) async throws -> DeviceRequest {
        try await phone.sign(
            payout, token: token ?? self.token, report: report, stepUp: stepUp, pin: pin, spoiling: spoil)
    }

    func outcome(entering pin: String, token: String? = nil) async -> String? {
        await outcome { _ = try await signed(token: token, pin: pin) }
    }
}

/// One thing done wrong, and the reason that it must be refused for, or `nil` if it must pass.
struct Row: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let spoil: Spoil
    let expected: String?

    init(_ name: String, _ spoil: Spoil, _ reason: RefusalReason?) {
        testDescription = name
        self.spoil = spoil
        expected = reason?.id
    }

    init(_ part: Spoil.Part, _ member: String, _ value: JSONValue?, _ reason: RefusalReason?) {
        let shown = value.map { String(decoding: $0.serialized().prefix(40), as: UTF8.self) } ?? "absent"
        self.init("\(member) \(shown)", .member(member, of: part, to: value), reason)
    }

    /// Both edges of a window around the server's time, and the values that would overflow.
    static func window(_ part: Spoil.Part, _ member: String, _ seconds: Int64, _ reason: RefusalReason) -> [Row] {
        [start - seconds, start + seconds].map { Row(part, member, .integer($0), nil) }
            + [start - seconds - 1, start + seconds + 1, .min, .max].map { Row(part, member, .integer($0), reason) }
    }
}

extension DeviceRequest {
    func with(_ header: String, _ value: String?) -> DeviceRequest {
        var copy = self
        copy.setHeader(header, to: value)
        return copy
    }

    subscript(header name: String) -> String { values(ofHeader: name).first ?? "" }
}

extension String {
    /// A sealed token with one bit of its tag changed.
    var forged: String {
        let index = index(endIndex, offsetBy: -5)
        return self[..<index] + (self[index] == "A" ? "B" : "A") + self[self.index(after: index)...]
    }
}
