import Foundation
import NecessaryTesting
import Testing

/// Someone who has been through every module, and whose phone can then talk to any backend on that store.
struct Customer {
    private static let payout = AppRequest("/v1/demo/payout", json: ["amount": 1, "payee": "account-2"])

    private let current: Route
    private let phone: SimulatedPhone
    private let token: String

    /// Signs in from the browser, attests, and reports a lockout that switches nothing off.
    init(at backend: RunningBackend) async throws {
        let current = Route(backend)
        var browser = Browser(backend: backend, handle: "<b>\(UUID())".lowercased())
        var phone = try SimulatedPhone(.android) { try await current.backend.answer($0) }
        try await phone.start()
        let token = try await phone.complete(browser.exchange(for: .android))
        let platforms = try TestAttestations(at: SystemWallClock().now)
        try await phone.attest(token: token, by: platforms, android: CleanMeasurements.androidApp)
        try await phone.send(phone.proved(lockout(), token: token))
        self.current = current
        self.phone = phone
        self.token = token
    }

    /// A report that approves one payout.
    func scan(at backend: RunningBackend) async throws -> ReportID {
        await current.move(to: backend)
        var phone = phone
        return try await phone.scan(token: token, approving: Self.payout).reportID
    }

    func payout(with report: ReportID) async throws -> DeviceRequest {
        try await phone.sign(Self.payout, token: token, report: report)
    }
}

private actor Route {
    private(set) var backend: RunningBackend

    init(_ backend: RunningBackend) { self.backend = backend }

    func move(to backend: RunningBackend) { self.backend = backend }
}

func lockout() throws -> AppRequest {
    AppRequest(
        "/audit/events",
        json: [
            "event_type": "ANTI_TAMPERING_LOCKOUT", "reason_code": "FRIDA_DETECTED", "app_version": "1.2.3",
            "build_number": "4", "device_id_pseudo": .string(try Bytes32(sha256Of: "phone").hex),
            "timestamp": "2027-01-01T00:00:00Z", "environment": "PRODUCTION",
        ])
}
