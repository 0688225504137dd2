import Foundation
import NecessaryHandoff

/// Stands for the web sign-in that a real backend already has.
struct WebSessions {
    private static let cookie: String = "__Host-session="

    let accounts: DemoAccounts
    let origin: String

    /// `nil` if nobody is signed in. The demo stores no handle, so the cookie carries it after the token.
    func visitor(of request: DeviceRequest) async throws -> (session: BrowserSession, handle: String)? {
        let cookies = request.values(ofHeader: "Cookie").flatMap { $0.components(separatedBy: "; ") }
        let parts = cookies.first { $0.hasPrefix(Self.cookie) }?.dropFirst(Self.cookie.count).components(
            separatedBy: ".")
        guard let parts, parts.count == 2, let bytes = Base64URL.decode(parts[1]) else { return nil }
        let handle = String(decoding: bytes, as: UTF8.self)
        do {
            guard let session = try await accounts.session(forBearerToken: parts[0]), session.installation == nil,
                try session.account == DemoAccounts.id(of: handle)
            else { return nil }
            return (BrowserSession(account: session.account, secret: parts[0]), handle)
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
        do {
            let token = try await accounts.openSession(for: accounts.account(for: handle, password: password), on: nil)
            let cookie =
                "\(Self.cookie)\(token).\(Base64URL.encode(handle.utf8)); Path=/; Secure; HttpOnly; SameSite=Lax"
            return DeviceAnswer(
                status: 303, headers: [("Location", target), ("Set-Cookie", cookie), ("Cache-Control", "no-store")],
                body: [])
        } catch let refusal as Refusal {
            CallNotes.current?.failure = refusal
            return WebPages.signIn(failed: true)
        }
    }

    /// The fields of a form that one of this origin's own pages posted.
    func form(in request: DeviceRequest) throws(Refusal) -> [String: String] {
        guard request.values(ofHeader: "Origin") == [origin] else { throw Refusal(.formCrossSite) }
        var fields: [String: String] = [:]
        for pair in String(decoding: request.body, as: UTF8.self).split(separator: "&") {
            let parts = pair.replacingOccurrences(of: "+", with: " ").components(separatedBy: "=")
            if parts.count == 2 { fields[parts[0]] = parts[1].removingPercentEncoding }
        }
        return fields
    }
}
