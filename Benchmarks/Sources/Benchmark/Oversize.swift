import Foundation
import NecessaryHandoff
import NecessaryRisk
import NecessaryTesting

/// An input that has a limit, and the words by which its refusal is known.
private struct Limited {
    let name: String
    let limit: Int
    let refusal: String
    /// Makes an input of so many bytes, and returns what sends it and gives the answer.
    let prepare: (Int) async throws -> () async throws -> String

    /// A byte over the limit and 16 MiB, whichever takes longer.
    func slowestRefusal(rounds: Int) async throws -> Double {
        var medians: [Double] = []
        for size in [limit + 1, 16 << 20] {
            let send = try await prepare(size)
            var times: [Double] = []
            for _ in 0..<rounds {
                var answer = ""
                times.append(
                    await Meter.time(CLOCK_PROCESS_CPUTIME_ID) {
                        do { answer = try await send() } catch { answer = "\(error)" }
                    })
                try require(answer.contains(refusal), "\(name) of \(size) bytes: \(answer)")
            }
            medians.append(times.median)
        }
        return medians.max() ?? 0
    }
}

func measureOversize(_ scale: Scale) async throws {
    let fleet = try await Fleet(1)
    for input in try headers(in: fleet) + bodies(in: fleet) + attestations(in: fleet) + appInputs() {
        show("Too long: \(input.name)", "%8.0f µs", try await input.slowestRefusal(rounds: scale.rounds))
    }
}

private func filler(_ count: Int) -> [UInt8] { Array(repeating: UInt8(ascii: "A"), count: count) }

private func text(_ count: Int) -> String { String(repeating: "A", count: count) }

private func headers(in fleet: Fleet) -> [Limited] {
    func header(_ name: String, _ header: String, prefix: String = "", limit: Int, _ reason: RefusalReason) -> Limited {
        Limited(name: name, limit: limit, refusal: reason.id) { size in
            var request = try fleet.payouts(1)[0]
            request.setHeader(header, to: prefix + text(size))
            return { try await "\(fleet.verifier.proveCaller(request, under: .anySession))" }
        }
    }
    return [
        header("a proof", "X-Access-Proof", limit: 16_384, .proofMalformed),
        header("a signature", "X-Access-Signature", limit: 96, .proofSignatureInvalid),
        header("an Authorization header", "Authorization", prefix: "Bearer ", limit: 16_384, .bearerTokenMissing),
    ]
}

private func bodies(in fleet: Fleet) throws -> [Limited] {
    struct Nobody: HandoffAccounts {
        func state(of account: AccountID) -> HandoffAccountState { .disabled }
    }
    let verifier = fleet.verifier
    let store = InMemoryStore()
    let keys = try Keyring.generate()
    let admission = try AppAdmission(keys: keys, store: store, revocations: RevocationSource { .init(serials: []) })
    let audit = try LockoutAudit(keys: keys, store: store, verifier: verifier)
    var site = HandoffSite()
    site.isEnabled = true
    site.origin = origin
    site.platforms = [.ios]
    site.appleApps = [app]
    site.servesRealAccounts = true
    site.hasTrustedCertificate = true
    site.hasSecureCookies = true
    let handoff = try AppHandoff(keys: keys, store: store, accounts: Nobody(), site: site)

    func body(_ name: String, to path: String, limit: Int, answer: @escaping (DeviceRequest) async -> DeviceAnswer?)
        -> Limited
    {
        Limited(name: name, limit: limit, refusal: "413") { size in
            let member = fleet.next(1)[0]
            let request = try member.phone.proved(AppRequest(path, body: filler(size)), token: member.token)
            return { await "\(answer(request)?.status ?? 404)" }
        }
    }
    return [
        body("a registration", to: "/v1/installations/register", limit: 16_384) { await verifier.answer($0) },
        body("a report", to: "/v1/integrity/report", limit: DeviceVerifier.longestCallBody) {
            await verifier.answer($0)
        },
        body("an attestation call", to: AppAdmission.installationPath, limit: 131_072) {
            await admission.answer($0, for: "app", provedBy: verifier)
        },
        body("a lockout event", to: LockoutEvent.path, limit: 2048) { await audit.answer($0) },
        body("an exchange", to: HandoffNames().exchangePath, limit: 4096) {
            await handoff.answer($0, provedBy: verifier)
        },
    ]
}

private func attestations(in fleet: Fleet) -> [Limited] {
    let key = fleet.next(1)[0].phone.key.publicKey.coordinates
    let now = fleet.server.clock.now
    func object(_ name: String, verify: @escaping ([UInt8]) throws -> Any) -> Limited {
        Limited(name: name, limit: 65_536, refusal: "the limit is 65536") { size in
            let bytes = filler(size)
            return { try "\(verify(bytes))" }
        }
    }
    return [
        object("an App Attest object") {
            try AppAttestation(verifying: $0, keyID: key.x, clientDataHash: [], apps: [app], at: now)
        },
        object("an assertion") {
            try AppAssertion(verifying: $0, clientDataHash: [], key: key, app: app, previousCounter: 0)
        },
        object("a receipt") { try AppAttestReceipt(verifying: $0, app: app, key: key, at: now) },
        object("an Android chain") {
            try AndroidAttestation(verifying: [$0], challenges: [], apps: [], revoked: .init(serials: []), at: now)
        },
    ]
}

private func appInputs() throws -> [Limited] {
    guard let version = ClientVersion("1.0.0") else { throw BenchmarkError(description: "1.0.0 is no version") }
    var client = try SignInClient(origin: origin, platform: .ios, appVersion: version)
    let offer: JSONValue = [
        "enabled": true, "clients": ["ios"], "codeChallengeMethods": ["S256"], "authorizationPath": "/a",
        "exchangePath": "/b",
    ]
    let configuration: JSONValue = [
        "contractVersion": 2, "origin": .string(origin), "authentication": ["nativeSignIn": offer],
    ]
    _ = try client.begin(configuration: configuration.serialized())
    return [
        Limited(name: "a configuration", limit: 65_536, refusal: SignInFailure.configurationUnreadable.id) { size in
            var client = client
            let bytes = filler(size)
            return { try client.begin(configuration: bytes) }
        },
        Limited(name: "a callback", limit: 4096, refusal: SignInFailure.callbackMalformed.id) { size in
            let url = text(size)
            return {
                var pending = client
                return try "\(pending.complete(callback: url))"
            }
        },
    ]
}

private let origin: String = "https://example.com"
private let app: AppleApp = AppleApp(teamID: "ABCDE12345", bundleID: "com.example.wallet")
