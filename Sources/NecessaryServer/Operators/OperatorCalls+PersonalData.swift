extension OperatorCalls {
    /// Returns a scan with what the phone measured, which is personal data. Each look is recorded in the audit trail.
    public func measurements(of report: ReportID) async throws -> ReportRecord {
        let record = try await find(report)
        let phone = record.origin.installation
        let subject =
            if let account = record.origin.account { try subject(account, on: [phone]) } else {
                try await subject(phone)
            }
        return try await read(.viewMeasurements, about: subject) { effects in
            effects.append("Looked at the measurements of the scan of \(record.receivedAt).")
            return record
        }
    }

    /// Returns all that is held on a person, with no secret and nothing of another account's. It is personal data.
    public func export(_ account: AccountID) async throws -> JSONObject {
        try await read(.export, about: subject(perhapsErased: account)) { effects in
            let export = try await PersonalExport(of: account, in: gate).whole()
            effects.append("Exported all that is held on the account.")
            return export
        }
    }

    /// Forgets a person, as ``DeviceGate/erase(account:)`` does. The hook hears of it first, to end their sessions.
    ///
    /// - Parameters:
    ///   - account: The person's account.
    ///   - end: Until when a copy is kept of the account's phones, history, decisions and entries in the audit trail.
    ///     Only ``export(_:)`` reads it. `nil` keeps no copy, and leaves any that an earlier erasure kept.
    @discardableResult
    public func erase(_ account: AccountID, legalHoldUntil end: Timestamp?) async throws -> TrailEntry {
        if let end, end <= now { throw OperatorError(.invalid, "A legal hold must end in the future.") }
        return try await perform(.eraseAccount, about: subject(account)) { effects in
            if let end {
                let records = try await PersonalExport(of: account, in: gate).recordsToKeep()
                try await store.keep(records, of: account, until: end)
                effects.append("Kept \(counted(records.count, "record")) under a legal hold until \(end).")
            }
            try await gate.erase(account: account)
            effects.append("Erased the account, and each of its phones that no other account uses.")
        }
    }

    /// Forgets a phone, as ``DeviceGate/erase(_:)`` does. The hook hears of it first, to end its sessions.
    @discardableResult
    public func erase(phone: some PhoneName) async throws -> TrailEntry {
        let phone = try await find(phone).identity
        return try await perform(.erasePhone, about: subject(phone)) { effects in
            try await gate.erase(phone)
            effects.append("Erased the phone.")
        }
    }

    /// Removes the copy that an erasure kept, before its time.
    @discardableResult
    public func liftLegalHold(on account: AccountID) async throws -> TrailEntry {
        try await perform(.liftLegalHold, about: subject(perhapsErased: account)) { effects in
            guard try await store.legalHold(on: account) != nil else {
                throw OperatorError(.conflict, "The account is under no legal hold.")
            }
            try await store.eraseKeptRecords(of: account)
            effects.append("Lifted the legal hold, and removed what it kept.")
        }
    }

    func find(_ report: ReportID) async throws -> ReportRecord {
        guard let record = try await store.report(report), now <= record.keepUntil else {
            throw OperatorError(.notFound, "There is no scan \(report), or it is no longer kept.")
        }
        return record
    }
}
