import NecessaryHandoff

/// The host's own pages. Each form posts to the address of its page.
enum WebPages {
    static func signIn(failed: Bool) -> DeviceAnswer {
        page(
            "Sign in", status: failed ? 401 : 200,
            """
            \(failed ? "<p role=\"alert\"><strong>That handle and password were not accepted.</strong></p>" : "")
            <p>This is a demo: a new handle opens an account.</p>
            <form method="post">
            <p><label>Handle <input name="handle" autocomplete="username" autocapitalize="none" required></label></p>
            <p><label>Password <input name="password" type="password" autocomplete="current-password" required></label></p>
            <button>Sign in</button>
            </form>
            """)
    }

    static func devices(_ sessions: [AppSession]) -> DeviceAnswer {
        let buttons = sessions.map { session in
            let name = escaped("\(session.platform) \(session.appVersion), signed in at \(session.openedAt)")
            return "<p><button name=\"revoke\" value=\"\(session.id)\">Sign out \(name)</button></p>"
        }
        return page(
            "Your devices",
            buttons.isEmpty ? "<p>No app is signed in.</p>" : "<form method=\"post\">\(buttons.joined())</form>")
    }

    static func payout(after paid: [String], problem: String? = nil, status: Int = 200) -> DeviceAnswer {
        page(
            "Make a payout", status: status,
            """
            \(problem.map { "<p role=\"alert\"><strong>\(escaped($0))</strong></p>" } ?? "")
            \(paid.map { "<p>Paid \(escaped($0)).</p>" }.joined())
            <form method="post">
            <p><label>Whole euros <input name="amount" type="number" min="1" max="1000000" required></label></p>
            <p><label>To <input name="payee" maxlength="100" required></label></p>
            <button>Pay</button>
            </form>
            """)
    }

    static func waiting(_ form: [String: String]) -> DeviceAnswer {
        let kept = ["amount", "payee", "id", "code"].map {
            "<input type=\"hidden\" name=\"\($0)\" value=\"\(escaped(form[$0] ?? ""))\">"
        }
        return page(
            "Confirm on your phone",
            """
            <p>Open the app, check the amount and the payee, and type this code: <strong>\(escaped(form["code"] ?? ""))</strong></p>
            <form method="post">\(kept.joined())<button>Wait for my phone</button></form>
            """)
    }

    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { "<>&\"'".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }

    private static func page(_ title: StaticString, status: Int = 200, _ markup: String) -> DeviceAnswer {
        let document = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="color-scheme" content="light dark">
            <title>\(title)</title>
            <style>
            body { font: 1.125rem/1.5 system-ui, sans-serif; max-width: 32rem; margin: 2rem auto; padding: 0 1rem }
            h1 { font-size: 1.5rem }
            input, button { display: block; font: inherit; padding: .75rem 1rem }
            </style>
            <main><h1>\(title)</h1>\(markup)</main>
            </html>
            """
        let policy = "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
        // A 401 must name a scheme. This one is unknown to browsers, so they show the page itself.
        let challenge = status == 401 ? [("WWW-Authenticate", "Form")] : []
        return DeviceAnswer(
            status: status,
            headers: [
                ("Content-Type", "text/html; charset=utf-8"), ("Cache-Control", "no-store"),
                ("Content-Security-Policy", policy), ("Referrer-Policy", "same-origin"),
            ] + challenge, body: Array(document.utf8))
    }
}
