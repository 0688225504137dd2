/// A page's own part, which the layout goes around.
struct Page {
    /// An entry of the navigation.
    enum Section: String, CaseIterable {
        case queue = ""
        case rollout, releases, trail

        var title: String {
            switch self {
            case .queue: "Queue"
            case .rollout: "Rollout"
            case .releases: "Releases"
            case .trail: "Audit trail"
            }
        }
    }

    let title: String
    var section: Section?
    var status: Int = 200
    let body: HTML
}

extension Page {
    init(error: PageError) {
        let titles = [403: "Not allowed", 404: "Not found", 409: "Nothing was changed", 503: "Something failed"]
        self.init(
            title: titles[error.status] ?? "That cannot be used", status: error.status,
            body: "<p class=\"notice bad\" role=\"alert\">\(error.message)</p>")
    }
}

extension Visit {
    private static let policy: String = {
        // If the digest cannot be made, the page only loses its style.
        let style = (try? Bytes32(sha256Of: styleSheet.text)).map { "style-src 'sha256-\(Base64.encode($0.bytes))'; " }
        return "default-src 'none'; \(style ?? "")form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    }()

    func answer(status: Int, headers: [DeviceRequest.Header], body: [UInt8]) -> DeviceAnswer {
        let guards: [DeviceRequest.Header] = [
            ("Cache-Control", "no-store"), ("Content-Security-Policy", Self.policy),
            ("X-Content-Type-Options", "nosniff"), ("Referrer-Policy", "same-origin"),
        ]
        return DeviceAnswer(status: status, headers: headers + guards, body: body)
    }

    func answer(with page: Page, after action: TrailEntry? = nil) -> DeviceAnswer {
        let tabs = Page.Section.allCases.map { section -> HTML in
            let current: HTML = section == page.section ? " aria-current=\"page\"" : ""
            return "<a href=\"\(section == .queue ? home : address(section.rawValue))\"\(current)>\(section.title)</a>"
        }
        let html: HTML = """
            <!doctype html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(page.title) · Console</title>
            <style>\(styleSheet)</style>
            </head>
            <body>
            <a class="skip" href="#main">Skip to the content</a>
            <header>
            <nav aria-label="Console">\(tabs)</nav>
            <form role="search" action="\(home)">
            <input type="search" name="q" value="\(query["q"] ?? "")" maxlength="300" autocomplete="off"
            aria-label="Account, phone, decision or reference" placeholder="Account, phone, decision or reference">
            <button>Search</button>
            </form>
            <p class="who">\(`operator`.name) <span>may \(`operator`.role.name)</span></p>
            </header>
            <main id="main">
            \(action.map(notice) ?? "")<h1>\(page.title)</h1>
            \(page.body)
            </main>
            </body>
            </html>

            """
        return answer(
            status: page.status, headers: [("Content-Type", "text/html; charset=utf-8")], body: Array(html.text.utf8))
    }

    private func notice(of entry: TrailEntry) -> HTML {
        let untold: HTML =
            entry.status == .untold
            ? " <strong>Our own system has not taken note yet. It is told again every minute.</strong>" : ""
        guard [.done, .untold].contains(entry.status) else { return "" }
        return """
            <p class="notice good" role="status"><strong>Done.</strong> \(entry.effects.joined(separator: " "))\(untold)</p>
            """
    }
}

extension ConsoleOperator.Role {
    var name: String {
        switch self {
        case .view: "view"
        case .support: "support"
        case .review: "review"
        case .administer: "administer"
        }
    }
}
