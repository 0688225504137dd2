extension CheckName {
    /// The check under which the observer hears that the console could not show a page or finish an action.
    public static let console: Self = Self("console")
}

/// Pages for support and fraud staff, which you mount under a path of your own and behind your own authentication.
///
/// ```swift
/// let console = try OperatorConsole(gate, at: "/operator")
/// if console.serves(request) {
///     return await console.answer(request, for: ConsoleOperator(name, may: .support))
/// }
/// ```
public struct OperatorConsole: Sendable {
    /// The longest form that the console reads, in bytes. A host need read no more than this.
    public static let longestBody: Int = 16 * 1024

    /// Where the home page is, as it reaches this server and as the browser sees it. Every other page is under it.
    public let path: String
    private let gate: Redacted<DeviceGate>
    private let settings: ConsoleSettings

    /// Makes a console for a gate, to be mounted at `path`.
    ///
    /// - Throws: `ConfigurationError` for a path that is not `/` and plain segments, or for too many decimals.
    public init(_ gate: DeviceGate, at path: String, settings: ConsoleSettings = ConsoleSettings())
        throws(ConfigurationError)
    {
        guard path.isRootedPath else {
            throw ConfigurationError("the console's path must be like /operator, and is \(path.quoted)")
        }
        try requireSetting("currencyDecimals", settings.currencyDecimals, in: 0...18)
        self.path = path
        self.gate = Redacted(gate)
        self.settings = settings
    }

    /// Whether the request is for ``path`` or anything under it.
    public func serves(_ request: DeviceRequest) -> Bool {
        page(of: request) != nil
    }

    /// Answers a request with a page, or with the result of a form, for an operator whom you have authenticated. Errors
    /// are pages too.
    public func answer(_ request: DeviceRequest, for operator: ConsoleOperator) async -> DeviceAnswer {
        var visit = Visit(gate: gate.value, settings: settings, root: path, operator: `operator`)
        do {
            guard let name = page(of: request) else { throw PageError.noSuchPage }
            visit.query = try Fields(request.target.cut(at: "?").tail ?? "")
            return try await route(request, to: name, in: visit)
        } catch {
            return visit.answer(with: Page(error: visit.pageError(for: error)))
        }
    }

    /// What follows the console's own path, without a slash at either end.
    private func page(of request: DeviceRequest) -> String? {
        guard let rest = request.target.cut(at: "?").head.after(path) else { return nil }
        return rest.isEmpty ? "" : rest.after("/")
    }

    private func route(_ request: DeviceRequest, to name: String, in visit: Visit) async throws -> DeviceAnswer {
        let isRead = ["GET", "HEAD"].contains(request.method)
        if name == ActionPage.name, request.method == "POST" { return try await ActionPage(visit).submit(request) }
        guard isRead else { throw PageError(status: 405, "This page takes no form.") }

        let page: Page =
            switch name {
            case "": try await visit.query["q"] == nil ? HomePage(visit).page() : SearchPage(visit).page()
            case "account": try await AccountPage(visit).page(of: visit.query.account("id"))
            case "phone": try await PhonePage(visit).page(of: visit.query.text("id"))
            case "decision": try await DecisionPage(visit).page(of: visit.query.value("id"))
            case "decisions": try await DecisionList(visit).page(of: visit.query.account("id"))
            case "confirmation": try await ConfirmationPage(visit).page(of: visit.query.value("id"))
            case "refusal": try await RefusalPage(visit).page(of: visit.query.text("id"))
            case "held-phones": try await HeldPhones(visit).page()
            case "rollout": try await RolloutPage(visit).page()
            case "rule": try await RulePage(visit).page(ofRule: visit.query.text("id"))
            case "finding": try await RulePage(visit).page(ofFinding: visit.query.text("id"))
            case "releases": try await ReleasesPage(visit).page()
            case "trail": try await TrailPage(visit).page()
            case ActionPage.name: try await ActionPage(visit).page()
            default: throw PageError.noSuchPage
            }
        return try await visit.answer(with: page, after: visit.finishedAction())
    }
}
