import NecessaryHandoff
import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

/// An error of the host's, or of one of its libraries, that quotes what it was given.
struct TalkativeError: Error {
    let quoting: String
}

/// Every module on one store. It keeps the printed form of all that goes in or comes out.
final class Tour: @unchecked Sendable {
    struct Accounts: HandoffAccounts {
        let name: String

        func state(of account: AccountID) -> HandoffAccountState { .active(summary: ["name": .string(name)]) }
    }

    static let origin = "https://app.example.org"
    static let androidApp = AndroidApp(package: "org.example.wallet", signerSHA256: Bytes32(0xA0..<0xC0) ?? .zero)
    static let appleApp = AppleApp(teamID: "EXAMPLE001", bundleID: "org.example.wallet")

    var secrets = MarkedSecrets()
    /// By the name of the type that was printed.
    private(set) var shown: [String: String] = [:]

    let store: any FullStore
    let keys: Keyring
    let clock = ManualClock()
    let log = EventLog()
    let accounts = TestAccounts()
    let platform: TestAttestations
    let verifier: DeviceVerifier
    let admission: AppAdmission
    let risk: RiskEngine
    let audit: LockoutAudit
    let handoff: AppHandoff

    init(on store: any FullStore) throws {
        self.store = store
        keys = try Keyring.generate().addingKey()
        platform = try TestAttestations()

        var riskSettings = RiskSettings()
        riskSettings.clock = clock
        riskSettings.observer = log.observer
        riskSettings.rules = try RiskRule.standard.enforcing(["new_phone"])
        risk = try RiskEngine(keys: keys, store: store, settings: riskSettings)

        var site = HandoffSite()
        site.isEnabled = true
        site.origin = Self.origin
        site.servesRealAccounts = true
        site.hasTrustedCertificate = true
        site.hasSecureCookies = true
        site.appleApps = [Self.appleApp]
        site.androidApps = [Self.androidApp]
        var handoffSettings = HandoffSettings()
        handoffSettings.clock = clock
        handoffSettings.observer = log.observer
        handoffSettings.binding = .optional
        let name = secrets.mark("MarkedAccountHolder", as: "an account's summary")
        handoff = try AppHandoff(
            keys: keys, store: store, accounts: Accounts(name: name), site: site,
            settings: handoffSettings)

        var settings = VerifierSettings()
        settings.clock = clock
        settings.observer = log.observer
        settings.recorder = risk.recorder
        settings.pin.hasher = InsecureFastPINHasher()
        settings.pin.digits = 12
        settings.pin.triesBeforeLock = 2
        var releases = ReleaseRecords()
        try releases.record(CleanMeasurements.judgedReport(on: .android))
        verifier = try DeviceVerifier(
            keys: keys, stores: DeviceStores(store), accounts: handoff.directory(beside: accounts),
            scans: .standard(releases), settings: settings)

        var admissionSettings = AdmissionSettings()
        admissionSettings.clock = clock
        admissionSettings.observer = log.observer
        admissionSettings.roots = platform.roots
        admission = try AppAdmission(
            keys: keys, store: store, revocations: RevocationSource { RevocationList(serials: []) },
            settings: admissionSettings)

        var auditSettings = LockoutAuditSettings()
        auditSettings.clock = clock
        auditSettings.observer = log.observer
        audit = try LockoutAudit(keys: keys, store: store, verifier: verifier, settings: auditSettings)
    }

    @discardableResult
    func show<Value>(_ value: Value) -> Value {
        shown["\(type(of: value as Any))", default: ""] += printed(value)
        return value
    }

    /// A step that must not pass.
    func refused(at place: SourceLocation = #_sourceLocation, _ step: () async throws -> Any) async {
        do {
            _ = try await step()
            Issue.record("it was accepted", sourceLocation: place)
        } catch {
            show(error)
            if let error = error as? any CheckError { show(String(decoding: show(error.answer).body, as: UTF8.self)) }
        }
    }

    func answer(_ request: DeviceRequest) async throws -> DeviceAnswer {
        var answer = await verifier.answer(show(request)) { call in
            show(call)
            return [:]
        }
        if answer == nil { answer = await admission.answer(request, for: "app", provedBy: verifier) }
        if answer == nil { answer = await audit.answer(request) }
        if answer == nil { answer = await handoff.answer(request, provedBy: verifier) }
        return show(try #require(answer))
    }

    func signedInPhone() async throws -> (phone: SimulatedPhone, token: String) {
        var phone = try SimulatedPhone(clock: clock) { try await self.answer($0) }
        try await phone.start()
        secrets.mark(try #require(phone.installationToken), as: "an installation's token")
        return (phone, secrets.mark(try accounts.signIn("alice", on: phone.identity), as: "an account's token"))
    }
}
