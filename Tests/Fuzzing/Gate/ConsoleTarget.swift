import NecessaryConsole
import NecessaryTesting

/// The console's pages and forms. An input is an administrator's request to a new gate that has a customer with a hold.
///
/// In it, `{key}`, `{phone}` and `{token}` stand for what differs from one gate to the next.
struct ConsoleTarget: ExchangeTarget {
    /// It is in every form, and must never come back as a tag.
    private static let mark: String = "<mark-up"
    private static let fields: String =
        "token={token}&reason=\(mark)&confirm=yes&no-phone=1&years=1&days=1&finding=vpn&outcome=fraud&reference=1"
        + "&request=x&limit=2&mode=observing"

    private struct Desk {
        let bench: TestGate
        private let console: OperatorConsole
        private var values: [(name: String, value: String)]

        init() async throws {
            bench = try await TestGate.repeatable()
            console = try OperatorConsole(bench.gate, at: "/desk")
            var app = try await bench.signedInApp("ann")
            values = [("{key}", "\(app.phone.identity.thumbprint)"), ("{phone}", "\(app.phone.identity.id)")]

            try await app.phone.setPIN("246810", token: app.token)
            let asked = try await bench.askToConfirm("ann")
            for shown in try await app.confirmations() { try await app.approve(shown, code: asked.code) }
            app.phone.measurements["screen_capture"]?["recording"] = true
            let scam = AppRequest("/payouts", json: ["amount": 900_000, "payee": "mule"])
            _ = try? await bench.approve(payout: app.sign(scam))

            let form = await page(answering: "GET\n/desk/act?do=freeze&id=ann").text
            values.append(("{token}", String(form.firstMatch(of: /name="token" value="(.*?)"/)?.1 ?? "")))
        }

        func page(answering text: String) async -> (status: Int, text: String, isHTML: Bool) {
            let filled = values.reduce(text) { $0.replacing($1.name, with: $1.value) }
            let request = DeviceRequest(text: Array(filled.utf8), clientAddress: nil)
            let answer = await console.answer(request, for: ConsoleOperator("op-1", may: .administer))
            let isHTML = answer.headers.contains { $0.name == "Content-Type" && $0.value.hasPrefix("text/html") }
            return (answer.status, String(decoding: answer.body, as: UTF8.self), isHTML)
        }

        /// The addresses that a page links to, with names in place of this gate's values.
        func links(in page: String) -> [String] {
            page.replacing("&#38;", with: "&").matches(of: /href="(\/desk[^"#]*)/).map { link in
                values.reduce(String(link.1)) { $0.replacing($1.value, with: $1.name) }
            }
        }
    }

    /// One request for each kind of page that links lead to, and one for each form.
    func seeds() async throws -> [[UInt8]] {
        let desk = try await Desk()
        var waiting = ["/desk", "/desk?q=ann", "/desk?q=\(Self.mark)"]
        var kinds: Set<String> = []
        var seeds: [String] = []
        while let target = waiting.popLast() {
            guard kinds.insert(target.replacing(/([?&](id|account|name))=[^&]*/) { $0.1 }).inserted else { continue }
            seeds.append("GET\n\(target)")
            if target.hasPrefix("/desk/act") { seeds.append("POST\n\(target)\n\(Self.fields)") }
            waiting += await desk.links(in: desk.page(answering: "GET\n\(target)").text)
        }
        var accepted: [[UInt8]] = []
        for seed in seeds.map({ Array($0.utf8) }) where try await check(seed) { accepted.append(seed) }
        return accepted
    }

    func check(_ input: [UInt8]) async throws -> Bool {
        let desk = try await Desk()
        let page = await desk.page(answering: String(decoding: input, as: UTF8.self))
        try require(page.status < 500, "no request causes a \(page.status)")
        try require(!page.isHTML || !page.text.contains(Self.mark), "what is typed stays text")
        if try await !desk.bench.gate.records.trail().isEmpty {
            try require(input.starts(with: "POST\n".utf8), "only a form changes anything")
        }
        try desk.bench.requirePrintableEvents()
        return page.status < 400
    }
}
