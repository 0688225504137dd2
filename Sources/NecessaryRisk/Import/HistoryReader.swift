/// One line of a team's own history.
package struct HistoryLine {
    package let time: Timestamp
    package let event: RiskEvent
    package let account: AccountID
    package let installation: String?
    package let phone: String?
    package let address: String?
    package let outcome: RiskOutcome?
    package let outcomeTime: Timestamp?

    /// When the account was opened, if this is its first line. Without a sign-up, it is an old customer's.
    package var openedAt: Timestamp { event.kind == .signUp ? time : time.adding(seconds: -365 * 86_400) }
    var thumbprint: KeyThumbprint? { installation.flatMap { KeyThumbprint($0.lowercased()) } }
}

/// Reads a history in JSON Lines, one line at a time, and names a bad one by its number.
package struct HistoryReader {
    private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
    private static let members: Set<String> = [
        "time", "kind", "account", "amount", "counterparty", "installation", "phone", "address", "outcome",
        "outcome_time",
    ]

    /// Some of the members that it has passed over, which may be misspelt.
    package private(set) var otherMembers: Set<String> = []
    private var number: Int = 0
    private var latest: Timestamp = Timestamp(unixSeconds: .min)

    package init() {}

    /// Reads the next line, or returns `nil` if it is blank.
    package mutating func read(_ bytes: [UInt8]) throws(ConfigurationError) -> HistoryLine? {
        number += 1
        let text = bytes.starts(with: Self.byteOrderMark) ? Array(bytes.dropFirst(3)) : bytes
        guard text.contains(where: { ![0x09, 0x0A, 0x0D, 0x20].contains($0) }) else { return nil }
        let failure: @Sendable (String) -> ConfigurationError = { [number] in
            ConfigurationError("line \(number): \($0)")
        }
        guard !text.contains(0) else { throw failure("not text in UTF-8; save it as UTF-8") }
        guard let json = try? JSONObject(parsing: text) else { throw failure(Self.fault(in: text)) }

        let line = try Self.line(MemberReader(json) { failure($0.description) })
        guard line.time >= latest else { throw failure("its time is before the last line's; sort the file by time") }
        if let known = line.outcomeTime, known < line.time { throw failure("outcome_time is before time") }
        latest = line.time
        for (name, _) in json.members where otherMembers.count < 20 && !Self.members.contains(name) {
            otherMembers.insert(name)
        }
        return line
    }

    private static func line(_ json: MemberReader<ConfigurationError>) throws(ConfigurationError) -> HistoryLine {
        /// Reads a member that may be absent. A spreadsheet's empty cell counts as absent.
        func optional<Value>(_ name: String, _ form: String, _ convert: (JSONValue) -> Value?)
            throws(ConfigurationError) -> Value?
        {
            json.json[name] == "" ? nil : try json.readIfPresent(name, form, convert)
        }
        /// Reads text, or a number, since a spreadsheet drops the quotes from an ID of digits.
        func name(_ value: JSONValue) -> String? { value.string ?? value.integer.map { String($0) } }
        func time(_ value: JSONValue) -> Timestamp? { value.string.flatMap(Timestamp.init(iso8601:)) }
        func amount(_ value: JSONValue) -> Int64? {
            let number = value.integer ?? value.number.flatMap { Int64(exactly: $0) }
            guard let whole = number ?? value.string.flatMap({ Int64($0) }), whole >= 0 else { return nil }
            return whole
        }
        let timeForm = "a time in ISO 8601"
        let amountForm = "a whole number from 0, in the currency's smallest unit"

        let kind = try json.read("kind", "a name") { value in
            value.string.flatMap { $0.isEmpty ? nil : RiskEvent.Kind(rawValue: $0.lowercased()) }
        }
        let event = RiskEvent(
            kind,
            amount: kind == .payout
                ? try json.read("amount", amountForm, amount) : try optional("amount", amountForm, amount),
            counterparty: try optional("counterparty", "text", name))
        return HistoryLine(
            time: try json.read("time", timeForm, time), event: event,
            account: try json.read("account", "text of 1 to 255 bytes") { value in
                name(value).map { AccountID($0) }.flatMap { $0.isStorable ? $0 : nil }
            },
            installation: try optional("installation", "text", name), phone: try optional("phone", "text", name),
            address: try optional("address", "text", name),
            outcome: try optional("outcome", "\"fraud\" or \"honest\"") {
                $0.string.flatMap { RiskOutcome(rawValue: $0.lowercased()) }
            },
            outcomeTime: try optional("outcome_time", timeForm, time))
    }

    private static func fault(in line: [UInt8]) -> String {
        do {
            _ = try JSONValue(savedAs: line, else: ConfigurationError.init)
            return "not a JSON object"
        } catch {
            return error.description.replacing(" on line 1", with: "").replacing(" on line 2", with: "")
                + "; each line must be one whole object"
        }
    }
}

extension Timestamp {
    /// Reads a date, or a date and a time with or without an offset. A time without one is in UTC.
    package init?(iso8601 text: String) {
        let date = text.prefix(10)
        let rest = text.dropFirst(11).uppercased()
        guard text.count == 10 || ["T", "t", " "].contains(text.dropFirst(10).first) else { return nil }
        let clock = rest.prefix { !"Z+- ".contains($0) }
        let zone = rest.dropFirst(clock.count).filter { $0 != ":" && $0 != " " }
        let padding =
            switch clock.count {
            case 0: "00:00:00"
            case 5: ":00"
            default: ""
            }
        guard let local = Timestamp(rfc3339: "\(date)T\(clock)\(padding)Z") else { return nil }
        if zone.isEmpty || zone == "Z" {
            self = local
            return
        }
        guard zone.first == "+" || zone.first == "-", let offset = Int(zone.count == 3 ? zone + "00" : zone),
            zone.count == 3 || zone.count == 5, abs(offset) < 2400, abs(offset) % 100 < 60
        else { return nil }
        self = local.adding(seconds: -(offset / 100 * 3600 + offset % 100 * 60))
    }
}
