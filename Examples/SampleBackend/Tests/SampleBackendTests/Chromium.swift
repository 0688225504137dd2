import Foundation
import NecessaryTesting
import Testing

/// Debian's Chromium, headless and with scripts off, driven through WebDriver. It can reach only the loopback address.
final class Chromium {
    struct Failure: Error { let answer: String }

    static let driverPath = "/usr/bin/chromedriver"
    static var isInstalled: Bool { FileManager.default.isExecutableFile(atPath: driverPath) }

    private let driver = Process()
    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent("chromium-\(UUID())")
    private var port: UInt16 = 0
    private var session = "/session"

    /// Runs `body` with a browser that is closed afterwards, however that ends.
    static func with(_ body: (Chromium) async throws -> Void) async throws {
        let browser = Chromium()
        var failure: (any Error)?
        do {
            try await browser.start()
            try await body(browser)
        } catch {
            failure = error
        }
        _ = try? await browser.call("DELETE", "")
        if browser.driver.isRunning { kill(browser.driver.processIdentifier, SIGKILL) }
        try? FileManager.default.removeItem(at: browser.folder)
        if let failure { throw failure }
    }

    func open(_ url: String) async throws {
        try await call("POST", "/url", ["url": .string(url)])
    }

    /// What a reader sees of the page's own part.
    func text() async throws -> String {
        try await call("GET", element("//main") + "/text").string ?? ""
    }

    /// Clicks the link or button whose text begins so, and waits for the page that it leads to.
    func follow(_ title: String, exactly: Bool = false, inRowWith text: String? = nil) async throws {
        let scope = text.map { "//tr[contains(., '\($0)')]" } ?? ""
        let test = exactly ? ". = '\(title)'" : "starts-with(normalize-space(.), '\(title)')"
        let target = "\(scope)//*[self::a or self::button][\(test)]"
        try await leavingPage { try await click(target) }
    }

    /// Clicks the box, option or fold that has this text.
    func choose(_ text: String) async throws {
        try await click(
            "//*[self::label or self::option or self::summary][contains(., '\(text)')]/descendant-or-self::*[self::input or self::option or self::summary]"
        )
    }

    func type(_ text: String, into name: String) async throws {
        let field = try await element("//input[@name='\(name)']")
        try await call("POST", field + "/clear", [:])
        try await call("POST", field + "/value", ["text": .string(text)])
    }

    /// Types, and sends the form with the Enter key.
    func submit(_ text: String, in name: String) async throws {
        try await leavingPage { try await type(text + "\u{E007}", into: name) }
    }

    /// Whether the style sheet got past the content security policy, and nothing sticks out of a window this wide.
    func isStyledAndFits(width: Int64) async throws -> Bool {
        let metrics: JSONValue = ["width": .integer(width), "height": 800, "deviceScaleFactor": 1, "mobile": false]
        try await call("POST", "/goog/cdp/execute", ["cmd": "Emulation.setDeviceMetricsOverride", "params": metrics])
        let root = try await element("/html")
        let needed = try await call("GET", root + "/property/scrollWidth").integer ?? .max
        return try await call("GET", element("//header") + "/css/display") == "flex" && needed <= width
    }

    private func start() async throws {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false)
        let log = folder.appendingPathComponent("log")
        try Data().write(to: log)
        driver.executableURL = URL(fileURLWithPath: Self.driverPath)
        driver.arguments = ["--port=0"]
        driver.standardOutput = try FileHandle(forWritingTo: log)
        driver.standardError = FileHandle.nullDevice
        try driver.run()
        try await eventually {
            let found = try String(contentsOf: log, encoding: .utf8).firstMatch(of: /successfully on port (\d+)\./)
            port = found.flatMap { UInt16($0.1) } ?? 0
            return port != 0
        }
        let flags = [
            "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=\(folder.path)/profile",
            "--window-size=1280,800",
        ]
        let options: JSONValue = [
            "args": .array(flags.map(JSONValue.string)),
            "prefs": ["profile.managed_default_content_settings.javascript": 2],
        ]
        let opened = try await call("POST", "", ["capabilities": ["alwaysMatch": ["goog:chromeOptions": options]]])
        session += "/" + (try #require(opened["sessionId"]?.string))
    }

    private func click(_ path: String) async throws {
        try await call("POST", element(path) + "/click", [:])
    }

    private func leavingPage(_ step: () async throws -> Void) async throws {
        let old = try await element("//main")
        try await step()
        try await eventually { (try? await element("//main")).map { $0 != old } ?? false }
    }

    private func element(_ path: String) async throws -> String {
        let found = try await call("POST", "/element", ["using": "xpath", "value": .string(path)])
        return "/element/" + (found.object?.members.first?.value.string ?? "")
    }

    @discardableResult
    private func call(_ method: String, _ path: String, _ body: JSONObject? = nil) async throws -> JSONValue {
        let bytes = body?.serialized() ?? []
        let head = "\(method) \(session)\(path) HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: \(bytes.count)\r\n\r\n"
        let answer = try await Connection(port: port).answer(head.utf8 + bytes)
        guard answer.status == 200 else { throw Failure(answer: String(answer.text.prefix(400))) }
        return try JSONValue(parsing: answer.body)["value"] ?? .null
    }
}
