extension ConfirmationForm {
    /// Returns the form as a plain page in English, which needs no script and cannot be framed.
    ///
    /// Both names are shown as text.
    public func page(appName: String, accountName: String) -> DeviceAnswer {
        let device = platform == .ios ? "an iPhone or iPad" : "an Android device"
        // Under `no-referrer` a browser would post the form with `Origin: null`. The page's own referrer policy
        // outweighs a gateway's.
        return DeviceAnswer(
            status: 200, referrer: "same-origin", title: "Sign in to \(appName)?",
            page: """
                <p>The app on \(device), version \(appVersion), asks to use your account <strong>\(accountName)</strong>.</p>
                <p>Continue only if you have just started this in the app on this device.</p>
                <form method="post" action="\(action.text)">
                <input type="hidden" name="confirmation" value="\(token)">
                <button name="decision" value="allow">Sign in to the app</button>
                <button name="decision" value="deny">Cancel</button>
                </form>
                """)
    }
}

extension CheckError {
    /// The error as a plain page for a browser, with the status, message and reference of `answer`.
    public var handoffPage: DeviceAnswer {
        let answer = answer
        let message = (try? JSONValue(parsing: answer.body))?["error"]?["message"]?.string ?? ""
        var page = DeviceAnswer(
            status: answer.status, title: "The app was not signed in",
            page: "<p>\(message)</p>\n<p>Reference: \(reference)</p>")
        page.headers += answer.headers.filter { $0.name == "Retry-After" }
        return page
    }
}

extension AppHandoff {
    /// The page that is shown when the callback opens in the browser. Some phones pass a link to an app only when it is
    /// tapped.
    ///
    /// It looks nothing up, so it cannot tell anyone whether a code exists, and it shows nothing to copy.
    func completionPage(query: String) -> DeviceAnswer {
        let site = site
        guard site.missing.isEmpty, let result = Parameters(query).flatMap(CallbackResult.init) else {
            return DeviceAnswer(
                status: 200, title: "Return to the app", page: "<p>Close this page, and start again in the app.</p>")
        }
        let lead = result.code == nil ? "You cancelled, and the app was not signed in." : "One step is left."
        return DeviceAnswer(
            status: 200, title: "Return to the app",
            page: """
                <p>\(lead)</p>
                <p><a href="\(callback(result, on: site))">Open the app</a></p>
                <p>If the app does not open, close this page and start again in the app. Do not share this page.</p>
                """)
    }
}

extension DeviceAnswer {
    init(redirectingTo location: String) {
        self.init(
            status: 303,
            headers: [("Location", location), ("Cache-Control", "no-store"), ("Referrer-Policy", "no-referrer")],
            body: [])
    }

    fileprivate init(status: Int, referrer: String = "no-referrer", title: String, page: HTML) {
        let document: HTML = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta name="referrer" content="\(referrer)">
            <meta name="color-scheme" content="light dark">
            <title>\(title)</title>
            <style>
            body { font: 1.125rem/1.5 system-ui, sans-serif; max-width: 32rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
            h1 { font-size: 1.5rem }
            a, button { display: inline-block; font: inherit; padding: .75rem 1rem; margin: 0 .5rem .5rem 0; border: 1px solid }
            </style>
            <main>
            <h1>\(title)</h1>
            \(page)
            </main>
            </html>
            """
        let policy =
            "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        self.init(
            status: status,
            headers: [
                ("Content-Type", "text/html; charset=utf-8"), ("Cache-Control", "no-store"),
                ("Content-Security-Policy", policy), ("X-Frame-Options", "DENY"), ("X-Content-Type-Options", "nosniff"),
                ("Referrer-Policy", referrer),
            ], body: Array(document.text.utf8))
    }
}
