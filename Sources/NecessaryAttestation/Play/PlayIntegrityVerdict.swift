/// Google's word on a phone, given for your challenge to one of your apps.
///
/// **Look at ``trust``**: a phone that Google does not certify can get this far.
public struct PlayIntegrityVerdict: Sendable {
    private static let oldestSeconds: Int64 = 600
    /// How far Google's clock may be ahead of the server's.
    private static let aheadSeconds: Int64 = 300

    /// The labels that the phone meets, such as `MEETS_STRONG_INTEGRITY`.
    public let deviceLabels: [String]
    /// The other verdicts, which do not change the trust.
    public let signals: PlaySignals
    /// Why the trust is `degraded`. Empty exactly if it is `hardware`.
    public let reasons: [DegradedReason]

    let facts: TokenFacts

    /// The app that asked for the token.
    public var app: AndroidApp { facts.app }
    /// How far the token vouches for the phone.
    public var trust: TrustLevel { reasons.trust }

    /// Checks that a token is fresh, and for this challenge and one of these apps.
    ///
    /// - Parameters:
    ///   - token: From ``PlayResponseKeys/open(_:)`` or ``GoogleServices/open(_:package:)``.
    ///   - challenge: The bytes whose base64url the app gave as `nonce` or `requestHash`. Let them serve only once.
    ///   - apps: Your apps.
    ///   - policy: The least versions, and whether a tester's verdict is allowed.
    ///   - time: The current time.
    /// - Throws: A `Refusal` whose `details.reason` says why, or a `ConfigurationError` for a policy that cannot be
    ///   used.
    public init(
        verifying token: OpenedIntegrityToken, challenge: [UInt8], apps: [AndroidApp],
        policy: AndroidPolicy = AndroidPolicy(), at time: Timestamp
    ) throws {
        try policy.validate()
        let payload = JSONValue.object(token.payload)
        let request = try Request(in: payload)
        guard request.isBound(to: challenge) else { throw AttestationFault.nonceMismatch() }
        let named = apps.filter { $0.package.hasSameBytes(as: request.package) }
        guard !named.isEmpty else { throw AttestationFault.packageMismatch(request.package) }
        guard (-Self.aheadSeconds...Self.oldestSeconds).contains(time.seconds(since: request.time)) else {
            throw AttestationFault.tokenStale("it was asked for at \(request.time), and it is \(time)")
        }
        let testMark = payload["testingDetails"]?["isTestingResponse"]
        let isTestVerdict = testMark.map { $0 != false } ?? false
        guard policy.allowsTestVerdicts || !isTestVerdict else { throw AttestationFault.testVerdict() }

        // The request's package is only the caller's claim. `appIntegrity` has the one that Play found.
        let build = payload["appIntegrity"]
        let signers = build?["certificateSha256Digest"].texts ?? []
        let app = try named.app(
            ofPackages: [build?["packageName"]?.string].compactMap { $0 },
            signedBy: signers.compactMap(Base64.decode).compactMap { Bytes32($0) })

        let device = payload["deviceIntegrity"]
        let labels = device?["deviceRecognitionVerdict"].texts ?? []
        facts = TokenFacts(
            faults: Array(applying: [
                .deviceNotCertified: !labels.contains("MEETS_DEVICE_INTEGRITY")
                    && !labels.contains("MEETS_STRONG_INTEGRITY"),
                .appNotRecognized: build?["appRecognitionVerdict"] != "PLAY_RECOGNIZED",
            ]),
            build: BuildFacts(
                package: app.package, appVersion: build?["versionCode"]?.wholeNumber,
                systemVersion: device?["deviceAttributes"]?["sdkVersion"]?.wholeNumber.map(Self.systemVersion)),
            signer: app.signerSHA256, isTestVerdict: isTestVerdict)
        deviceLabels = labels
        signals = PlaySignals(in: payload, at: request.time)
        reasons = policy.reasons(for: facts)
    }

    /// Returns Android's major version for an API level. From Android 13, each level is one version.
    private static func systemVersion(ofAPILevel level: Int) -> Int {
        let firstLevelsOfAndroid6To12: [Int] = [23, 24, 26, 28, 29, 30, 31]
        return level >= 33 ? level - 20 : 5 + firstLevelsOfAndroid6To12.count { $0 <= level }
    }
}

/// A verdict's `requestDetails`.
private struct Request {
    let package: String
    let time: Timestamp
    private let nonce: String?
    private let hash: String?

    init(in payload: JSONValue) throws(Refusal) {
        let details = try payload.attestationMembers.object("requestDetails")
        package = try details.string("requestPackageName")
        let milliseconds = try details.read("timestampMillis", "a whole number", \.wholeNumber)
        time = Timestamp(unixSeconds: Int64(milliseconds / 1000))
        nonce = details.json["nonce"]?.string
        hash = details.json["requestHash"]?.string
    }

    /// Whether the request was made for `challenge`. Google pads a nonce, and gives a hash back as it was.
    func isBound(to challenge: [UInt8]) -> Bool {
        guard !challenge.isEmpty else { return false }
        guard let nonce else { return hash == Base64URL.encode(challenge) }
        return Base64.decode(nonce) == challenge
    }
}

extension PlaySignals {
    fileprivate init(in payload: JSONValue, at time: Timestamp) {
        self.init(at: time)
        let environment = payload["environmentDetails"]
        let apps = environment?["appAccessRiskVerdict"]?["appsDetected"].texts.filter(\.isEvaluated) ?? []
        otherApps = apps.isEmpty ? nil : apps.map(OtherApp.init)
        let protection = environment?["playProtectVerdict"]?.string
        playProtect = protection.flatMap { $0.isEvaluated ? .init(rawValue: $0) : nil }
        let activity = payload["deviceIntegrity"]?["recentDeviceActivity"]?["deviceActivityLevel"]?.string
        activityLevel = (1...4).first { activity == "LEVEL_\($0)" }
        let licence = payload["accountDetails"]?["appLicensingVerdict"]?.string
        isLicensed = licence.flatMap { ["LICENSED": true, "UNLICENSED": false][$0] }
    }
}

extension JSONValue? {
    /// The strings of a list. Google leaves an empty one out.
    fileprivate var texts: [String] { self?.array?.compactMap(\.string) ?? [] }
}

extension String {
    fileprivate var isEvaluated: Bool { self != "UNEVALUATED" && !hasSuffix("_UNSPECIFIED") }
}
