import NecessaryTesting
import Testing

struct TimeLimitTests {
    static let chunkedHead = "POST /v1/demo/echo HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"

    let health = Array("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n".utf8)
    let backend: RunningBackend

    init() async throws {
        backend = try await RunningBackend(["--time-limit", "1", "--test-controls"])
    }

    /// A busy machine can make an honest client late, so it may try again. A fault of the server spoils every try.
    func allowingForStalls<Value>(_ attempt: () async throws -> Value) async throws -> Value {
        for _ in 0..<10 {
            do {
                return try await attempt()
            } catch is Connection.Closed {}
        }
        return try await attempt()
    }

    /// Lasts until a new connection is cut, which shows that the limit has passed for every older one.
    func outlastTheLimit(meanwhile work: () async throws -> Void = {}) async throws {
        let witness = try backend.connect()
        try await eventually {
            try await work()
            return !witness.accepts("A")
        }
    }

    @Test(arguments: [
        (start: "", drip: "\r\n"),
        (start: "GET /", drip: "a"),
        (start: "GET /health HTTP/1.1\r\nX-Slow: ", drip: "a"),
        (start: "POST /v1/demo/echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n", drip: "a"),
        (start: chunkedHead + "1;extension=", drip: "a"),
        (start: chunkedHead + "1\r\na\r\n0\r\nX-Trailer: ", drip: "a"),
    ])
    func aTrickleIsCutInAFirstRequestAndInALaterOne(start: String, drip: String) async throws {
        let keptAlive = try await allowingForStalls {
            let connection = try backend.connect()
            _ = try await connection.answer(health)
            return connection
        }
        var open = [keptAlive, try backend.connect()].filter { $0.accepts(start) }
        try await eventually {
            open = open.filter { $0.accepts(drip) }
            return open.isEmpty
        }
    }

    @Test func aConnectionThatKeepsAskingOutlastsTheLimit() async throws {
        try await allowingForStalls {
            let connection = try backend.connect()
            try await outlastTheLimit { _ = try await connection.answer(health) }
            let answer = try await connection.answer(health)
            #expect(answer.status == 200)
        }
    }

    @Test func aSlowAnswerOutlastsTheLimit() async throws {
        try await allowingForStalls {
            let (phone, token) = try await backend.signedInPhone()
            try await phone.setPIN("918273", token: token)
            let nonce = try SecureRandomSource().bytes32()
            let request = try phone.provePINCall("918273", unlocking: echo, nonce: nonce, token: token)
            try await backend.control("pin-checks", ["hold": true])
            let connection = try backend.connect()
            try connection.write(request.wire())
            try await outlastTheLimit()
            try await backend.control("pin-checks", ["hold": false])
            let answer = try await connection.answer()
            #expect(answer.status == 200)
        }
    }
}
