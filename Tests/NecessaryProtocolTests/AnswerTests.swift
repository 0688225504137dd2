import Foundation
import NecessaryTesting
import TestSupport
import Testing

struct AnswerTests {
    @Test func otherRequestsAreLeftToTheHost() async throws {
        let world = try await World()
        var request = world.phone.registrationCall()
        for target in ["/v1/installations/register/", "/v1/installations/Register", "/payouts", ""] {
            request.target = target
            #expect(await world.verifier.answer(request) == nil)
        }
        request = world.phone.registrationCall()
        request.method = "GET"
        #expect(await world.verifier.answer(request) == nil)
    }

    @Test func aHostAddsMembersAndReplacesNone() async throws {
        let world = try await World()
        let challenge = try await world.phone.send(world.phone.scanCall(token: world.token))
        let answer = await world.verifier.answer(try world.phone.reportCall(to: challenge, token: world.token)) {
            call in
            [
                "integrity": ["next": "block", "hello": .string(call.account?.text ?? "")],
                "scanned": .bool(call.scan != nil),
            ]
        }
        let json = try JSONValue(parsing: #require(answer).body)
        #expect(
            json["integrity"]?["next"] == "allow" && json["integrity"]?["hello"] == "alice" && json["scanned"] == true)
        #expect(
            answer?.headers.map { "\($0.name): \($0.value)" } == [
                "Content-Type: application/json", "Cache-Control: no-store",
            ])
    }

    @Test func aCallWhoseBodyWasNotKeptIsTheHostsFault() async throws {
        let world = try await World()
        let call = try world.phone.scanCall(token: world.token, approving: payout)
        let hashed = DeviceRequest(
            method: "POST", target: call.target, headers: call.headers.map { ($0.name, $0.value) },
            streamedBodySHA256: try Bytes32(sha256Of: call.body), clientAddress: nil)
        #expect(await world.outcome(sending: hashed) == "misuse")
    }

    @Test func aRefusalHasTwoFacesJoinedByItsReference() async throws {
        let world = try await World()
        let refusal = try await world.refusal(
            verifying: world.signed(spoiling: .member("method", of: .requestProof, to: "PUT")))
        let details: JSONValue = ["next": "retry", "reference": .string(refusal.reference)]
        #expect(refusal.answer.status == 401)
        #expect(
            try JSONValue(parsing: refusal.answer.body) == [
                "error": ["code": "proof_not_accepted", "message": "The proof was not accepted.", "details": details]
            ])
        #expect(
            world.server.log.events.last?.description
                == "request_proof refused 401 proof_not_accepted: REQUEST-6 the proof is for another method "
                + "(signed \"PUT\", received \"POST\") [\(refusal.reference)] "
                + "installation=\(world.phone.installationID) account=alice address=192.0.2.1")
    }

    @Test func aBadRequestNamesItsField() async throws {
        var phone = try await World().phone
        let error = await #expect(throws: ErrorAnswer.self) {
            try await phone.register(spoiling: .member("stepup_key_auth.factor", of: .registration, to: nil))
        }
        #expect(error?.description == "400 bad_request" && error?.details["field"] == "stepup_key_auth.factor")
    }

    @Test func theCodesThatTheSDKsActOn() {
        let table: [(RefusalReason, String)] = [
            (.keyChallengeExpired, "401 challenge_expired"), (.keyChallengeUsed, "401 challenge_used"),
            (.scanChallengeExpired, "401 integrity_challenge_expired"),
            (.scanChallengeUsed, "401 integrity_challenge_replay"),
            (.installationSessionExpired, "401 expired_token"), (.installationUnknown, "404 installation_not_found"),
            (.installationSwitchedOff, "403 installation_inactive"), (.phoneSwitchedOff, "403 device_inactive"),
            (.keyAnswerSignatureInvalid, "401 invalid_installation_signature"),
            (.proofSignatureInvalid, "401 invalid_installation_signature"),
            (.reportSignatureInvalid, "401 invalid_installation_signature"),
            (.reportStale, "400 integrity_report_stale"),
            (.probesMissing, "400 integrity_probe_missing"), (.operationMalformed, "400 invalid_operation"),
            (.operationWithoutAccount, "400 invalid_operation"), (.pinNotSet, "403 app_pin_not_set"),
            (.pinWrong, "403 app_pin_invalid"),
            (.pinReplacedDuringCheck, "403 app_pin_invalid"), (.pinLocked, "403 app_pin_locked"),
            (.pinWrongAndLocked, "403 app_pin_locked"),
        ]
        for (reason, wire) in table { #expect(reason.code.description == wire) }
    }

    @Test func everyCheckIsOneEvent() async throws {
        var world = try await World()
        try await world.phone.setPIN(rightPIN, token: world.token)
        try await world.phone.reenrol(token: world.token)
        _ = try await world.verifier.verify(world.signed(report: world.report(), pin: rightPIN), requiring: [.scan])
        let proved: [CheckName] = [.setPIN, .reenrolment, .scanChallenge, .report, .provePIN, .requirements]
        #expect(
            world.server.log.events.map(\.check) == [.registration, .keyChallenge, .keyProof]
                + proved.flatMap { [.requestProof, $0] })
        #expect(
            world.server.log.events.allSatisfy {
                $0.installation == world.phone.installationID && $0.outcome.error == nil
            })
    }

    @Test func nothingThatCanBePrintedHoldsASecret() async throws {
        var world = try await World(scans: .judgementOnly(probes: ProbeSelection(personal: ProbeName.personal)))
        let setPIN = try world.phone.setPINCall(rightPIN, token: world.token)
        try await world.phone.send(setPIN)
        _ = await world.outcome(entering: wrongPIN)
        try await world.phone.proveKey()
        let request = try await world.signed(report: world.report(), stepUp: true, pin: rightPIN)
        let approved = try await world.verifier.verify(request, requiring: [.scan, .stepUp(.anyFactor), .appPIN])
        world.spy.hook(before: { _ in throw Outage() })
        _ = await world.outcome(verifying: request)

        let values: [Any] = [
            setPIN, request, approved, world.server.log.events, try NewPIN(json: JSONObject(parsing: setPIN.body)),
            world.store.pin(of: "alice") as Any, world.verifier.settings.pin,
        ]
        var shown = ""
        for value in values {
            shown += "\(value) \(String(reflecting: value))"
            dump(value, to: &shown)
        }
        let secrets = [
            rightPIN, wrongPIN, TestAccounts.password, world.token, try #require(world.phone.installationToken),
            "hunter2",
            request[header: "X-App-PIN-Proof"], try Bytes32(sha256Of: setPIN.body).hex, "$scrypt", "payee-7", "fast=1",
            "latitude",
        ]
        #expect(shown.contains("Outage") && shown.contains("alice"))
        // A PIN stands alone; its digits may also turn up inside a random number.
        let words = Set(shown.split { !$0.isLetter && !$0.isNumber }.map(String.init))
        for secret in secrets {
            #expect(
                !(secret.count == 6 && Int(secret) != nil ? words.contains(secret) : shown.contains(secret)),
                "\(secret)")
        }
    }
}
