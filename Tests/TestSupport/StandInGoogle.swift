import Foundation
import NecessaryTesting

/// Google's sign-in and its Play Integrity API, as their schema and guides describe them.
public final class StandInGoogle: Sendable {
    public struct NoAnswer: Error {}

    public struct State: Sendable {
        public var requests: [ServiceRequest] = []
        public var accessTokens: Set<String> = []
        /// Given in place of its own answers, by host. `nil` is no answer at all.
        public var faults: [String: DeviceAnswer?] = [:]
        public var expiresIn: JSONValue = 3599
        var verdicts: [String: JSONValue] = [:]
    }

    public static let signInHost = "oauth2.googleapis.com"
    public static let apiHost = "playintegrity.googleapis.com"
    public static let privateKey = (try? openssl(["genpkey", "-quiet", "-algorithm", "RSA"])) ?? ""
    private static let email = "wallet@example.iam.gserviceaccount.com"

    public static var keyFile: JSONValue {
        [
            "type": "service_account", "client_email": .string(email), "private_key_id": "key1",
            "private_key": .string(privateKey), "token_uri": "https://example.org/elsewhere",
        ]
    }

    package let state = Locked(State())
    private let clock: ManualClock

    public init(clock: ManualClock) {
        self.clock = clock
    }

    public func services() throws -> GoogleServices {
        try GoogleServices(serviceAccountKey: Self.keyFile.serialized(), clock: clock, http: send)
    }

    public func calls(to host: String) -> Int {
        state.withLock { $0.requests.count { $0.url.hasPrefix("https://\(host)/") } }
    }

    public func fail(_ host: String, with answer: DeviceAnswer?) {
        state.withLock { $0.faults[host] = .some(answer) }
    }

    /// What an app sends with a standard token, which only this stand-in can open.
    public func attestation(
        challenge: String, suffix: String, app: AndroidApp, change: (inout JSONValue) -> Void = { _ in }
    ) throws -> JSONObject {
        let hash = try Bytes32(sha256Of: "\(challenge).\(suffix)")
        var verdict = TestPlayIntegrity.verdict(nonce: [], app: app, at: clock.now)
        verdict["requestDetails"]?["nonce"] = nil
        verdict["requestDetails"]?["requestHash"] = .string(hash.base64URL)
        change(&verdict)
        let token = try SecureRandomSource().bytes32().base64URL
        state.withLock { $0.verdicts[token] = verdict }
        return ["platform": "android", "challenge": .string(challenge), "integrityToken": .string(token)]
    }

    public static func error(_ code: Int, _ status: String, reason: String? = nil) -> DeviceAnswer {
        var error: JSONValue = ["code": .integer(Int64(code)), "message": "No.", "status": .string(status)]
        error["details"] = reason.map {
            [["@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": .string($0)]]
        }
        return DeviceAnswer(status: code, json: ["error": error])
    }

    @Sendable public func send(_ request: ServiceRequest) throws -> DeviceAnswer {
        let host = URL(string: request.url)?.host() ?? ""
        state.withLock { $0.requests.append(request) }
        if let fault = state.withLock({ $0.faults[host] }) {
            guard let fault else { throw NoAnswer() }
            return fault
        }
        guard request.method == "POST" else { return Self.error(404, "NOT_FOUND") }
        return try request.url == "https://\(Self.signInHost)/token" ? signIn(request) : decode(request)
    }

    private func signIn(_ request: ServiceRequest) throws -> DeviceAnswer {
        let form = URLComponents(string: "?" + String(decoding: request.body, as: UTF8.self))?.queryItems ?? []
        guard request.header("Content-Type") == "application/x-www-form-urlencoded",
            form.map(\.name) == ["grant_type", "assertion"],
            form[0].value == "urn:ietf:params:oauth:grant-type:jwt-bearer", try holds(form[1].value ?? "")
        else { return DeviceAnswer(status: 400, json: ["error": "invalid_grant"]) }
        let token = "ya29." + (try SecureRandomSource().bytes32().base64URL)
        return state.withLock { state in
            state.accessTokens.insert(token)
            return DeviceAnswer(json: ["access_token": .string(token), "expires_in": state.expiresIn])
        }
    }

    private func holds(_ assertion: String) throws -> Bool {
        let texts = assertion.split(separator: ".").map(String.init)
        let parts = texts.compactMap(Base64URL.decode)
        let now = clock.now.unixSeconds
        let claims: JSONValue = [
            "iss": .string(Self.email), "scope": "https://www.googleapis.com/auth/playintegrity",
            "aud": "https://oauth2.googleapis.com/token", "iat": .integer(now), "exp": .integer(now + 3600),
        ]
        guard parts.count == 3, try JSONValue(parsing: parts[0]) == ["alg": "RS256", "typ": "JWT", "kid": "key1"],
            try JSONValue(parsing: parts[1]) == claims
        else { return false }
        let files = [
            "key": Array(Self.privateKey.utf8), "signature": parts[2], "text": Array("\(texts[0]).\(texts[1])".utf8),
        ]
        return try Self.openssl(["dgst", "-sha256", "-prverify", "key", "-signature", "signature", "text"], on: files)
            == "Verified OK\n"
    }

    private func decode(_ request: ServiceRequest) throws -> DeviceAnswer {
        let held = state.withLock { $0 }
        guard held.accessTokens.contains(where: { request.header("Authorization") == "Bearer \($0)" }) else {
            return Self.error(401, "UNAUTHENTICATED")
        }
        let body = try JSONObject(parsing: request.body)
        guard request.header("Content-Type") == "application/json", body.members.count == 1,
            let verdict = held.verdicts[body["integrityToken"]?.string ?? ""],
            let package = verdict["requestDetails"]?["requestPackageName"]?.string,
            request.url == "https://\(Self.apiHost)/v1/\(package):decodeIntegrityToken"
        else { return Self.error(400, "INVALID_ARGUMENT") }
        return DeviceAnswer(json: ["tokenPayloadExternal": verdict])
    }

    /// OpenSSL's own command makes the key and checks its signatures, so that the library does not vouch for itself.
    private static func openssl(_ arguments: [String], on files: [String: [UInt8]] = [:]) throws -> String {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent("necessary-\(UUID())")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(at: folder) }
        for (name, bytes) in files { try Data(bytes).write(to: folder.appendingPathComponent(name)) }
        let process = Process()
        let output = Pipe()
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = ["-C", folder.path, "openssl"] + arguments
        process.standardOutput = output
        try process.run()
        return String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    }
}

extension ServiceRequest {
    public func header(_ name: String) -> String? { headers.first { $0.name == name }?.value }
}
