import NecessaryHandoff
import NecessaryTesting
import Testing

let origin = "https://app.example.org"

/// Keeps one cookie, and follows no redirect by itself.
struct Browser {
    let backend: RunningBackend
    /// Its first three characters must stay text in every page.
    var handle = "<b>ann"
    var cookie: String?

    mutating func open(_ url: String, posting form: String? = nil, from site: String = origin) async throws
        -> DeviceAnswer
    {
        var request = DeviceRequest(
            method: form == nil ? "GET" : "POST", target: String(url.trimmingPrefix(origin)),
            headers: form == nil ? [] : [("Origin", site)], body: Array((form ?? "").utf8), clientAddress: nil)
        request.setHeader("Cookie", to: cookie)
        let answer = try await backend.answer(request)
        cookie = answer.header("set-cookie").map { String($0.prefix { $0 != ";" }) } ?? cookie
        return answer
    }

    /// Takes a sign-in as far as the request with which the app exchanges its code.
    mutating func exchange(for platform: PhonePlatform = .ios) async throws -> DeviceRequest {
        var app = try SignInClient(origin: origin, platform: platform, appVersion: #require(ClientVersion("1.0.0+1")))
        let url = try await app.begin(configuration: open(app.configurationURL).body)
        let callback = try await confirm(url)
        #expect(try await open(callback).text.contains("Open the app"))
        return try app.complete(callback: callback)
    }

    /// Signs in, confirms, and returns the callback.
    mutating func confirm(_ url: String) async throws -> String {
        #expect(try await open(url).text.contains("type=\"password\""))
        let back = try #require(
            try await open(url, posting: "handle=%3Cb%3E\(handle.dropFirst(3))&password=correct+horse").header(
                "location"))
        let page = try await open(back).text
        #expect(page.contains("&#60;b&#62;\(handle.dropFirst(3))"))
        let form =
            "decision=allow&confirmation=" + (try #require(page.firstMatch(of: /"confirmation" value="(.*?)"/)).1)
        #expect(try await open(back, posting: form, from: "https://other.example").status == 403)
        #expect(try await open(back, posting: "decision=allow").status == 403)
        return try #require(try await open(back, posting: form).header("location"))
    }
}

extension DeviceAnswer {
    func header(_ name: String) -> String? { headers.first { $0.name == name }?.value }
}

extension SimulatedPhone {
    /// Sends the exchange under its installation session, and returns the token of the bound session.
    func complete(_ exchange: DeviceRequest) async throws -> String {
        let call = AppRequest(String(exchange.target.trimmingPrefix(pathPrefix)), body: exchange.body)
        var proved = try proved(call, token: #require(installationToken))
        for (name, value) in exchange.headers { proved.setHeader(name, to: value) }
        return try #require(try await send(proved)["sessionToken"]?.string)
    }
}
