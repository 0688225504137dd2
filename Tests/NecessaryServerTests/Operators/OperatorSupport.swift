import NecessaryConsole
import NecessaryTesting
import TestSupport
import Testing

extension TestGate {
    var calls: OperatorCalls { get throws { try gate.acting(as: "op-1", because: "Ticket 1") } }

    /// Has a scam payout held.
    func hold(for app: SimulatedApp, _ payout: Payout = .scam) async throws -> DecisionID {
        let refusal = try await #require(throws: Refusal.self) { try await pay(app.sharingScreen, payout) }
        try #require(refusal.reason == .riskHeld)
        return try #require(refusal.decisionID)
    }

    func paying(_ app: SimulatedApp, _ payout: Payout = Payout(), pin: String? = nil) async -> String {
        await end { try await pay(app, payout, pin: pin) }
    }

    func lastScan(of app: SimulatedApp) async throws -> ReportID {
        try #require(await gate.verifier.scans(of: app.phone.identity).first).id
    }
}

/// The sentence with which an operator's call is refused.
func refusal(of call: () async throws -> some Any) async -> String? {
    await #expect(throws: OperatorError.self) { _ = try await call() }?.description
}

/// An operator's browser, without the socket.
struct Desk {
    let console: OperatorConsole
    var staff: ConsoleOperator
    var headers: [(String, String)] = []

    init(
        _ bench: TestGate, _ role: ConsoleOperator.Role = .administer,
        _ change: (inout ConsoleSettings) -> Void = { _ in }
    )
        throws
    {
        var settings = ConsoleSettings()
        settings.currency = "EUR"
        change(&settings)
        console = try OperatorConsole(bench.gate, at: "/staff/desk", settings: settings)
        staff = ConsoleOperator("op-1", may: role)
    }

    static func encoded(_ fields: [String: String]) -> String {
        fields.map { "\($0)=" + $1.utf8.map { "%" + Hex.encode([$0]) }.joined() }.joined(separator: "&")
    }

    func send(_ method: String, _ target: String, body: String = "") async -> DeviceAnswer {
        let request = DeviceRequest(
            method: method, target: target, headers: headers, body: Array(body.utf8), clientAddress: nil)
        return await console.answer(request, for: staff)
    }

    func get(_ page: String = "", _ query: [String: String] = [:]) async -> DeviceAnswer {
        await send("GET", "/staff/desk\(page)?\(Self.encoded(query))")
    }

    func search(_ text: String) async -> String { await get("", ["q": text]).words }

    /// A token of this operator's, from a form that needs no record.
    func token() async throws -> String {
        var admin = self
        admin.staff = ConsoleOperator(staff.name, may: .administer)
        let form = await admin.get("/act", ["do": "freeze", "id": "anyone"]).text
        return try String(#require(form.firstMatch(of: /name="token" value="(.*?)"/)).1)
    }

    /// Sends an action's form, with a reason and its confirmation unless `fields` says otherwise.
    @discardableResult
    func act(
        _ action: TrailEntry.Action, _ id: some CustomStringConvertible, query: [String: String] = [:],
        _ fields: [String: String] = [:]
    ) async throws -> DeviceAnswer {
        let target = Self.encoded(query.merging(["do": action.rawValue, "id": id.description]) { $1 })
        let usual = ["token": try await token(), "reason": "Ticket 1", "confirm": "yes"]
        return await send("POST", "/staff/desk/act?\(target)", body: Self.encoded(usual.merging(fields) { $1 }))
    }

    /// Every page that links lead to from these, by its address.
    func crawl(from starts: [String]) async -> [String: DeviceAnswer] {
        var pages: [String: DeviceAnswer] = [:]
        var waiting = starts
        while let target = waiting.popLast() {
            guard pages[target] == nil else { continue }
            pages[target] = await send("GET", target)
            waiting += pages[target]?.links.filter { $0.hasPrefix("/staff/desk") } ?? []
        }
        return pages
    }
}

extension DeviceAnswer {
    var text: String { String(decoding: body, as: UTF8.self) }
    var links: [String] { text.matches(of: /href="(.*?)"/).map { String($0.1).replacing("&#38;", with: "&") } }

    /// What a reader sees of the page's own part.
    var words: String {
        let main = text.split(separator: "<main", maxSplits: 1).last ?? ""
        return String(main).replacing(/<[^>]*>/, with: " ").replacing("&#39;", with: "'").replacing("&#34;", with: "\"")
            .split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    func header(_ name: String) -> String? { headers.first { $0.name == name }?.value }
}
