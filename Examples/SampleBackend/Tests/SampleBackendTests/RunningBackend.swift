import Foundation
import NecessaryTesting
import Testing

/// The built executable, on a free port of the loopback address.
final class RunningBackend: @unchecked Sendable {
    static let testToken = "a token for the test controls"

    private let process = Process()
    private let logFile = FileManager.default.temporaryDirectory.appendingPathComponent("sample-backend-\(UUID()).log")
    private(set) var port: UInt16 = 0

    /// Returns once the backend listens or has ended.
    init(_ arguments: [String] = [], environment: [String: String] = [:]) async throws {
        try Data().write(to: logFile)
        let output = try FileHandle(forWritingTo: logFile)
        process.executableURL = Bundle.main.bundleURL.appendingPathComponent("sample-backend")
        process.arguments = ["--port", "0"] + arguments
        process.environment = ["SAMPLE_TEST_TOKEN": Self.testToken].merging(environment) { $1 }
        process.standardOutput = output
        process.standardError = output
        try process.run()
        try await eventually { log.contains("\n") }
        port = log.firstMatch(of: /^listening on http:\/\/127.0.0.1:(\d+)\n/).flatMap { UInt16($0.1) } ?? 0
    }

    deinit {
        send(SIGKILL)
        try? FileManager.default.removeItem(at: logFile)
    }

    var log: String { (try? String(contentsOf: logFile, encoding: .utf8)) ?? "" }

    func send(_ signal: Int32) {
        if process.isRunning { kill(process.processIdentifier, signal) }
    }

    func exitStatus() async throws -> Int32 {
        try await eventually { !process.isRunning }
        return process.terminationStatus
    }

    func connect() throws -> Connection { try Connection(port: port) }

    func answer(_ request: DeviceRequest) async throws -> DeviceAnswer {
        try await connect().answer(request.wire())
    }

    func get(_ target: String) async throws -> DeviceAnswer {
        try await answer(DeviceRequest(method: "GET", target: target, headers: [], body: [], clientAddress: nil))
    }

    @discardableResult
    func control(_ name: String, _ body: JSONObject = [:]) async throws -> JSONObject {
        let request = DeviceRequest(
            method: "POST", target: "/test/\(name)", headers: [("X-Test-Token", Self.testToken)],
            body: body.serialized(), clientAddress: nil)
        return try await JSONObject(parsing: answer(request).body)
    }

    func signedInPhone(prefix: String = "", handle: String = "\(UUID())", on known: SimulatedPhone? = nil) async throws
        -> (
            phone: SimulatedPhone, token: String
        )
    {
        var phone = try known ?? SimulatedPhone { [self] in try await self.answer($0) }
        phone.pathPrefix = prefix
        try await phone.start()
        let signIn = AppRequest(
            "/v1/demo/sign-in", json: ["handle": .string(handle), "password": .string(TestAccounts.password)])
        let answer = try await phone.send(phone.proved(signIn, token: #require(phone.installationToken)))
        return (phone, try #require(answer["account_session"]?.string))
    }
}

/// Waits for something that another process does. The limit only ends a test that is already broken.
func eventually(_ condition: () async throws -> Bool) async throws {
    for _ in 0..<12_000 {
        if try await condition() { return }
        try await Task.sleep(for: .milliseconds(10))
    }
    Issue.record("it never happened")
    throw CancellationError()
}

let echo = AppRequest("/v1/demo/echo", json: ["n": 1])

extension DeviceAnswer {
    var text: String { String(decoding: body, as: UTF8.self) }

    /// The status, and the error's code if there is one.
    var outcome: String {
        [String(status), (try? JSONValue(parsing: body))?["error"]?["code"]?.string].compactMap { $0 }
            .joined(separator: " ")
    }
}
