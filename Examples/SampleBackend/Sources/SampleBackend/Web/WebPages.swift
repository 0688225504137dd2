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
        return DeviceAnswer(
            status: status,
            headers: [
                ("Content-Type", "text/html; charset=utf-8"), ("Cache-Control", "no-store"),
                ("Content-Security-Policy", policy), ("Referrer-Policy", "same-origin"),
            ], body: Array(document.utf8))
    }
}
