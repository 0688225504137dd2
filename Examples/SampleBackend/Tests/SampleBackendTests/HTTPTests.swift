import NecessaryTesting
import Testing

struct HTTPTests {
    let backend: RunningBackend
    let phone: SimulatedPhone
    let token: String

    init() async throws {
        backend = try await RunningBackend()
        (phone, token) = try await backend.signedInPhone()
    }

    func signed(_ request: AppRequest = echo) throws -> DeviceRequest { try phone.proved(request, token: token) }

    @Test func headersMayBeSpelledAsClientsAndProxiesSpellThem() async throws {
        for spell in [{ (name: String) in name.lowercased() }, { $0.uppercased() }] {
            var request = try signed()
            request.setHeader("Authorization", to: "bearer \(token)")
            request.setHeader("Content-Type", to: "application/json; charset=UTF-8")
            request.setHeader("X-Forwarded-For", to: "not an address")
            request.headers = request.headers.map { (spell($0.name), " \($0.value) ") }
            #expect(try await backend.answer(request).text == #"{"done":"/v1/demo/echo"}"#)
        }
    }

    @Test func aBodyMayComeInPiecesOrChunksOrAfterAContinue() async throws {
        let connection = try backend.connect()
        let split = try signed()
        #expect(
            try await connection.answer(split.head(), Array(split.body[..<3]), Array(split.body[3...])).status == 200)

        let head = try signed().head(framing: "Transfer-Encoding: chunked")
        let chunks = ["3\r\n{\"n\r\n", "4\r\n\":1}\r\n0\r\n\r\n"].map { Array($0.utf8) }
        #expect(try await connection.answer(head, chunks[0], chunks[1]).status == 200)

        var polite = try signed()
        polite.setHeader("Expect", to: "100-continue")
        #expect(try await connection.answer(polite.head()).status == 100)
        #expect(try await connection.answer(polite.body).status == 200)
    }

    @Test func aConnectionServesOnAfterEachKindOfRefusal() async throws {
        let connection = try backend.connect()
        let request = try signed()
        var repeated = try signed()
        var lost = try signed()
        var large = try signed()
        repeated.headers.append(("X-Access-Proof", "AAAA"))
        lost.target = "/nowhere"
        large.body = Array(repeating: 0x20, count: (1 << 20) + 1)
        var outcomes: [String] = []
        for sent in [request, request, repeated, lost, large, try signed()] {
            outcomes.append(try await connection.answer(sent.wire()).outcome)
        }
        #expect(outcomes == ["200", "401 proof_reused", "400 bad_request", "404 no_such_path", "413 too_large", "200"])
    }

    @Test func aBodyOfExactlyTheLimitIsTakenAndAHugeOneIsRefusedUnread() async throws {
        let padded = AppRequest(echo.path, body: echo.body + Array(repeating: 0x20, count: (1 << 20) - echo.body.count))
        #expect(try await backend.answer(signed(padded)).status == 200)
        let huge = try signed().head(framing: "Content-Length: 99999999999")
        #expect(try await backend.connect().answer(huge).outcome == "413 too_large")
    }

    @Test(arguments: ["to=a%40b%3Bc+d", "a=%2f&a=%2F&&", "x=%00;y"])
    func theQueryIsComparedAsItWasSent(query: String) async throws {
        #expect(try await backend.answer(signed(AppRequest(echo.path, query: query))).status == 200)
        var changed = try signed(AppRequest(echo.path, query: query))
        changed.target = changed.target.replacing("%", with: "%25")
        #expect(try await backend.answer(changed).outcome == "401 proof_not_accepted")
    }

    @Test func aClientThatHangsUpHarmsNoOther() async throws {
        for _ in 0..<20 {
            let connection = try backend.connect()
            #expect(try await connection.answer(signed().wire() + signed().wire().dropLast(3)).status == 200)
        }
        backend.send(15)
        #expect(try await backend.exitStatus() == 0)
    }
}
