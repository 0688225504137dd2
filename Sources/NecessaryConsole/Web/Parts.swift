// This file has the pieces that pages are made of.

/// How something stands. Its badge always says so in words too.
enum Tone: String {
    case plain, good, warn, bad
}

/// A table's column.
struct Column: ExpressibleByStringLiteral {
    let title: String
    var style: String = ""
    /// Whether its title is only for screen readers.
    var isUnseen: Bool = false

    init(stringLiteral title: String) {
        self.title = title
    }

    private init(_ title: String, style: String, isUnseen: Bool = false) {
        self.title = title
        self.style = style
        self.isUnseen = isUnseen
    }

    static func number(_ title: String) -> Column { Column(title, style: "number") }
    /// A column whose cells are never wrapped.
    static func short(_ title: String) -> Column { Column(title, style: "short") }
    /// A column whose cells are IDs, which may be wrapped anywhere.
    static func name(_ title: String) -> Column { Column(title, style: "name") }
    /// A column whose cells are a few words, which are wrapped only if they are many.
    static func phrase(_ title: String) -> Column { Column(title, style: "phrase") }
    static var actions: Column { Column("Actions", style: "", isUnseen: true) }
}

extension HTML {
    static func badge(_ text: String, _ tone: Tone = .plain) -> HTML {
        "<span class=\"badge \(tone.rawValue)\">\(text)</span> "
    }

    static func note(_ text: String) -> HTML {
        "<p class=\"note\">\(text)</p>"
    }

    static func warning(_ text: String) -> HTML {
        "<p class=\"notice warn\">\(text)</p>"
    }

    static func section(_ title: String, _ body: HTML) -> HTML {
        "<section><h2>\(title)</h2>\n\(body)</section>\n"
    }

    /// Buttons or links side by side, without those that are `nil`.
    static func row(_ parts: [HTML?]) -> HTML {
        let present = parts.compactMap { $0 }
        return present.isEmpty ? "" : "<div class=\"row\">\(present)</div>"
    }

    /// Names with their values, without those that have none.
    static func facts(_ pairs: KeyValuePairs<String, HTML?>) -> HTML {
        "<dl>\(pairs.compactMap { name, value in value.map { "<dt>\(name)</dt><dd>\($0)</dd>" as HTML } })</dl>"
    }

    static func list(_ items: [HTML]) -> HTML {
        items.isEmpty ? "" : "<ul>\(items.map { "<li>\($0)</li>" as HTML })</ul>"
    }

    static func joined(_ parts: [HTML], by separator: HTML = ", ") -> HTML {
        "\(Array(parts.map { [$0] }.joined(separator: [separator])))"
    }

    /// A table, or the note `empty` if it has no rows. On a narrow screen each row becomes a card, in which a cell
    /// shows its column's title.
    static func table(_ name: String, _ columns: [Column], _ rows: [[HTML]], orElse empty: String) -> HTML {
        guard !rows.isEmpty else { return note(empty) }
        let head = columns.map { column -> HTML in
            let title: HTML = column.isUnseen ? "<span class=\"unseen\">\(column.title)</span>" : "\(column.title)"
            return "<th scope=\"col\" class=\"\(column.style)\">\(title)</th>"
        }
        let body = rows.map { cells -> HTML in
            let cells = zip(columns, cells).map { column, cell -> HTML in
                let label: HTML = column.isUnseen ? "" : " data-label=\"\(column.title)\""
                return "<td class=\"\(column.style)\"\(label)>\(cell)</td>"
            }
            return "<tr>\(cells)</tr>\n"
        }
        return "<table aria-label=\"\(name)\"><thead><tr>\(head)</tr></thead><tbody>\n\(body)</tbody></table>"
    }

    /// Links to the first page, unless this is it, and to the next if there is one.
    static func pager(first: Address?, next: Address?) -> HTML {
        row([
            first.map { "<a class=\"button\" href=\"\($0)\">First page</a>" },
            next.map { "<a class=\"button\" rel=\"next\" href=\"\($0)\">Next page</a>" },
        ])
    }

    static func options(_ choices: [(value: String, title: String)], chosen: String?) -> HTML {
        let options = choices.map { value, title -> HTML in
            let selected: HTML = value == (chosen ?? "") ? " selected" : ""
            return "<option value=\"\(value)\"\(selected)>\(title)</option>"
        }
        return "\(options)"
    }

    static func field(_ title: String, name: String, hint: String? = nil, _ control: HTML) -> HTML {
        """
        <div class="field"><label for="\(name)">\(title)</label>\(control)\(hint.map(note) ?? "")</div>
        """
    }
}
