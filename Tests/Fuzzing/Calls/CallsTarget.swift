import NecessaryTesting

/// A verifier with the standard scan policy. For each input a new phone comes, changes one message, and leaves.
///
/// An input's first byte chooses the ``Tampering``, and the rest is the ``Template`` of the message.
package struct CallsTarget: Sendable {
    package struct Tally: Sendable {
        package var accepted: Int = 0
        package var refused: Int = 0

        package var requests: Int { accepted + refused }
    }

    private static let account: AccountID = AccountID("account-1")

    private let server: TestServer
    private let counts: Locked<Tally> = Locked(Tally())
    private let answers: AnswerCheck

    package init() throws {
        var releases = ReleaseRecords()
        for platform in PhonePlatform.allCases { try releases.record(CleanMeasurements.judgedReport(on: platform)) }
        let answers = AnswerCheck()
        self.answers = answers
        // No probe is varied, so that one report answers every challenge.
        let probes = ProbeSelection(varied: [], personal: ProbeName.personal)
        server = try TestServer(scans: .standard(releases, probes: probes)) { $0.observer = answers.observer }
    }

    package var tally: Tally { counts.withLock { $0 } }

    /// For each of ``Tampering/all``, the input that changes nothing.
    package func seeds() async throws -> [[UInt8]] {
        var seeds: [[UInt8]] = []
        for (number, tampering) in Tampering.all.enumerated() {
            let honest = try await visit(tampering, \.self) { _ in [] }.honest
            seeds.append([UInt8(number)] + Template(of: honest).bytes)
        }
        return seeds
    }

    /// Inputs that each differ from a seed in one bit of a key, an ID, a digest, a signature or a time.
    package static func flips(of seed: [UInt8]) -> [[UInt8]] {
        Template(bytes: Array(seed.dropFirst())).flips.map { seed.prefix(1) + $0.bytes }
    }

    /// Returns whether the changed request was accepted.
    ///
    /// - Parameters:
    ///   - input: What to change.
    ///   - copies: Makes more requests to send after it, from its text. None of them may cause a server's error.
    /// - Throws: ``BrokenProperty``, or why an honest call failed.
    package func check(_ input: [UInt8], copies: ([UInt8]) -> [[UInt8]]) async throws -> Bool {
        let tampering = Tampering.all[Int(input.first ?? 0) % Tampering.all.count]
        return try await visit(tampering, Template(bytes: Array(input.dropFirst())).filled, copies: copies).isAccepted
    }

    /// Lets all that was stored expire, and sweeps it away.
    package func outlastRetention() async throws {
        server.clock.advance(seconds: 100 * 86_400)
        try await server.verifier.sweep()
    }

    private func visit(
        _ tampering: Tampering, _ change: @escaping @Sendable ([UInt8]) -> [UInt8], copies: ([UInt8]) -> [[UInt8]]
    ) async throws -> (honest: [UInt8], isAccepted: Bool) {
        // An hour ends every rate limit's window, so that no visit depends on an earlier one.
        server.clock.advance(seconds: 3600)
        let phone = try SimulatedPhone(tampering.platform, clock: server.clock, transport: answer)
        var visitor = Visitor(phone: phone, token: try server.accounts.signIn(Self.account, on: phone.identity))
        defer { server.accounts.setSession(nil, forBearerToken: visitor.token) }

        let messages = Locked<(honest: [UInt8], sent: [UInt8])>(([], []))
        let tamper: @Sendable (inout [UInt8]) -> Void = { bytes in
            bytes = messages.withLock { [bytes] in
                $0 = (bytes, change(bytes))
                return $0.sent
            }
        }
        var request = try await visitor.prepare(
            tampering.request, spoiling: tampering.part.map { .bytes(of: $0, tamper) } ?? .nothing)
        if tampering.part == nil {
            var text = request.text
            tamper(&text)
            request = DeviceRequest(text: text, clientAddress: request.clientAddress)
        }

        let (honest, sent) = messages.withLock { $0 }
        let isAccepted = try await answer(request).status == 200
        if isAccepted {
            try tampering.checkAccepted(sent, inPlaceOf: honest)
            try require(await answer(request).status != 200 || request.isOpenCall, "no request is accepted twice")
        } else {
            try require(sent != honest, "an honest request is accepted")
        }
        for text in copies(request.text) {
            _ = try await answer(DeviceRequest(text: text, clientAddress: request.clientAddress))
        }
        try await server.verifier.erase(account: Self.account)
        try await server.verifier.sweep()
        return (honest, isAccepted)
    }

    /// As a host does. Whatever is not one of the eight calls needs every proof.
    @Sendable private func answer(_ request: DeviceRequest) async throws -> DeviceAnswer {
        let answer = if let answer = await server.verifier.answer(request) { answer } else { try await pay(request) }
        try answers.check(answer)
        if answer.status == 200 {
            counts.withLock { $0.accepted += 1 }
        } else {
            counts.withLock { $0.refused += 1 }
        }
        return answer
    }

    private func pay(_ request: DeviceRequest) async throws -> DeviceAnswer {
        do {
            _ = try await server.verifier.verify(request, requiring: [.scan, .stepUp(.biometric), .appPIN])
            return DeviceAnswer(json: [:])
        } catch let error as any CheckError {
            return error.answer
        }
    }
}
