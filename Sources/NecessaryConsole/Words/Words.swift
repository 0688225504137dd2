/// Writes amounts, times and states as an operator would say them.
struct Words: Sendable {
    let settings: ConsoleSettings
    let now: Timestamp

    /// How many of the smallest unit make one of the unit that is shown.
    var unitsPerWhole: Int64 {
        settings.currency == nil ? 1 : (0..<settings.currencyDecimals).reduce(1) { units, _ in units * 10 }
    }

    func amount(_ units: Int64) -> String {
        let whole = (units < 0 ? "-" : "") + (units.magnitude / UInt64(unitsPerWhole)).grouped
        guard let currency = settings.currency else { return whole }
        // Adding one whole and dropping its digit pads the fraction with zeros.
        let fraction = String(units.magnitude % UInt64(unitsPerWhole) + UInt64(unitsPerWhole)).dropFirst()
        return "\(whole)\(fraction.isEmpty ? "" : ".")\(fraction) \(currency)"
    }

    func amount(_ units: Double) -> String {
        amount(Int64(exactly: units.rounded()) ?? .max)
    }

    func time(_ time: Timestamp) -> HTML {
        "<time datetime=\"\(time)\">\(time.day) \(time.description.dropFirst(11).prefix(5)) UTC</time>"
    }

    /// The time, and how long ago that was or how long it is until then.
    func timeAndAge(_ time: Timestamp) -> HTML {
        let seconds = now.seconds(since: time)
        let age = seconds < 0 ? "in \(span(time.seconds(since: now)))" : "\(span(seconds)) ago"
        return "\(self.time(time)) <span class=\"note\">(\(age))</span>"
    }

    func span(_ seconds: Int64) -> String {
        let units: [(noun: String, seconds: Int64, least: Int64)] = [
            ("year", 365 * 86_400, 2), ("day", 86_400, 2), ("hour", 3600, 1), ("minute", 60, 1),
        ]
        guard let unit = units.first(where: { seconds / $0.seconds >= $0.least }) else { return "under a minute" }
        return counted(Int(seconds / unit.seconds), unit.noun)
    }

    /// A decision's action in words, such as "Payout of 25.00 EUR".
    func action(_ decision: RiskDecision) -> String {
        event(decision.record.action, amount: decision.evidence.exact.amount)
    }

    func event(_ kind: String, amount units: Int64?) -> String {
        (Self.events[kind] ?? kind.asTitle) + (units.map { " of \(amount($0))" } ?? "")
    }

    private static let events: [String: String] = [
        "sign_in": "Sign-in", "sign_up": "Sign-up", "refused_sign_in": "Sign-in refused", "pin_set": "PIN set",
        "reenrolment": "Step-up key enrolled", "failed_second_factor": "Wrong PIN or step-up",
        "copied_token": "Session used without its phone's key", "replay": "Request sent twice",
    ]
}

extension Timestamp {
    /// The date in UTC, such as 2026-10-20.
    var day: String { String(description.prefix(10)) }
}

extension BinaryInteger {
    /// The number, written with a comma before each three digits.
    var grouped: String {
        let digits = Array(String(magnitude))
        let text = digits.indices.map { index in
            let beginsGroup = index > 0 && (digits.count - index) % 3 == 0
            return (beginsGroup ? "," : "") + String(digits[index])
        }
        return (self < 0 ? "-" : "") + text.joined()
    }
}

extension String {
    /// A name such as `new_payee` as "New payee".
    var asTitle: String { replacing("_", with: " ").startingASentence }
    var startingASentence: String { prefix(1).uppercased() + dropFirst() }
}
