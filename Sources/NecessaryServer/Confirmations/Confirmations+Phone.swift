// These are the two calls with which the app lists confirmations and decides one.
extension Confirmations {
    /// The longest body of either call, which has room for the longest details with every character escaped.
    private static let longestBody: Int = 64 * 1024

    package var routes: [DeviceRoute] {
        let path = verifier.settings.pathPrefix + "/v1/account/confirmations"
        return [
            DeviceRoute("POST", path) { [self] in try await list(for: prove($0)) },
            DeviceRoute("POST", path + "/decide") { [self] in try await decide(prove($0)) },
        ]
    }

    private func prove(_ request: DeviceRequest) async throws -> ProvedRequest {
        let reader = BodyReader(watch: verifier.watch, clock: verifier.settings.clock)
        try reader.reading(request, by: nil) { try request.requireWholeBody(upTo: Self.longestBody) }
        return try await verifier.prove(request)
    }

    private func list(for request: ProvedRequest) async throws -> DeviceAnswer {
        let records = try await failingAsACheck { try await recent(of: request.account) }
        let waiting = records.filter { $0.state(at: now) == .waiting }
        let entries = waiting.reversed().map { record -> JSONValue in
            [
                "id": .string(record.id.description), "kind": .string(record.question.kind),
                "details": .object(record.question.details),
                "expires_at": .string(record.question.expiresAt.description),
            ]
        }
        return DeviceAnswer(json: ["confirmations": .array(entries)])
    }

    private func decide(_ request: ProvedRequest) async throws -> DeviceAnswer {
        let start = CheckEvent(.confirmationDecision, at: now, by: request.caller)
        let state = try await verifier.watch.checking(start) { event in
            let body = MessageReader(try request.caller.request.jsonBody())
            let id: ConfirmationID = try body.id("id")
            let approves = try body.read("decision", "approve or decline") {
                $0.string.flatMap { ["approve": true, "decline": false][$0] }
            }
            let state = try await approves ? approve(id, as: body, by: request) : decline(id, by: request)
            event.decision = state.rawValue
            return state
        }
        return DeviceAnswer(json: ["state": .string(state.rawValue)])
    }

    /// Declines a confirmation. Any of the account's phones may, since stopping a thief must not wait for trust.
    private func decline(_ id: ConfirmationID, by request: ProvedRequest) async throws -> ConfirmationState {
        try await despiteCancellation { [self] in
            _ = try await change(id, of: request.account) { $0.decide(.declined, by: request, with: nil, at: now) }
            // The decline stands even if the risk event cannot be recorded.
            try? await risk?.record(RiskEvent(.declinedConfirmation), by: RiskContext(request.caller))
            return .declined
        }
    }

    /// Approves a confirmation. The code is compared last, so that only someone with the phone and its second factor
    /// can use up the tries.
    private func approve(_ id: ConfirmationID, as body: MessageReader, by request: ProvedRequest) async throws
        -> ConfirmationState
    {
        let code = try body.string("code").inPlainDigits
        let shown = try body.objectIfPresent("details")?.json ?? [:]
        let asked = try await waiting(id, of: request.account)
        try asked.subject.requireShown(as: shown)
        if let cause = try await obstacle(to: request.installation.thumbprint, of: request.account) {
            throw Refusal(.confirmingPhoneNotTrusted, cause)
        }
        let approvals = try await verifier.approver.weigh(request, asked.requirements()).approvals

        let isRight = try digest(of: code, for: id).equalsInConstantTime(asked.question.codeDigest)
        // Nobody learns whether a code is right until that is stored, so codes that are sent together gain no more
        // tries.
        let record = try await despiteCancellation { [self] in
            try await change(id, of: request.account) { record in
                guard !isRight else { return record.decide(.approved, by: request, with: approvals, at: now) }
                record.wrongCodes += 1
                guard record.wrongCodes >= settings.wrongCodes else { return }
                record.state = .cancelled
                record.decidedAt = now
            }
        }
        guard isRight else {
            let reason: RefusalReason =
                record.state == .waiting ? .confirmationCodeWrong : .confirmationCodeWrongAndCancelled
            throw Refusal(reason, "\(record.wrongCodes) of \(settings.wrongCodes) tries")
        }
        await giveBackCounts(of: record)
        return .approved
    }

    private func change(_ id: ConfirmationID, of account: AccountID, _ step: (inout ConfirmationRecord) -> Void)
        async throws
        -> ConfirmationRecord
    {
        try await retryingLostWrites(of: "a confirmation") {
            var record = try await waiting(id, of: account)
            step(&record)
            return try await replace(record, in: store) ? record : nil
        }
    }

    private func waiting(_ id: ConfirmationID, of account: AccountID) async throws -> ConfirmationRecord {
        let record = try await record(id, of: account)
        let state = record.state(at: now)
        guard state == .waiting else {
            throw Refusal(
                state == .expired ? .confirmationTooLate : .confirmationDecided, "it is \(state.rawValue)",
                detailsForPhone: ["state": .string(state.rawValue)])
        }
        return record
    }
}

extension ConfirmationRecord {
    fileprivate func requirements() throws -> Requirements {
        let json = try? JSONValue(parsing: Array(question.requirements.utf8))
        guard let requirements = json?.elements(as: Requirement.read) else {
            throw CouldNotCheck(.storeFailed, "the requirements of confirmation \(id) cannot be read")
        }
        return requirements
    }

    fileprivate mutating func decide(
        _ decision: ConfirmationState, by request: ProvedRequest, with approvals: Approvals?, at time: Timestamp
    ) {
        state = decision
        decidedAt = time
        decidedBy = request.installation.thumbprint
        receipt = RequestReceipt(of: request, approvals: approvals, includingBody: true).json
    }
}
