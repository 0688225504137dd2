import NecessaryTesting

struct DemoCommand: Subcommand {
    let name: String = "demo"
    let summary: String = "Run the whole protocol between a simulated phone and a gate."
    let synopsis: String = ""
    let discussion: String = """
        A simulated phone registers, scans and makes a payout. Then several attacks are tried. Each line shows what
        the gate really did, and the exit status is 1 if any outcome is not the intended one.
        """
    let options: [CommandOption] = []

    private struct Payout: Decodable {
        let to: String
        let amount: Int64
    }

    /// What a payout needs.
    var requirements: Requirements = [.scan, .stepUp(.biometric), .appPIN]

    func run(_ arguments: Arguments, console: Console) async throws -> ExitCode {
        guard arguments.operands.isEmpty else { throw UsageError("it takes no arguments") }
        let server = try await TestGate(clock: ManualClock(SystemWallClock().now)) {
            $0.verifier.pin.hasher = ScryptPINHasher()
        }
        var transcript = Transcript(log: server.log, console: console)
        var phone = try server.newPhone()
        var token = ""
        let pin = "246810"
        let payout = AppRequest("/payouts", json: ["to": "payee-7", "amount": 2500])

        func signedPayout() async throws -> DeviceRequest {
            try await SimulatedApp(phone: phone, token: token).sign(payout, stepUp: true, pin: pin)
        }

        func pay(_ request: DeviceRequest) async throws -> String {
            let approved = try await server.gate.approve(request, as: Payout.self, requiring: requirements) {
                .payout($0.amount, to: $0.to)
            }
            return "\(approved.account) pays \(approved.value.amount) to \(approved.value.to)"
        }

        console.print("An honest phone")
        await transcript.step("registers") {
            try await phone.register()
            return "installation \(phone.installationID)"
        }
        await transcript.step("proves its key") {
            try await phone.proveKey()
            return "it has an installation session"
        }
        await transcript.step("scans") {
            try await phone.scan()
            let scan = try await server.gate.verifier.scans(of: phone.identity).first
            return scan.map { "\($0.plan.required.count) probes, \($0.judgement), \($0.decision)" }
                ?? "no report is stored"
        }
        await transcript.step("signs in") {
            token = try await server.signedInApp("account-1", on: phone).token
            return "the host binds its session to the installation"
        }
        await transcript.step("is attested") {
            try await server.attest(SimulatedApp(phone: phone, token: token))
            return "a stand-in for Google vouches for it"
        }
        await transcript.step("sets a PIN") {
            try await phone.setPIN(pin, token: token)
            return "stored as scrypt over a keyed digest"
        }
        var paid = phone.registrationCall()
        await transcript.step("pays: scan, step-up, PIN") {
            paid = try await signedPayout()
            return try await pay(paid)
        }

        console.print(lines: ["", "An attacker"])
        await transcript.step("replays the payout", refusedAs: .proofReplayed) { try await pay(paid) }
        await transcript.step("changes the amount", refusedAs: .proofBodyMismatch) {
            var request = try await signedPayout()
            request.body = JSONValue.object(["to": "payee-7", "amount": 990_000]).serialized()
            return try await pay(request)
        }

        func pay(measuring changes: [(probe: String, field: String, value: JSONValue)]) async throws -> String {
            var other = try await server.startedPhone()
            for (probe, field, value) in changes { other.measurements[probe]?[field] = value }
            return try await pay(server.signedInApp("account-1", on: other).sign(payout, stepUp: true, pin: pin))
        }
        await transcript.step("pays from their own phone", refusedAs: .riskNeedsTrustedPhone) {
            try await pay(measuring: [])
        }
        await transcript.step("pays from a hooked phone", refusedAs: .reportHeld) {
            try await pay(measuring: [
                ("instrumentation_threads", "frida_threads", ["gum-js-loop"]), ("code_integrity", "ext_diff_bytes", 16),
            ])
        }
        await transcript.step("pays from a repackaged app", refusedAs: .reportHeld) {
            let hash = try Bytes32(sha256Of: "another APK").hex
            let signer = try Bytes32(sha256Of: "another key").hex
            return try await pay(measuring: [
                ("app_identity", "apk_sha256", .string(hash)), ("app_identity", "cert_sha256", [.string(signer)]),
                ("app_identity", "current_signers", [.string(signer)]),
            ])
        }
        await transcript.step("uses the token elsewhere", refusedAs: .proofSignatureInvalid) {
            var other = try await server.startedPhone()
            other.installationID = phone.installationID
            return try await pay(other.proved(payout, token: token, stepUp: true))
        }
        return transcript.finish()
    }
}
