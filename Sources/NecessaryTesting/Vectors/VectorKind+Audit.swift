import NecessaryRisk

extension VectorKind {
    static let audit: [VectorKind] = [
        Self("audit_event", checking: event), Self("audit_call", sequenceWith: { AuditModule() }),
    ]

    private static func event(_ vector: JSONValue) throws -> JSONObject {
        let event = try LockoutEvent(json: JSONObject(parsing: Array(vector.text("event").utf8)))
        return ["time": .integer(event.time.unixSeconds)]
    }
}

private struct AuditModule: VectorModule {
    func answer(_ request: DeviceRequest, in step: JSONValue, on server: VectorServer, verifier: DeviceVerifier)
        async throws -> DeviceAnswer?
    {
        var settings = LockoutAuditSettings()
        settings.clock = server.clock
        settings.observer = server.observer
        settings.unsignedEventsPerAddress = try server.limit("unsigned_audit_events_per_address")
        settings.unsignedEvents = try server.limit("unsigned_audit_events")
        settings.eventsPerInstallation = try server.limit("audit_events_per_installation")
        if server.settings["switching_off"] != nil {
            settings.switchesOffFor = Set(try server.settings.texts("switching_off", as: TamperReason.init))
        }
        return try await LockoutAudit(keys: server.keys, store: server.store(), verifier: verifier, settings: settings)
            .answer(request)
    }
}
