import Foundation
import NecessaryTesting

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The processor time that the sample backend spends on a proved request and on a scan, with four under way at a time.
func measureHTTP(_ scale: Scale) async throws {
    let backend = try Backend()
    var apps: [SimulatedApp] = []
    for number in 0..<4 { apps.append(try await backend.signedInApp(on: number.isMultiple(of: 2) ? .android : .ios)) }
    let each = scale.isQuick ? 2 : 100

    let requests: Round = {
        let echo = AppRequest("/v1/demo/echo", json: ["note": "hello"])
        let shares = try apps.map { app in try (0..<each).map { _ in try app.phone.proved(echo, token: app.token) } }
        return (each * apps.count, running(shares) { try await backend.requireAccepted($0) })
    }
    // The client signs each report while the clock runs, but that clock is the server's alone.
    let scans: Round = {
        let run = running(apps.map { Array(repeating: $0, count: each / 2) }) { app in
            var phone = app.phone
            _ = try await phone.scan(token: app.token)
        }
        return (each / 2 * apps.count, run)
    }
    let timings = try await Meter.compare("http", [requests, scans], rounds: scale.rounds, by: backend.clock)
    show("A proved request over HTTP", timings[0])
    show("A scan over HTTP", timings[1])
}

/// The sample backend that `make bench-http` has started on this machine.
private struct Backend: Sendable {
    /// Reads the processor time of all its threads.
    private(set) var clock: clockid_t = 0
    private let port: Int

    init() throws {
        let environment = ProcessInfo.processInfo.environment
        guard let port = environment["NECESSARY_BACKEND_URL"].flatMap(URL.init(string:))?.port,
            let process = environment["NECESSARY_BACKEND_PID"].flatMap({ pid_t($0) }),
            clock_getcpuclockid(process, &clock) == 0
        else { throw BenchmarkError(description: "no backend is running: use make bench-http") }
        self.port = port
    }

    func signedInApp(on platform: PhonePlatform) async throws -> SimulatedApp {
        var phone = try SimulatedPhone(platform, transport: send)
        try await phone.start()
        let signIn = AppRequest("/v1/demo/sign-in", json: ["handle": .string(UUID().uuidString), "password": "secret"])
        let answer = try await phone.send(phone.proved(signIn, token: found(phone.installationToken)))
        return SimulatedApp(phone: phone, token: try found(answer["account_session"]?.string))
    }

    func requireAccepted(_ request: DeviceRequest) async throws {
        let status = try await send(request).status
        try require(status == 200, "the backend answered \(status)")
    }

    @Sendable private func send(_ request: DeviceRequest) async throws -> DeviceAnswer {
        var message = URLRequest(url: try found(URL(string: "http://127.0.0.1:\(port)\(request.target)")))
        message.httpMethod = request.method
        message.httpBody = Data(request.body)
        for (name, value) in request.headers { message.addValue(value, forHTTPHeaderField: name) }
        let (body, response) = try await URLSession.shared.data(for: message)
        return DeviceAnswer(status: try found(response as? HTTPURLResponse).statusCode, headers: [], body: Array(body))
    }
}
