extension RuleReport.Entry {
    private static let bins: Int = 30

    /// A histogram whose middle third holds the limit, with all that is further out in its last bar.
    package var chart: HTML {
        guard !samples.isEmpty else { return "<span class=\"note\">It applied to no decision.</span>" }
        let top = max(rule.limit * 2.5, 2)
        func bin(_ value: Double) -> Int { Int(min(max(value / top, 0) * Double(Self.bins), Double(Self.bins - 1))) }
        var counts = Array(repeating: (other: 0, fraud: 0), count: Self.bins)
        for sample in samples {
            // A value that is at the limit passes, so its bar stands left of the line.
            let index = sample.value > rule.limit ? max(bin(sample.value), bin(rule.limit) + 1) : bin(sample.value)
            if sample.outcome == .fraud { counts[index].fraud += 1 } else { counts[index].other += 1 }
        }
        let bars =
            Self.bars(counts.map(\.other), "other", offset: 0) + Self.bars(counts.map(\.fraud), "fraud", offset: 5)
        let line = bin(rule.limit) * 10 + 10
        return """
            <svg width="300" height="52" viewBox="0 0 300 52" role="img" aria-label="\(wouldStop) of \(samples.count) are above the limit">\(bars)
            <path class="limit" d="M\(line) 0v40M0 39h300"/><text y="50">0</text><text x="300" y="50" text-anchor="end">\(top.short)+</text></svg>
            """
    }

    private static func bars(_ counts: [Int], _ kind: String, offset: Int) -> [HTML] {
        let tallest = Double(counts.max() ?? 1)
        return counts.enumerated().filter { $0.element > 0 }.map { index, count in
            let x = index * 10 + offset
            let height = max(Int((Double(count) / tallest).squareRoot() * 36), 2)
            return "<rect class=\"\(kind)\" x=\"\(x)\" y=\"\(38 - height)\" width=\"4\" height=\"\(height)\"/>"
        }
    }
}

extension AccountConnections {
    private static let mostRows: Int = 14

    /// The account, its installations, and beside each the other accounts that share its key or its hint.
    package var drawing: HTML {
        var parts: [HTML] = []
        var row = 0
        func node(_ x: Int, _ row: Int, _ label: String) -> HTML {
            "<rect class=\"node\" x=\"\(x)\" y=\"\(row * 30 + 2)\" width=\"220\" height=\"22\" rx=\"5\"/><text x=\"\(x + 8)\" y=\"\(row * 30 + 17)\">\(label.printable(limit: 32))</text>"
        }
        func line(_ kind: String, _ x: Int, from: Int, to: Int) -> HTML {
            "<path class=\"\(kind)\" d=\"M\(x) \(from * 30 + 13)c40 0 40 \((to - from) * 30) 80 \((to - from) * 30)\"/>"
        }

        for link in links.prefix(Self.mostRows) {
            let first = row
            parts += [
                line(link.isActive ? "link" : "link ended", 222, from: 0, to: first),
                node(302, first, "key \(link.installation.description.prefix(12))"),
            ]
            let others =
                sharingKeys.filter { $0.installation == link.installation }.map { ("link", $0.account) }
                + leads.filter { $0.phone == link.phone }.map { ("lead", $0.account) }
            for (kind, other) in others.prefix(Self.mostRows) {
                parts += [line(kind, 522, from: first, to: row), node(602, row, other.text)]
                row += 1
            }
            if others.count > Self.mostRows {
                parts.append("<text x=\"610\" y=\"\(row * 30 + 17)\">and \(others.count - Self.mostRows) more</text>")
            }
            if row == first || others.count > Self.mostRows { row += 1 }
        }
        return """
            <p class="note">A solid line is a link by key, and a faint or dotted one has ended. A dashed line is a shared reinstall hint,
            which is only a lead.</p>
            <svg viewBox="0 0 830 \(max(row, 1) * 30)" width="830" role="img"
            aria-label="\(links.count) installations, \(sharingKeys.count) other accounts on them, \(leads.count) leads">
            \(node(2, 0, account.text))\(parts)</svg>
            """
    }
}

extension Double {
    /// The number to two decimals, or without them if they are 0.
    package var short: String {
        guard let whole = Int(exactly: rounded()) else { return String(self) }
        return abs(self - Double(whole)) < 0.005 ? String(whole) : String((self * 100).rounded() / 100)
    }
}
