import NecessaryTesting

/// The subcommands of `necessary` that read a file. An input's first byte chooses one, and the rest is the file.
struct CommandTarget: ExchangeTarget {
    private enum Command: String, CaseIterable {
        case judge = "judge FILE"
        case judgeAsJSON = "judge --json FILE"
        case release = "release record --into NEW FILE"
        case attest = "attest FILE"
        case receipt = "receipt FILE"
        case keygen = "keygen --list FILE"
        case replay = "replay --enforce-from 2026-09-02 FILE"
    }

    func seeds() async throws -> [[UInt8]] {
        let report = try needed(CleanMeasurements.judgedReport(on: .ios).report).json.serialized()
        let body: JSONObject = ["report_payload": .string(Base64URL.encode(report))]
        let files: [(Command, [UInt8])] =
            try await [
                (.judge, Array(Base64.encode(report).utf8)), (.judgeAsJSON, body.serialized()), (.release, report),
                (.receipt, ReceiptTarget.honest.value.serialized()), (.replay, Array(FilesTarget.history.utf8)),
                (.keygen, Array("export NECESSARY_KEYS='\(Keyring.generate().secretLine)' # The keys\n".utf8)),
            ] + Self.captures().map { (.attest, $0.serialized()) }
        return try files.map { command, file in [UInt8(try needed(Command.allCases.firstIndex(of: command)))] + file }
    }

    func check(_ input: [UInt8]) async throws -> Bool {
        let command = Command.allCases[Int(input.first ?? 0) % Command.allCases.count]
        let run = try CommandRun(file: Array(input.dropFirst()))
        return try await run.succeeds(with: run.words(of: command.rawValue))
    }

    /// One capture of each kind. The command reads them all, and then refuses most for their roots.
    private static func captures() throws -> [JSONObject] {
        func base64(_ bytes: [UInt8]) -> JSONValue { .string(Base64.encode(bytes)) }
        let now = ManualClock().now
        let hash = Bytes32.zero.bytes
        let app = CleanMeasurements.androidApp
        let platform = try TestAttestations(at: now)
        var key = try TestAppAttestKey(platform, app: CleanMeasurements.appleApp)
        let shared: JSONObject = [
            "at": .integer(now.unixSeconds), "app_id": "\(key.app)", "key_id": base64(try key.id.bytes),
            "public_key": base64(key.key.keyInfo), "client_data_hash": base64(hash), "challenge": base64(hash),
            "previous_counter": 0, "package": .string(app.package), "signer": .string(app.signerSHA256.hex),
            "decryption_key": base64(hash), "verification_key": base64(key.key.keyInfo),
        ]
        let token = try TestPlayIntegrity().token(of: TestPlayIntegrity.verdict(nonce: hash, app: app, at: now))
        let kinds: [(kind: JSONValue, member: String, value: JSONValue)] = try [
            ("apple-attestation", "attestation", base64(key.attestation(clientDataHash: hash))),
            ("apple-assertion", "assertion", base64(key.assertion(clientDataHash: hash))),
            ("apple-receipt", "receipt", base64(key.receipt(at: now))),
            ("android-key", "chain", .array(platform.androidChain(challenge: hash, app: app).map(base64))),
            ("play-integrity", "token", .string(token)),
        ]
        return kinds.map { kind, member, value in
            var capture = shared
            capture["kind"] = kind
            capture[member] = value
            return capture
        }
    }
}
