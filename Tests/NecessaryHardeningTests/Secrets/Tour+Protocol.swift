import NecessaryTesting
import Testing

extension Tour {
    func visitKeyring() async throws {
        let line = try keys.secretLine
        for key in line.split(whereSeparator: ".:".contains) where key.count == 43 {
            secrets.mark(String(key), as: "a server key")
        }
        show(try Keyring(secretLine: line))
        for damaged in [String(line.dropLast()), String(line.dropFirst()), line.replacing("hint", with: "tint")] {
            await refused { try Keyring(secretLine: damaged) }
        }
    }

    func visitRequests() async throws {
        let (phone, token) = try await signedInPhone()
        let query = secrets.mark("card=MarkedQuery", as: "a query", isGuessable: true)
        secrets.mark("MarkedQuery", as: "a query")
        let payout = AppRequest(
            "/payouts", query: query, json: ["to": .string(secrets.mark("MarkedBodyText", as: "a body"))])
        secrets.mark(try Bytes32(sha256Of: payout.body).bytes, as: "the hash of a body")

        var scanner = phone
        let report = try await scanner.scan(token: token, approving: payout).reportID
        let request = show(try await phone.sign(payout, token: token, report: report, stepUp: true))
        for header in ["X-Access-Proof", "X-Access-Signature", "X-Step-Up-Proof", "X-Step-Up-Signature"] {
            secrets.mark(try #require(request.values(ofHeader: header).first), as: header)
        }
        let proved = show(try await verifier.prove(request))
        show(try await proved.require([.scan, .stepUp(.biometric)]))
        await refused { try await proved.require([.scan]) }
        await refused { try await proved.require([.custom { _, _ in throw TalkativeError(quoting: token) }]) }
        await refused { try await verifier.verify(request, requiring: []) }
        show(await verifier.observe(request, requiring: []))
        show(
            try await verifier.proveCaller(
                phone.proved(payout, token: token), under: show(.token(token, of: phone.identity))))

        // A faulty app may put a secret into the wrong member of its proof.
        let mistakes: [(String, String)] = [
            ("path", "/payouts?\(query)"), ("query", "?\(query)"), ("access_token_sha256", token), ("nonce", token),
            ("body_sha256", String(decoding: payout.body, as: UTF8.self)),
        ]
        for part in [Spoil.Part.requestProof, .stepUpProof] {
            for (member, text) in mistakes {
                let spoil = Spoil.member(member, of: part, to: .string(text))
                let spoiled = try phone.proved(payout, token: token, stepUp: true, spoiling: spoil)
                await refused { try await verifier.verify(spoiled, requiring: [.stepUp(.biometric)]) }
            }
        }
        for header in [token, "Bearer \(token)x", "Basic \(token)", "Bearer \(phone.installationToken ?? "")"] {
            var spoiled = request
            spoiled.setHeader("Authorization", to: header)
            await refused { try await verifier.verify(spoiled, requiring: []) }
        }
        let misnamed = Spoil.member("operation.path", of: .scanRequest, to: .string("/payouts?\(query)"))
        await refused { try await scanner.scan(token: token, approving: payout, spoiling: misnamed) }

        let challenge = show(try await verifier.keyChallenge(for: phone.installationID, from: nil))
        let answer = show(try KeyAnswer(json: JSONObject(parsing: phone.keyAnswerCall(to: challenge.json).body)))
        secrets.mark(show(try await verifier.proveKey(answer, from: nil)).token, as: "an installation's token")
        await refused { try await verifier.proveKey(answer, from: nil) }
    }

    func visitPINs() async throws {
        var (phone, token) = try await signedInPhone()
        let pin = secrets.mark("739182645501", as: "a PIN", isGuessable: true)
        let wrongPIN = secrets.mark("550146281937", as: "a wrong PIN", isGuessable: true)
        secrets.mark(TestAccounts.password, as: "a password", isGuessable: true)
        let guess: JSONObject = ["password": .string(secrets.mark("MarkedGuess!", as: "a guess", isGuessable: true))]

        show(NewPIN(pin: pin, credentials: show(Reauthentication(members: guess))))
        await refused { try await phone.setPIN(pin, token: token, credentials: guess) }
        await refused { try await phone.setPIN(pin + "0", token: token) }
        await refused { try await phone.reenrol(token: token, credentials: guess) }
        for body in [
            #"{"pin": \#(pin)}"#, #"{"pin": "\#(pin)"#, #"{"pin": 0\#(pin)}"#, #"{"\#(pin)": 1, "\#(pin)": 2}"#,
            "pin=\(pin)",
        ] {
            let spoil = Spoil.bytes(of: .newPIN) { $0 = Array(body.utf8) }
            await refused { try await phone.setPIN(pin, token: token, spoiling: spoil) }
        }
        try await phone.setPIN(pin, token: token)
        try await phone.reenrol(token: token)
        let reenrolment = try phone.reenrolmentCall(SimulatedKey(), unlock: StepUpUnlock(.biometric), token: token)
        show(try Reenrolment(json: JSONObject(parsing: reenrolment.body)))

        let payout = AppRequest("/payouts", query: "card=MarkedQuery")
        let call = try phone.provePINCall(pin, unlocking: payout, nonce: .zero, token: token)
        let entry = show(try PINEntry(json: JSONObject(parsing: call.body)))
        let proof = secrets.mark(
            show(try await verifier.provePIN(entry, for: verifier.prove(call))).token, as: "a PIN proof")
        var unlocked = try phone.proved(payout, token: token, nonce: .zero)
        var other = try phone.proved(payout, token: token)
        unlocked.setHeader("X-App-PIN-Proof", to: proof)
        other.setHeader("X-App-PIN-Proof", to: proof)
        show(try await verifier.verify(unlocked, requiring: [.appPIN]))
        await refused { try await verifier.verify(other, requiring: [.appPIN]) }
        for entered in [wrongPIN, wrongPIN, pin] {
            await refused { try await phone.sign(payout, token: token, pin: entered) }
        }
        show(try await verifier.pin(of: "alice"))
    }

    func visitScans() async throws {
        var (phone, token) = try await signedInPhone()
        let app = secrets.mark("org.marked.dialer", as: "a measurement that was not asked for")
        let latitude = try #require(Double(secrets.mark("47.918273645", as: "a place that was not asked for")))
        let unasked = Spoil.member(
            "probe_results.other_access", of: .report, to: phone.measurements["other_access"]
        )
        .and(.member("probe_results.other_access.call_app.package", of: .report, to: .string(app)))
        .and(.member("probe_results.location", of: .report, to: phone.measurements["location"]))
        .and(
            .member(
                "probe_results.location.latitude", of: .report, to: try JSONValue(parsing: Array("\(latitude)".utf8)))
        )
        .and(.member("probe_results.accessibility", of: .report, to: .string(app)))

        let caller = try await verifier.proveCaller(phone.scanCall(token: token), under: .anySession)
        let challenge = show(try await verifier.scanChallenge(for: caller, approving: nil)).json
        let call = try phone.reportCall(to: challenge, token: token, spoiling: unasked)
        let report = show(try SignedReport(json: JSONObject(parsing: call.body)))
        show(try await verifier.acceptReport(report, from: caller))
        await refused { try await verifier.acceptReport(report, from: caller) }

        for fault: Spoil in [
            .signer(of: .report, try SimulatedKey()), .member("probe_results.tracer", of: .report, to: 7),
            .bytes(of: .report) { $0.removeLast() },
        ] {
            await refused { try await phone.scan(token: token, spoiling: unasked.and(fault)) }
        }
        let traced = Spoil.member("probe_results.tracer.tracer_pid", of: .report, to: 4242)
        #expect(try await phone.scan(token: token, spoiling: unasked.and(traced)).next != .allow)
        for record in try await verifier.scans(of: phone.identity) {
            show(String(decoding: show(record).measurements ?? [], as: UTF8.self))
        }
        show(try await verifier.installations(of: "alice"))
    }
}
