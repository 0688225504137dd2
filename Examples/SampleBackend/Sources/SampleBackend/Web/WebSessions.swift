import Foundation
import NecessaryServer

/// Stands for the web sign-in that a real backend already has.
struct WebSessions: WebAccounts {
    private static let cookie: String = "__Host-session="

    let accounts: DemoAccounts
    let origin: String

    func state(of account: AccountID) async throws -> HandoffAccountState {
        try await accounts.state(of: account)
    }

    func visitor(of request: DeviceRequest) async throws -> WebVisitor? {
        try await session(of: request).map { WebVisitor(account: $0.account, name: $0.handle, secret: $0.token) }
    }

    func signInPage(for request: DeviceRequest, returningTo target: BrowserTarget) async throws -> DeviceAnswer {
        try await signIn(request, then: target.text)
    }

    /// The browser's session, or `nil` if nobody is signed in. The demo stores no handle, so the cookie carries it
    /// after the token.
    func session(of request: DeviceRequest) async throws -> (account: AccountID, handle: String, token: String)? {
        let cookies = request.values(ofHeader: "Cookie").flatMap { $0.components(separatedBy: "; ") }
        let own = cookies.first { $0.hasPrefix(Self.cookie) }
        let parts = own?.dropFirst(Self.cookie.count).components(separatedBy: ".")
        guard let parts, parts.count == 2, let bytes = Base64URL.decode(parts[1]) else { return nil }
        let handle = String(decoding: bytes, as: UTF8.self)
        do {
            guard let session = try await accounts.session(forBearerToken: parts[0]), session.installation == nil,
                try session.account == DemoAccounts.id(of: handle)
            else { return nil }
            return (session.account, handle, parts[0])
        } catch is Refusal {
            return nil
        }
    }

    /// Shows the password form, or takes it and sends the browser on to `target`.
    func signIn(_ request: DeviceRequest, then target: String) async throws -> DeviceAnswer {
        let form = request.method == "POST" ? try form(in: request) : [:]
        guard let handle = form["handle"], let password = form["password"] else {
            return WebPages.signIn(failed: false)
        }
        guard (1...200).contains(handle.utf8.count), !password.isEmpty else { return WebPages.signIn(failed: true) }
        guard let account = try await accounts.account(for: handle, password: password) else {
            CallNotes.current?.failure = Refusal(.passwordWrong)
            return WebPages.signIn(failed: true)
        }
        let token = try await accounts.openSession(for: account, on: nil)
        let cookie = "\(Self.cookie)\(token).\(Base64URL.encode(handle.utf8)); Path=/; Secure; HttpOnly; SameSite=Lax"
        return DeviceAnswer(
            status: 303, headers: [("Location", target), ("Set-Cookie", cookie), ("Cache-Control", "no-store")],
            body: [])
    }

    /// The fields of a form that one of this origin's own pages posted.
    func form(in request: DeviceRequest) throws(Refusal) -> [String: String] {
        let namesThisOrigin = request.values(ofHeader: "Origin") == [origin]
        let isSameOrigin = request.values(ofHeader: "Sec-Fetch-Site") == ["same-origin"]
        guard namesThisOrigin || isSameOrigin else { throw Refusal(.formCrossSite) }
        var fields: [String: String] = [:]
        for pair in String(decoding: request.body, as: UTF8.self).split(separator: "&") {
            let parts = pair.replacingOccurrences(of: "+", with: " ").components(separatedBy: "=")
            if parts.count == 2 { fields[parts[0]] = parts[1].removingPercentEncoding }
        }
        return fields
    }
}
