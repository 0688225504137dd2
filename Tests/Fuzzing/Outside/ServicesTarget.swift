import NecessaryTesting
import TestSupport

/// The readers of Apple's and Google's key files and answers. An input's first byte chooses one. The rest is the file,
/// or a byte that chooses the answer's status and then its body.
///
/// Each error must be a typed one of one printable line, and only an answer of 200 may be believed.
struct ServicesTarget: ExchangeTarget {
    private struct Reader: Sendable {
        let seed: [UInt8]
        let read: @Sendable ([UInt8]) async throws -> Void
    }

    private static let statuses: [Int] = [200, 200, 200, 200, 304, 400, 401, 403, 404, 429, 500, 503]
    private static let clock: ManualClock = ManualClock()
    private static let app: AndroidApp = CleanMeasurements.androidApp
    private static let access: JSONObject = ["access_token": "ya29.token", "expires_in": 3599]
    private static let opened: JSONObject = [
        "tokenPayloadExternal": TestPlayIntegrity.verdict(nonce: Bytes32.zero.bytes, app: app, at: clock.now)
    ]

    private let readers: [Reader]

    init() throws {
        readers = try Self.keyFiles() + Self.googlesAnswers() + [Self.deviceCheckAnswer(), Self.receiptAnswer()]
    }

    func seeds() -> [[UInt8]] { readers.enumerated().map { [UInt8($0)] + $1.seed } }

    func check(_ input: [UInt8]) async throws -> Bool {
        do {
            try await readers[Int(input.first ?? 0) % readers.count].read(Array(input.dropFirst()))
            return true
        } catch  where error is any CheckError || error is ConfigurationError {
            try requireOnePrintableLine("\(error)", as: "an error")
            return false
        }
    }

    private static func keyFiles() throws -> [Reader] {
        let publicKey = try SigningKey().publicKey.coordinates.keyInfo
        return [
            Reader(seed: StandInGoogle.keyFile.serialized()) { file in
                let google = try GoogleServices(serviceAccountKey: file, clock: clock) { request in
                    DeviceAnswer(json: request.url.contains(StandInGoogle.signInHost) ? access : opened)
                }
                let token = try? await google.open("token", package: app.package)
                try require(token != nil, "a key that is taken at the start can sign")
            },
            Reader(seed: Array(p8().utf8)) { file in
                let apple = try apple(key: String(decoding: file, as: UTF8.self), answering: DeviceAnswer(json: [:]))
                let checked: Void? = try? await DeviceCheck(apple).validate(token: [1])
                try require(checked != nil, "a key that is taken at the start can sign")
            },
            Reader(seed: Array("\(Base64.encode(Bytes32.zero.bytes)):\(Base64.encode(publicKey))".utf8)) { file in
                let (first, second) = String(decoding: file, as: UTF8.self).cut(at: ":")
                _ = try PlayResponseKeys(decryptionKey: first, verificationKey: second ?? "")
            },
        ]
    }

    private static func googlesAnswers() -> [Reader] {
        let signIn = answer(seed: access.serialized()) { answer in
            let google = try GoogleServices(serviceAccountKey: StandInGoogle.keyFile.serialized(), clock: clock) {
                guard !$0.url.contains(StandInGoogle.signInHost) else { return answer }
                return DeviceAnswer(json: opened)
            }
            _ = try await google.open("token", package: app.package)
        }
        let verdict = answer(seed: opened.serialized()) { answer in
            let google = GoogleServices(accessToken: { "ya29.token" }, http: { _ in answer })
            let token = try await google.open("token", package: app.package)
            _ = try PlayIntegrityVerdict(verifying: token, challenge: Bytes32.zero.bytes, apps: [app], at: clock.now)
        }
        return [signIn, verdict]
    }

    private static func deviceCheckAnswer() -> Reader {
        answer(seed: Array(#"{"bit0":true,"bit1":false,"last_update_time":"2026-01"}"#.utf8)) { answer in
            _ = try await DeviceCheck(apple(answering: answer)).claim(\.bit0, token: [1], everyMonths: 3)
        }
    }

    /// The body is a ``Patch`` of an honest receipt, since each run has roots of its own.
    private static func receiptAnswer() throws -> Reader {
        let platform = try TestAttestations(at: clock.now)
        let key = try TestAppAttestKey(platform, app: CleanMeasurements.appleApp)
        let honest = try key.receipt(at: clock.now, riskMetric: 5)
        let record = try AppAttestKeyRecord(
            id: key.id, application: "app", app: key.app, environment: key.environment, key: key.key, receipt: honest,
            keepUntil: clock.now)
        return answer(seed: Patch.nothing.bytes) { answer in
            let body = Base64.encode(Patch(bytes: answer.body).applied(to: honest))
            let apple = try apple(answering: DeviceAnswer(status: answer.status, headers: [], body: Array(body.utf8)))
            guard case .refreshed(let receipt) = try await apple.refreshReceipt(of: record, roots: platform.roots)
            else { throw CouldNotCheck(.appleAnswerUnknown, "there is no new receipt") }
            try require(receipt.riskMetric == 5, "a receipt that is taken has the signed metric")
        }
    }

    private static func answer(seed: [UInt8], read: @escaping @Sendable (DeviceAnswer) async throws -> Void) -> Reader {
        Reader(seed: [0] + seed) { input in
            let status = statuses[Int(input.first ?? 0) % statuses.count]
            try await read(DeviceAnswer(status: status, headers: [], body: Array(input.dropFirst())))
            try require(status == 200, "an answer of \(status) is not believed")
        }
    }

    private static func apple(key: String = p8(), answering answer: DeviceAnswer) throws -> AppleServices {
        try AppleServices(teamID: "EXAMPLE001", keyID: "KEY0000001", privateKeyPEM: key, clock: clock) { _ in answer }
    }
}
