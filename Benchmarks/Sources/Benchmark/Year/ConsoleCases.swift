import NecessaryConsole
import NecessaryTesting

extension YearCase {
    /// Every kind of page, each about the customers and holds that the requests have left.
    static var ofConsole: [YearCase] {
        [
            page("the queue") { _, _ in "" },
            page("the queue, filtered") { _, _ in "?action=payout&amount=10" },
            page("held phones") { _, _ in "/held-phones" },
            page("search by reference") { year, round in
                "?q=\(try Names.digest(round % max(year.population.payoutsPerDay / 20, 1)).hex.prefix(16))"
            },
            page("search by account") { _, round in "?q=c\(round)" },
            page("search that finds nothing", finds: false) { _, _ in "?q=nobody" },
            page("an account") { year, round in "/account?id=\(year.account(round))" },
            page("its decisions") { year, round in "/decisions?id=\(year.account(round))" },
            page("a phone") { year, round in "/phone?id=\(try year.phone(round).thumbprint)" },
            page("a hold") { year, round in "/decision?id=\(year.holds[round])" },
            page("a form") { _, round in "/act?do=stolen_account&id=c\(round)" },
            page("the rollout") { _, _ in "/rollout" },
            page("a rule") { _, _ in "/rule?id=scam" },
            page("a finding") { _, _ in "/finding?id=root_files" },
            page("releases") { _, _ in "/releases" },
            page("the audit trail") { _, _ in "/trail" },
            page("one operator's trail") { _, _ in "/trail?operator=op-3" },
        ]
    }

    private static func page(
        _ name: String, finds: Bool = true, at address: @escaping (Year, _ round: Int) throws -> String
    ) -> YearCase {
        Self("Console: \(name)") { year, round in
            let request = DeviceRequest(
                method: "GET", target: try "/operator" + address(year, round), headers: [], body: [], clientAddress: nil
            )
            let answer = try await OperatorConsole(year.bank.gate, at: "/operator")
                .answer(request, for: ConsoleOperator("op-1", may: .administer))
            let title = String(decoding: answer.body.prefix(300), as: UTF8.self)
            try require(
                answer.status == 200 && title.contains("Nothing found") != finds, "\(name) gave \(answer.status)")
        }
    }
}
