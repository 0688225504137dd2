/// A web site on which a cookie's text is the account that is signed in.
struct TestWebSite: WebAccounts {
    static let origin: String = "https://example.com"

    func state(of account: AccountID) -> HandoffAccountState { .active(summary: [:]) }

    func visitor(of request: DeviceRequest) -> WebVisitor? {
        // A cookie that can be no account's ID signs nobody in.
        guard let cookie = request.values(ofHeader: "Cookie").first, AccountID(cookie).isStorable else { return nil }
        return WebVisitor(account: AccountID(cookie), name: cookie, secret: cookie)
    }

    func signInPage(for request: DeviceRequest, returningTo target: BrowserTarget) -> DeviceAnswer {
        DeviceAnswer(status: 401, json: [:])
    }

    /// Takes a phone and its browser through the sign-in, and returns the session's token.
    static func signIn(_ account: AccountID, on phone: inout SimulatedPhone) async throws -> String {
        let browser = Browser(phone: phone, cookie: account.text)
        guard let version = ClientVersion("1.0") else { throw ConfigurationError("1.0 is no version") }
        var client = try SignInClient(origin: origin, platform: phone.platform, appVersion: version)
        let configuration = try await browser.open(client.configurationURL, expecting: 200)
        let url = try client.begin(configuration: configuration.body)

        let page = String(decoding: try await browser.open(url, expecting: 200).body, as: UTF8.self)
        let confirmation = page.split(separator: #"name="confirmation" value=""#).last?.prefix { $0 != "\"" } ?? ""
        let redirect = try await browser.open(
            url, posting: "decision=allow&confirmation=\(confirmation)", expecting: 303)
        let location = redirect.headers.first { $0.name == "Location" }?.value
        let exchange = try client.complete(callback: location ?? "")

        let token = try await phone.proveKey()
        return try await phone.send(phone.addingProof(to: exchange, token: token)).needed("sessionToken")
    }

    private struct Browser {
        let phone: SimulatedPhone
        let cookie: String

        func open(_ url: String, posting form: String? = nil, expecting status: Int) async throws -> DeviceAnswer {
            let request = DeviceRequest(
                method: form == nil ? "GET" : "POST", target: String(url.dropFirst(origin.count)),
                headers: [("Cookie", cookie)], body: Array((form ?? "").utf8), clientAddress: phone.address)
            let answer = try await phone.transport(request)
            guard answer.status == status else { throw ErrorAnswer(status: answer.status, body: nil) }
            return answer
        }
    }
}
