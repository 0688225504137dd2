import NecessaryRisk
import NecessaryTesting
import TestSupport
import Testing

/// A backend under the prefix `/api`, with one signed-in iPhone.
struct AuditWorld {
    let server: TestServer
    let audit: LockoutAudit
    let phone: SimulatedPhone
    let token: String

    init(_ store: any FullStore = InMemoryStore(), configure: (inout LockoutAuditSettings) -> Void = { _ in })
        async throws
    {
        let keys = try Keyring.generate()
        server = try TestServer(keys: keys, stores: DeviceStores(store)) { $0.pathPrefix = "/api" }
        var settings = LockoutAuditSettings()
        settings.clock = server.clock
        settings.observer = server.log.observer
        configure(&settings)
        audit = try LockoutAudit(
            keys: keys, store: store, verifier: server.verifier, settings: settings)
        phone = try await server.startedPhone(.ios)
        token = try server.accounts.signIn("alice", on: phone.identity)
    }

    /// A good event that names the phone, but for these members.
    func event(_ changes: [String: JSONValue?] = [:]) -> JSONValue {
        var json: JSONObject = [
            "event_type": "ANTI_TAMPERING_LOCKOUT", "reason_code": "JAILBREAK_DETECTED", "app_version": "3.2.0",
            "build_number": "3200", "device_id_pseudo": .string(phone.reinstallHint?.hex ?? ""),
            "timestamp": "2026-12-31T23:59:58Z", "environment": "PRODUCTION",
        ]
        for (name, value) in changes { json[name] = value }
        return .object(json)
    }

    func unsigned(_ changes: [String: JSONValue?] = [:], from address: String = "192.0.2.9") -> DeviceRequest {
        DeviceRequest(
            method: "POST", target: "/api/audit/events", headers: [], body: event(changes).serialized(),
            clientAddress: address)
    }

    func proved(_ changes: [String: JSONValue?] = [:]) throws -> DeviceRequest {
        try phone.proved(AppRequest("/audit/events", json: event(changes)), token: token)
    }

    func send(_ request: DeviceRequest) async throws {
        var carrier = phone
        carrier.transport = { try #require(await audit.answer($0)) }
        try await carrier.send(request)
    }

    /// `nil` if it was accepted, or else the rule that it broke.
    func outcome(of request: DeviceRequest) async -> String? {
        await ending(in: server.log) { try await send(request) }
    }

    func isActive(_ phone: SimulatedPhone) async throws -> Bool {
        try await server.verifier.installation(phone.installationID)?.status == .active
    }
}
