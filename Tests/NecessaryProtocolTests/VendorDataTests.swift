import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryProtocol

/// The SDK vendor's published vectors and samples. They hold no signatures, so a test key signs their exact bytes.
@Suite(.enabled(if: OutsideData.isPresent)) struct VendorDataTests {
    let vectors: JSONValue
    let bearer: String
    var world: World

    init() async throws {
        vectors = try JSONValue(parsing: OutsideData.bytes(at: "necessary/client_server.json"))
        let first = try #require(vectors["access_proof"]?.array?.first)
        bearer = try first.text("bearer")
        world = try await World(clock: ManualClock(Timestamp(unixSeconds: 1_760_000_100)))
        try await world.verifier.erase(world.phone.identity)
        world.phone.installationID = try #require(InstallationID(first.text("installation_id")))
        try await world.phone.start()
        world.server.accounts.setSession(
            AccountSession(account: "alice", id: "1", installation: world.phone.identity), forBearerToken: bearer)
    }

    func entries(_ section: String, count: Int) throws -> [JSONValue] {
        let entries = try #require(vectors[section]?.array)
        #expect(entries.count == count)
        return entries
    }

    func signature(over payload: String, by key: SimulatedKey) throws -> String {
        try key.signature(for: #require(Base64URL.decode(payload)))
    }

    func request(_ entry: JSONValue, proof member: String) throws -> DeviceRequest {
        let proof = try entry.text(member)
        let headers = [
            ("Authorization", "Bearer \(bearer)"), ("X-Access-Proof", proof),
            ("X-Access-Signature", try signature(over: proof, by: world.phone.key)),
        ]
        return DeviceRequest(
            method: entry["method"]?.string ?? "POST", target: try entry.text("path"), headers: headers,
            body: Array(try entry.text("sent_body").utf8), clientAddress: nil)
    }

    @Test func everySectionIsCovered() {
        let sections = [
            "about", "access_proof", "operation", "thumbprint", "step_up_proof", "app_pin_proof_request",
            "step_up_reenrol_proof",
        ]
        #expect(Set(vectors.object?.members.map(\.name) ?? []) == Set(sections))
    }

    @Test func accessProofs() async throws {
        for entry in try entries("access_proof", count: 5) {
            #expect(await world.outcome(verifying: try request(entry, proof: "proof")) == nil)
        }
    }

    @Test func operations() async throws {
        for entry in try entries("operation", count: 2) {
            var phone = world.phone
            let named = Spoil.member("operation", of: .scanRequest, to: entry["operation"])
            let report = try await phone.scan(token: bearer, spoiling: named).reportID
            let sent = AppRequest(
                try entry.text("path"), method: try entry.text("method").uppercased(),
                body: Array(try entry.text("sent_body").utf8))
            #expect(
                await world.outcome(verifying: try await phone.sign(sent, token: bearer, report: report), [.scan])
                    == nil)
        }
    }

    @Test func thumbprints() async throws {
        for entry in try entries("thumbprint", count: 2) {
            var phone = try world.server.newPhone()
            try await phone.register(spoiling: .member("public_key", of: .registration, to: entry["jwk"]))
            let held = try await world.verifier.installation(phone.installationID)
            #expect(held?.identity.thumbprint.description == (try entry.text("thumbprint")))
        }
    }

    @Test mutating func stepUpProofs() async throws {
        for entry in try entries("step_up_proof", count: 3) {
            let factor = try #require(StepUpFactor(rawValue: entry.text("factor")))
            try await world.phone.reenrol(StepUpUnlock(factor), token: bearer)
            let proof = try entry.text("proof")
            let request = try request(entry, proof: "access_proof").with("X-Step-Up-Proof", proof)
                .with("X-Step-Up-Signature", signature(over: proof, by: world.phone.stepUpKey))
            #expect(
                await world.outcome(verifying: request, [.stepUp(factor == .passcode ? .passcode : .biometric)]) == nil)
        }
    }

    @Test func pinRequests() async throws {
        for entry in try entries("app_pin_proof_request", count: 2) {
            try await world.phone.setPIN(entry.text("pin"), token: bearer)
            let call = AppRequest(world.phone.paths.provePIN, body: Array(try entry.text("asked_body").utf8))
            let proof = try await world.phone.send(world.phone.proved(call, token: bearer))["app_pin_proof"]?.string
            #expect(
                await world.outcome(
                    verifying: try request(entry, proof: "access_proof").with("X-App-PIN-Proof", proof), [.appPIN])
                    == nil)
        }
    }

    /// These proofs name a key whose private half is not published, so no signature can be made that the whole call
    /// would take. Their exact bytes go through every check but the signature; then the same bytes, with only the
    /// thumbprint changed to a test key's, go through the whole call.
    @Test func reenrolmentProofs() async throws {
        world.clock.advance(seconds: 200)
        for entry in try entries("step_up_reenrol_proof", count: 2) {
            let nonce = try #require(Bytes32(base64URL: entry.text("nonce")))
            let published = try DevicePublicKey(jwk: #require(entry["jwk"]?.object))
            try Reenrolment.checkClaims(
                of: SignedClaims(payload: entry.text("proof"), else: .reenrolmentMalformed),
                naming: published.thumbprint,
                installation: world.phone.installationID, nonce: nonce, now: world.clock.now)

            let key = try SimulatedKey()
            let text = try entry.text("proof_json").replacing(
                published.thumbprint.description, with: key.publicKey.thumbprint.description)
            let spoil = Spoil.bytes(of: .reenrolmentProof) { $0 = Array(text.utf8) }.and(
                .member("nonce", of: .requestProof, to: entry["nonce"]))
            let call = try world.phone.reenrolmentCall(
                key, unlock: StepUpUnlock(.passcode), token: bearer, spoiling: spoil)
            #expect(await world.outcome(sending: call) == nil)
        }
    }

    /// Each sample answers a challenge that is stored as the sample describes it, so no member of it is changed.
    @Test func samplesGetTheirJudgementThroughTheWholeScan() async throws {
        let files = try OutsideData.files(in: "necessary/samples").filter { $0.hasSuffix(".json") }
        #expect(files.count == 11)
        for file in files {
            let sample = try JSONValue(parsing: OutsideData.bytes(at: file))
            let report = try #require(sample["report"])
            let clock = ManualClock(Timestamp(unixSeconds: try #require(report["collected_at"]?.integer)))
            var world = try await World(#require(PhonePlatform(rawValue: report.text("platform"))), clock: clock)
            try await world.verifier.erase(world.phone.identity)
            world.phone.installationID = try #require(InstallationID(report.text("installation_id")))
            try await world.phone.start()

            let token = try #require(world.phone.installationToken)
            let issued = try await world.phone.send(world.phone.scanCall(token: token))
            var challenge = try #require(
                issued["challenge_id"]?.string.flatMap(ChallengeID.init).flatMap(world.store.scanChallenge))
            func probes(_ name: String) -> [ProbeName] {
                sample["plan"]?[name]?.array?.compactMap { $0.string.map(ProbeName.init) } ?? []
            }
            challenge.id = try #require(ChallengeID(report.text("challenge_id")))
            challenge.nonceSHA256 = try Bytes32(sha256Of: #require(Base64URL.decode(report.text("challenge_nonce"))))
            challenge.plan = ProbePlan(required: probes("required_probes"), optional: probes("optional_probes"))
            try world.store.insert(challenge)

            let call = try world.phone.reportCall(
                to: issued, token: token, spoiling: .json(of: .report) { $0 = report })
            let outcome = await world.outcome(sending: call)
            if try sample.text("expect") == "refused" {
                #expect(outcome == RefusalReason.reportBreaksContract.id, "\(file)")
            } else {
                #expect(outcome == nil, "\(file)")
                #expect(
                    try await world.verifier.scans(of: world.phone.identity).first?.judgement.rawValue
                        == sample.text("expect"), "\(file)")
            }
        }
    }
}

extension JSONValue {
    fileprivate func text(_ name: String) throws -> String { try #require(self[name]?.string) }
}
