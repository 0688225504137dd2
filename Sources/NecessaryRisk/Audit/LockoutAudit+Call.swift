extension LockoutAudit {
    /// The most bytes that a body may have, which is several times the longest event.
    private static let longestBody: Int = 2048

    /// Answers `POST /audit/events`, refusals included. Returns `nil` for any other request.
    public func answer(_ request: DeviceRequest) async -> DeviceAnswer? {
        await routes.answer(request)
    }

    package var routes: [DeviceRoute] {
        [DeviceRoute("POST", verifier.settings.pathPrefix + LockoutEvent.path, handler: accept)]
    }

    private func accept(_ request: DeviceRequest) async throws -> DeviceAnswer {
        try await watch.checking(CheckEvent(.auditEvent, at: now, clientAddress: request.clientAddress)) { check in
            try request.requireWholeBody(upTo: Self.longestBody)
            // A proof that fails is refused. If its event were taken for a lead instead, a fault in the app would stay
            // hidden.
            if ["X-Access-Proof", "X-Access-Signature"].allSatisfy({ request.values(ofHeader: $0).isEmpty }) {
                try await acceptUnsigned(request, in: &check)
            } else {
                try await acceptProved(request, in: &check)
            }
        }
        // The answer is the same for every event, so that it tells nobody whether a phone is known.
        return DeviceAnswer(status: 202, json: ["accepted": true])
    }

    /// Stores an unsigned event as a lead. No limit counts by the phone that it names, since a stranger could then use
    /// up that phone's share.
    private func acceptUnsigned(_ request: DeviceRequest, in check: inout CheckEvent) async throws {
        try await limiter.count(settings.addressLimit, by: .address(request.clientAddress), in: check)
        let event = try LockoutEvent(json: request.jsonBody())
        try await limiter.count(settings.unsignedLimit, by: .named("all"), in: check)
        try await store.insert(record(of: event, from: nil))
        check.decision = "lead"
        check.findings = [event.reason.rawValue]
    }

    private func acceptProved(_ request: DeviceRequest, in check: inout CheckEvent) async throws {
        let caller = try await verifier.proveCaller(request, under: .anySession)
        check.installation = caller.installation.id
        check.account = caller.accountSession?.account
        let event = try LockoutEvent(json: request.jsonBody())
        try await limiter.count(settings.installationLimit, by: .installation(caller.installation), in: check)

        let record = try record(of: event, from: caller)
        let switchesOff = settings.switchesOffFor.contains(event.reason)
        check.isEnforced = settings.isEnforced || !switchesOff
        let isEnforced = check.isEnforced
        // The phone sends once and may be killed at any moment, so its hanging up must not stop this halfway.
        try await despiteCancellation { [store, verifier] in
            try await store.insert(record)
            if switchesOff, isEnforced { try await verifier.switchOff(caller.installation) }
        }
        check.decision = switchesOff ? "switched_off" : "proved"
        check.findings = [event.reason.rawValue]
    }

    private func record(of event: LockoutEvent, from caller: ProvedCaller?) throws -> LockoutAuditRecord {
        let now = now
        let retention = caller == nil ? settings.unsignedRetentionSeconds : settings.provedRetentionSeconds
        return LockoutAuditRecord(
            receivedAt: now, keepUntil: now.adding(seconds: retention), reason: event.reason,
            appVersion: event.appVersion, buildNumber: event.buildNumber, environment: event.environment,
            claimedAt: event.time,
            keyedHint: try verifier.keys.keyed(ReinstallHint(kind: .identifierForVendor, value: event.deviceDigest)),
            provedBy: caller?.installation.thumbprint, account: caller?.accountSession?.account)
    }
}
