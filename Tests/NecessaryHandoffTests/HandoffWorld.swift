import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

let origin = "https://app.example.org"
let alice = BrowserSession(account: "alice", secret: "alice's cookie")
let bob = BrowserSession(account: "bob", secret: "bob's cookie")

/// Every account is active with two roles, until a test says otherwise.
final class People: HandoffAccounts {
    let states = Locked<[AccountID: Result<HandoffAccountState, any Error>]>([:])

    func set(_ account: AccountID, _ state: HandoffAccountState?) {
        states.withLock { $0[account] = state.map { .success($0) } }
    }

    func state(of account: AccountID) throws -> HandoffAccountState {
        try states.withLock { try $0[account]?.get() }
            ?? .active(summary: ["name": .string(account.text), "roles": ["north", "south"]])
    }
}

/// Gives these values in order, and then random ones.
final class ScriptedRandom: RandomSource {
    private let values: Locked<[Bytes32]>

    init(_ values: [Bytes32]) { self.values = Locked(values.reversed()) }

    func bytes32() throws -> Bytes32 { try values.withLock { $0.popLast() } ?? SecureRandomSource().bytes32() }
}

/// A ready site, whose sessions may be unbound unless a test says otherwise.
struct HandoffWorld: Sendable {
    let store: any DeviceStore & HandoffStore
    let keys: Keyring
    let clock: ManualClock
    let log = EventLog()
    let people = People()
    let hostAccounts = TestAccounts()
    let settings: HandoffSettings
    let handoff: AppHandoff
    let verifier: DeviceVerifier

    static func readySite() throws -> HandoffSite {
        var site = HandoffSite()
        site.isEnabled = true
        site.origin = origin
        site.servesRealAccounts = true
        site.hasTrustedCertificate = true
        site.hasSecureCookies = true
        site.appleApps = [AppleApp(teamID: "ABCDE12345", bundleID: "org.example.app")]
        site.androidApps = [AndroidApp(package: "org.example.app", signerSHA256: try #require(Bytes32(0xA0..<0xC0)))]
        return site
    }

    init(
        store: any DeviceStore & HandoffStore = InMemoryStore(), keys: Keyring? = nil,
        clock: ManualClock = ManualClock(), change: (inout HandoffSettings) -> Void = { _ in }
    ) throws {
        self.store = store
        self.keys = try keys ?? .generate()
        self.clock = clock
        var settings = HandoffSettings()
        settings.clock = clock
        settings.observer = log.observer
        settings.binding = .optional
        change(&settings)
        self.settings = settings
        handoff = try AppHandoff(
            keys: self.keys, store: store, accounts: people, site: Self.readySite(), settings: settings)
        var core = VerifierSettings()
        core.clock = clock
        core.observer = log.observer
        core.pin.hasher = InsecureFastPINHasher()
        verifier = try DeviceVerifier(
            keys: self.keys, stores: DeviceStores(store), accounts: handoff.directory(beside: hostAccounts),
            scans: .judgementOnly(), settings: core)
    }

    static func on(
        _ kind: StoreKind, change: (inout HandoffSettings) -> Void = { _ in },
        _ body: (HandoffWorld) async throws -> Void
    ) async throws {
        try await kind.withStore { store in
            try await body(HandoffWorld(store: store, change: change))
        }
    }

    /// Another process over the same store.
    func restarted(_ change: (inout HandoffSettings) -> Void) throws -> HandoffWorld {
        try HandoffWorld(store: store, keys: keys, clock: clock, change: change)
    }

    func changeSite(_ change: (inout HandoffSite) -> Void) {
        var site = handoff.site
        change(&site)
        handoff.replaceSite(with: site)
    }

    func answer(_ request: DeviceRequest) async throws -> DeviceAnswer {
        if let answer = await verifier.answer(request) { return answer }
        return try #require(await handoff.answer(request, provedBy: verifier))
    }

    /// The answer's JSON. For a refusal it throws the operator's side.
    @discardableResult
    func send(_ request: DeviceRequest) async throws -> JSONObject {
        try await read(answer(request))
    }

    @discardableResult
    func read(_ answer: DeviceAnswer) throws -> JSONObject {
        let json = try JSONObject(parsing: answer.body)
        guard answer.status != 200 else { return json }
        let reference = json["error"]?["details"]?["reference"]?.string
        let cause = log.events.compactMap(\.outcome.error).first { $0.reference == reference }
        throw try #require(cause)
    }

    /// The ID of the rule that refused it, or `nil`.
    func outcome(_ request: DeviceRequest) async -> String? { await ending { try await send(request) } }

    func outcome(_ request: DeviceRequest, in browser: BrowserSession?) async -> String? {
        await ending { _ = try await handoff.authorize(request, in: browser) }
    }

    func configuration() async throws -> [UInt8] { try await answer(get("/api/client/v1/config")).body }

    /// An app with an attempt under way, and the request of the browser that it opened.
    func begin(
        _ platform: PhonePlatform = .ios, version: String = "1.4.0+52", random: some RandomSource = SecureRandomSource()
    ) async throws -> (app: SignInClient, opened: DeviceRequest) {
        var app = try SignInClient(origin: origin, platform: platform, appVersion: #require(ClientVersion(version)))
        let url = try await app.begin(configuration: configuration(), random: random)
        return (app, get(String(url.trimmingPrefix(origin))))
    }

    func form(_ opened: DeviceRequest, in browser: BrowserSession = alice) async throws -> ConfirmationForm {
        guard case .confirm(let form) = try await handoff.authorize(opened, in: browser) else { throw WrongStep() }
        return form
    }

    func callback(_ opened: DeviceRequest, in browser: BrowserSession = alice, decision: String = "allow") async throws
        -> String
    {
        let step = try await handoff.authorize(form(opened, in: browser).posted(decision), in: browser)
        guard case .finish(let target) = step, target.redirect.status == 303 else { throw WrongStep() }
        return try #require(target.redirect.header("Location"))
    }

    /// An honest exchange that has not been sent.
    func exchange(_ platform: PhonePlatform = .ios, version: String = "1.4.0+52", in browser: BrowserSession = alice)
        async throws -> DeviceRequest
    {
        var attempt = try await begin(platform, version: version)
        let callback = try await callback(attempt.opened, in: browser)
        return try attempt.app.complete(callback: callback)
    }

    func token(_ exchange: DeviceRequest) async throws -> String {
        try #require(try await send(exchange)["sessionToken"]?.string)
    }

    func signIn(_ platform: PhonePlatform = .ios, version: String = "1.4.0+52", in browser: BrowserSession = alice)
        async throws -> String
    {
        try await token(exchange(platform, version: version, in: browser))
    }

    func sessionCount() async throws -> Int { try await handoff.sessions(of: "alice").count }

    /// Oldest first.
    func audit() async throws -> [String] {
        try await handoff.audit(of: "alice", limit: 999).reversed().map { $0.rule ?? $0.action.rawValue }
    }
}

struct WrongStep: Error {}

func get(_ target: String) -> DeviceRequest {
    DeviceRequest(method: "GET", target: target, headers: [], body: [], clientAddress: nil)
}

func use(_ token: String, method: String = "GET") -> DeviceRequest {
    DeviceRequest(
        method: method, target: "/api/client/v1/session", headers: [("Authorization", "Bearer \(token)")], body: [],
        clientAddress: nil)
}

func failure(of step: () throws -> Void) -> String? {
    do {
        try step()
        return nil
    } catch {
        return (error as? SignInFailure)?.id ?? "\(error)"
    }
}

extension ConfirmationForm {
    func posted(_ decision: String = "allow") -> DeviceRequest {
        DeviceRequest(
            method: "POST", target: action.text, headers: [("Origin", origin)],
            body: Array("confirmation=\(token)&decision=\(decision)".utf8), clientAddress: nil)
    }
}

extension DeviceRequest {
    func with(header name: String, _ value: String?) -> DeviceRequest {
        var changed = self
        changed.setHeader(name, to: value)
        return changed
    }

    func with(member name: String, _ value: JSONValue?) throws -> DeviceRequest {
        var changed = self
        var json = try JSONObject(parsing: body)
        json[name] = value
        changed.body = json.serialized()
        return changed
    }

    func with(body: [UInt8]) -> DeviceRequest {
        var changed = self
        changed.body = body
        return changed
    }

    /// `value` is sent as it is.
    func with(parameter name: String, _ value: String?) -> DeviceRequest {
        let parts = target.split(separator: "?")
        let pairs = parts[1].split(separator: "&").map(String.init).filter { !$0.hasPrefix("\(name)=") }
        var changed = self
        changed.target = parts[0] + "?" + (pairs + (value.map { ["\(name)=\($0)"] } ?? [])).joined(separator: "&")
        return changed
    }

    func member(_ name: String) throws -> String { try #require(try JSONObject(parsing: body)[name]?.string) }
}

extension DeviceAnswer {
    var text: String { String(decoding: body, as: UTF8.self) }

    func header(_ name: String) -> String? { headers.first { $0.name == name }?.value }
}

/// 32 bytes in base64url that nothing was issued for.
let stranger = String(repeating: "A", count: 43)
