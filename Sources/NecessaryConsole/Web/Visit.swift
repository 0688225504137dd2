/// One operator's request for a page, with all that the page may use.
struct Visit: Sendable {
    let gate: DeviceGate
    let settings: ConsoleSettings
    /// The console's own path.
    let root: String
    let `operator`: ConsoleOperator
    var query: Fields = Fields()

    var records: GateRecords { gate.records }
    var words: Words { Words(settings: settings, now: records.now) }

    /// The action that the operator has just been sent here from.
    func finishedAction() async throws -> TrailEntry? {
        guard let id = query["done"].flatMap(TrailEntryID.init) else { return nil }
        guard let entry = try await records.trail(.entry(id), before: nil, limit: 1).first else { return nil }
        // Only the operator's own recent entry counts, since anyone could send a link that names an old one and have it
        // taken for news.
        let isNews = entry.operatorName == `operator`.name && records.now.seconds(since: entry.time) < 600
        return isNews ? entry : nil
    }

    /// What the operator is shown for an error. The observer hears of any that is a fault.
    func pageError(for error: any Error) -> PageError {
        if let error = error as? PageError { return error }
        if let error = error as? OperatorError {
            let statuses: [OperatorError.Kind: Int] = [.notFound: 404, .conflict: 409, .invalid: 400]
            return PageError(status: statuses[error.kind] ?? 400, error.description)
        }
        let failure = CouldNotCheck.because(error)
        _ = gate.verifier.watch.reporting(failure, in: CheckEvent(.console, at: records.now, clientAddress: nil))
        return PageError(
            status: 503, "The database or another system failed. Try again. The reference is \(failure.reference).")
    }
}

/// Why there is no page to show, in a sentence for the operator.
struct PageError: Error {
    static let noSuchPage: PageError = PageError(status: 404, "There is no such page.")

    let status: Int
    let message: String

    init(status: Int, _ message: String) {
        self.status = status
        self.message = message
    }
}
