import NecessaryTesting

/// What a year in service leaves in each table, at the default retentions. Each customer has one phone and pays every
/// tenth day, after a scan at the app's start and one for the payout.
struct Population {
    /// The first accounts have a history and no phone yet, since real ones will sign in.
    static let newcomers: Int = 50
    private static let day: Int = 86_400

    let payoutsPerDay: Int
    /// For how many days decisions have been kept.
    var days: Int = 365
    let names: Names
    let now: Timestamp

    var customers: Int { 10 * payoutsPerDay }

    /// All that is within its retention.
    var rows: [Cloner.Rows] { ofCustomers + ofScans + ofRisk + ofOperators }

    /// Further rows of one table that expired at a time, under keys that no others have.
    func expired(_ count: Int, in table: String, at time: Int) throws -> Cloner.Rows {
        let live = try found(rows.first { $0.table == table })
        var values = live.values.mapValues { $0.replacing(/\bn\b/, with: "(n + 1000000000)") }
        for column in ["keep_until", "window_end", "last_proved_at"] { values[column] = "\(time)" }
        values["is_linked"] = "0"
        values["owner"] = "NULL"
        values.merge(owner("n + 1000000000")) { $1 }
        return Cloner.Rows(table: table, count: count, like: live.like, values: values)
    }

    private var ofCustomers: [Cloner.Rows] {
        let count = customers - Self.newcomers
        let own = owner("n + \(Self.newcomers)")
        let key = names.digest("n + \(Self.newcomers)")
        func rows(_ table: String, _ count: Int, lasting days: Int = 90, _ values: [String: String] = [:])
            -> Cloner.Rows
        {
            Cloner.Rows(
                table: table, count: count, values: own.merging(values) { $1 }.merging(times(count, over: days)) { $1 })
        }
        // One phone in a thousand has an app version that will be revoked.
        let version = "CASE WHEN n % 1000 = 0 THEN '0.' || (n / 1000) ELSE '3.' || (n % 4) END"
        // A scan has held one phone in 250.
        let hold = [
            "hold_decision": "'review'", "hold_report_id": names.id("n"),
            "hold_ends_at": "\(now.unixSeconds) + 3600 + n % 9999",
        ].mapValues { "CASE WHEN n % 250 = 0 THEN \($0) END" }
        return [
            rows("installations", count, ["id": names.id("n + \(Self.newcomers)"), "keyed_hint": key]),
            rows("links", count), rows("risk_links", count), rows("pins", count),
            rows("standings", count, lasting: 30, hold),
            rows("installation_trusts", count), rows("app_attest_keys", count / 2, lasting: 365, ["id": key]),
            rows("switch_offs", count / 1000), rows("audit_events", count / 5, lasting: 400, ["keyed_hint": key]),
            rows(
                "handoffs", count,
                ["id": names.id("n"), "code_sha256": key, "token_sha256": key, "app_version": version]),
            rows("handoff_audit", 2 * count, lasting: 400, ["account": "'c' || (n / 2)"]),
        ]
    }

    private var ofScans: [Cloner.Rows] {
        let key = names.digest("n")
        let soon = "\(now.unixSeconds) + n % 600"
        // Rows that last only minutes are as many as at the busiest time of the day.
        return [
            history("reports", perDay: 2 * payoutsPerDay, lasting: 30, ["id": names.id("n")]),
            Cloner.Rows(
                table: "scan_challenges", count: payoutsPerDay / 10,
                values: owner("n").merging(["id": names.id("n"), "keep_until": soon]) { $1 }),
            Cloner.Rows(table: "nonces", count: payoutsPerDay / 2, values: ["digest": key, "keep_until": soon]),
            Cloner.Rows(table: "counters", count: payoutsPerDay / 2, values: ["subject": key]),
        ]
    }

    private var ofRisk: [Cloner.Rows] {
        let customer = "n / 3 % \(customers)"
        func ofPayout(_ value: String) -> String { "CASE WHEN n % 3 = 2 THEN \(value) END" }
        var events = history(
            "risk_events", perDay: 3 * payoutsPerDay, lasting: 90,
            owner(customer).merging([
                "kind": "CASE WHEN n % 3 = 2 THEN 'payout' ELSE 'scan' END", "amount": ofPayout("2500"),
                "address": names.digest("n / 3 % \(customers / 2)"), "counterparty": ofPayout(names.digest(customer)),
                "shared_payee": ofPayout(names.digest("n % 997")), "decision": ofPayout(names.id("n / 3")),
            ]) { $1 })
        events.like = "kind = 'payout'"
        // One decision in a thousand was a hold. Those of the last thirty days are still waiting.
        let review =
            "CASE WHEN n % 1000 <> 0 THEN NULL WHEN n >= \((days - 30) * payoutsPerDay) AND n < 1000000000 THEN 'waiting' ELSE 'passed' END"
        var decisions = history(
            "risk_decisions", perDay: payoutsPerDay, lasting: days,
            ["id": names.id("n"), "request_digest": names.digest("n"), "review": review])
        decisions.like = "action = 'payout'"

        let kinds = [
            ("payee", 4 * customers), ("installation", customers), ("phone", customers), ("address", customers / 2),
        ]
        let subjects = kinds.map { kind, count in
            let owner = kind == "payee" ? "'c' || (n / 4)" : "NULL"
            let values = ["kind": "'\(kind)'", "name": names.digest("n"), "owner": owner]
            return Cloner.Rows(
                table: "risk_subjects", count: count, values: values.merging(times(count, over: 365)) { $1 })
        }
        let account = "'c' || (n + \(Self.newcomers))"
        let own = ["name": account, "owner": account].merging(times(customers, over: 365)) { $1 }
        return [events, decisions] + subjects + [
            Cloner.Rows(
                table: "risk_subjects", count: customers - Self.newcomers, like: "kind = 'account'", values: own),
            Cloner.Rows(
                table: "risk_notes", count: customers - Self.newcomers, like: "name = 'first_phone'",
                values: ["subject": account, "owner": account]),
        ]
    }

    /// One payout in twenty meets a rule and has a refusal and a confirmation, and one in fifty ends in an operator's call.
    private var ofOperators: [Cloner.Rows] {
        let series = "'rule enforcing ' || CASE n % 3 WHEN 0 THEN 'scam' WHEN 1 THEN 'mule' ELSE 'takeover' END"
        let day = "\(now.unixSeconds) - n / 3 % 30 * \(Self.day)"
        let perDay = max(payoutsPerDay / 20, 1)
        return [
            history(
                "trail", perDay: max(payoutsPerDay / 50, 1), lasting: 365,
                [
                    "id": names.id("n"), "account_digest": names.digest("n % \(customers)"),
                    "operator_name": "'op-' || (n % 9)",
                ]),
            history(
                "refusals", perDay: perDay, lasting: 7,
                ["reference": "substr(\(names.digest("n")), 1, 16)", "decision": names.id("n")]),
            history("confirmations", perDay: perDay, lasting: 365, ["id": names.id("n")]),
            history("rollout_hits", perDay: perDay, lasting: 30, ["series": series, "day": day]),
            Cloner.Rows(
                table: "rollout_days", count: 90, values: ["series": series, "day": day, "customers": "\(perDay)"]),
        ]
    }

    /// Customers take turns, so that each one's rows lie far apart.
    private func history(_ table: String, perDay: Int, lasting days: Int, _ values: [String: String]) -> Cloner.Rows {
        let count = perDay * days
        let all = owner("n % \(customers)").merging(times(count, over: days)) { $1 }.merging(values) { $1 }
        return Cloner.Rows(table: table, count: count, values: all)
    }

    private func owner(_ customer: String) -> [String: String] {
        [
            "account": "'c' || (\(customer))", "installation_id": names.id(customer),
            "thumbprint": names.digest(customer), "phone": names.digest(customer),
        ]
    }

    /// Spread evenly up to now, and each kept for as long.
    private func times(_ count: Int, over days: Int) -> [String: String] {
        let span = days * Self.day
        let end = "\(now.unixSeconds) + n % \(max(count, 1)) * \(span) / \(max(count, 1))"
        let columns = ["time", "received_at", "first_seen_at", "registered_at", "asked_at"].map {
            ($0, "\(end) - \(span)")
        }
        return Dictionary(uniqueKeysWithValues: columns + [("keep_until", end)])
    }
}
