import NecessaryTesting
import TestSupport
import Testing

struct RequestProofTests {
    static let rows: [Row] =
        [
            Row("an array", .json(of: .requestProof) { $0 = [$0] }, .proofMalformed),
            Row("not UTF-8", .bytes(of: .requestProof) { $0[3] = 0xFF }, .proofMalformed),
            Row(
                "a member twice", .bytes(of: .requestProof) { $0[0...0] = ArraySlice(#"{"path":"/","#.utf8) },
                .proofMalformed),
            Row("16 KiB", .bytes(of: .requestProof) { $0 += repeatElement(0x20, count: 12288 - $0.count) }, nil),
            Row(
                "a byte more", .bytes(of: .requestProof) { $0 += repeatElement(0x20, count: 12289 - $0.count) },
                .proofMalformed),
            Row(.requestProof, "version", 1, .proofVersionUnknown),
            Row(.requestProof, "version", 2.0, .proofMalformed),
            Row(.requestProof, "installation_id", otherID, .proofInstallationMismatch),
            Row(.requestProof, "method", "PUT", .proofMethodMismatch),
            Row(.requestProof, "method", "post", .proofMethodMismatch),
            Row(.requestProof, "path", "/payouts/", .proofPathMismatch),
            Row(.requestProof, "path", "/%70ayouts", .proofPathMismatch),
            Row(.requestProof, "query", "", .proofQueryMismatch),
            Row(.requestProof, "query", "fast=%31", .proofQueryMismatch),
            Row(.requestProof, "body_sha256", otherDigest, .proofBodyMismatch),
            Row(.requestProof, "access_token_sha256", otherDigest, .proofTokenMismatch),
            Row(.requestProof, "nonce", "OCBieXRlcyE", .proofMalformed),
            Row(.requestProof, "nonce", .string(String(repeating: "A", count: 42) + "B"), .proofMalformed),
            Row(.requestProof, "timestamp", .real(Double(start)), .proofMalformed),
            Row(.requestProof, "timestamp", 1e30, .proofMalformed),
            Row(.requestProof, "unknown", true, nil),
        ] + Row.window(.requestProof, "timestamp", 120, .proofStale)
        + [
            "version", "installation_id", "method", "path", "query", "body_sha256", "access_token_sha256", "nonce",
            "timestamp",
        ]
        .map { Row(.requestProof, $0, nil, .proofMalformed) }

    @Test(arguments: rows) func aSpoiledProofSpendsNothing(row: Row) async throws {
        let world = try await World()
        let nonce = try SecureRandomSource().bytes32()
        let spoiled = try world.phone.proved(payout, token: world.token, nonce: nonce, spoiling: row.spoil)
        #expect(await world.outcome(verifying: spoiled) == row.expected)
        let honest = try world.phone.proved(payout, token: world.token, nonce: nonce)
        #expect(await world.outcome(verifying: honest) == (row.expected == nil ? RefusalReason.proofReplayed.id : nil))
    }

    @Test func changesOnTheWayAreRefusedAndSpendNothing() async throws {
        let world = try await World()
        let request = try await world.signed()
        let respelled = Base64URL.encode(try #require(Base64URL.decode(request[header: "X-Access-Proof"])) + [0x20])
        let changes: [(RefusalReason, (inout DeviceRequest) -> Void)] = [
            (.proofMissing, { $0.setHeader("X-Access-Proof", to: nil) }),
            (.proofMalformed, { $0.setHeader("X-Access-Proof", to: request[header: "X-Access-Proof"] + "=") }),
            (.proofSignatureMissing, { $0.setHeader("X-Access-Signature", to: nil) }),
            (.proofSignatureInvalid, { $0.setHeader("X-Access-Signature", to: "") }),
            (.proofSignatureInvalid, { $0.setHeader("X-Access-Proof", to: respelled) }),
            (.proofMethodMismatch, { $0.method = "DELETE" }),
            (.proofPathMismatch, { $0.target = "//payouts?fast=1" }),
            (.proofQueryMismatch, { $0.target += "&to=me" }),
            (.pathOutsidePrefix, { $0.target = "payouts?fast=1" }),
            (.proofBodyMismatch, { $0.body = [] }),
        ]
        for (reason, change) in changes {
            var changed = request
            change(&changed)
            #expect(await world.outcome(verifying: changed) == reason.id)
        }
        #expect(await world.outcome(verifying: request) == nil)
    }

    @Test(arguments: [
        "Authorization", "X-Access-Proof", "X-Access-Signature", "X-Step-Up-Proof", "X-Step-Up-Signature",
        "X-App-PIN-Proof", "X-Integrity-Report",
    ])
    func aRepeatedHeaderIsRefused(name: String) async throws {
        let world = try await World()
        try await world.phone.setPIN(rightPIN, token: world.token)
        var request = try await world.signed(report: world.report(), stepUp: true, pin: rightPIN)
        request.headers.append((name.lowercased(), request[header: name]))
        #expect(
            await world.outcome(verifying: request, [.scan, .stepUp(.anyFactor), .appPIN])
                == RefusalReason.headerRepeated.id)
    }

    @Test(arguments: [("/users/a%40b", ""), ("/a%3Bb;c", "q=a%20b%2Bc+d&q=%3C\\"), ("/café", "x=?y"), ("/", "")])
    func targetsAreTakenAsSent(path: String, query: String) async throws {
        let world = try await World()
        let request = try world.phone.proved(AppRequest(path, method: "GET", query: query), token: world.token)
        #expect(await world.outcome(verifying: request) == nil)
    }

    @Test func textThatSwiftCallsEqualIsNot() async throws {
        let world = try await World()
        var request = try world.phone.proved(AppRequest("/caf\u{E9}", query: "K"), token: world.token)
        request.target = "/cafe\u{301}?K"
        #expect(await world.outcome(verifying: request) == RefusalReason.proofPathMismatch.id)
        request.target = "/caf\u{E9}?\u{212A}"
        #expect(await world.outcome(verifying: request) == RefusalReason.proofQueryMismatch.id)
    }

    @Test func theBodyOfAGETIsHashedTooAndABareQuestionMarkIsNoQuery() async throws {
        let world = try await World()
        var request = try world.phone.proved(AppRequest("/me", method: "GET"), token: world.token)
        request.target = "/me?"
        request.body = Array("{}".utf8)
        #expect(await world.outcome(verifying: request) == RefusalReason.proofBodyMismatch.id)
        request.body = []
        #expect(await world.outcome(verifying: request) == nil)
    }

    @Test func aStreamedBodyIsCheckedByItsHash() async throws {
        let world = try await World()
        let sent = try await world.signed()
        for (body, expected) in [([], RefusalReason.proofBodyMismatch.id), (payout.body, nil)] {
            let request = DeviceRequest(
                method: sent.method, target: sent.target, headers: sent.headers.map { ($0.name, $0.value) },
                streamedBodySHA256: try Bytes32(sha256Of: body), clientAddress: nil)
            #expect(await world.outcome(verifying: request) == expected)
        }
    }

    @Test func aCopiedTokenIsUselessOnAnotherPhone() async throws {
        let world = try await World()
        var thief = try await world.server.startedPhone()
        #expect(
            await world.outcome(verifying: try thief.proved(payout, token: world.token))
                == RefusalReason.proofInstallationMismatch.id)
        thief.installationID = world.phone.installationID
        let forged = try thief.proved(payout, token: world.token, nonce: .zero)
        #expect(await world.outcome(verifying: forged) == RefusalReason.proofSignatureInvalid.id)
        #expect(await world.outcome(verifying: try world.phone.proved(payout, token: world.token, nonce: .zero)) == nil)
    }

    @Test func aNonceBelongsToItsInstallation() async throws {
        let world = try await World()
        let other = try await world.server.startedPhone()
        let token = try world.server.accounts.signIn("bob", on: other.identity)
        #expect(await world.outcome(verifying: try other.proved(payout, token: token, nonce: .zero)) == nil)
        #expect(await world.outcome(verifying: try world.phone.proved(payout, token: world.token, nonce: .zero)) == nil)
    }

    @Test func aFutureDatedProofCannotBeReplayedAtAnyTime() async throws {
        let world = try await World()
        let request = try await world.signed(
            spoiling: .member("timestamp", of: .requestProof, to: .integer(start + 120)))
        #expect(await world.outcome(verifying: request) == nil)
        for (seconds, reason) in [(240, RefusalReason.proofReplayed), (1, .proofStale)] {
            world.clock.advance(seconds: seconds)
            try await world.verifier.sweep()
            #expect(await world.outcome(verifying: request) == reason.id)
        }
    }

    @Test func aSpendThatOutwaitsTheFirstUseDoesNotPass() async throws {
        let world = try await World()
        let request = try await world.signed()
        #expect(await world.outcome(verifying: request) == nil)
        world.spy.hook(before: { call in
            guard call == "spend(_:)" else { return }
            world.clock.advance(seconds: 1000)
            _ = world.store.sweepNonces(before: world.clock.now, limit: 10)
        })
        #expect(await world.outcome(verifying: request) == "store_failed")
    }

    @Test func sixtyFourCopiesAtOnceHaveOneWinner() async throws {
        let world = try await World()
        let request = try await world.signed()
        world.spy.holdAll(64, at: "spend(_:)")
        let endings = await race { _ in _ = try await world.verifier.verify(request, requiring: []) }
        #expect(endings == ["accepted": 1, RefusalReason.proofReplayed.id: 63])
    }

    @Test func theOperatorLearnsBothSidesAndTheSkew() async throws {
        let world = try await World()
        let details: [(String, JSONValue, String)] = [
            ("path", "/api/pay\nouts", #"signed "/api/pay\u{a}outs", received "/payouts""#),
            ("query", "fast=secret", "signed 11 bytes, received 6; they differ from byte 5"),
            ("timestamp", .integer(start - 300), "300 s behind the server's clock; the limit is 120 s"),
        ]
        for (member, value, detail) in details {
            let request = try await world.signed(spoiling: .member(member, of: .requestProof, to: value))
            #expect(try await world.refusal(verifying: request).detail == detail)
        }
    }
}
