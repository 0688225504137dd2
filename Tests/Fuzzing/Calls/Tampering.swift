import NecessaryTesting

/// Which request of which phone is changed, and where.
package struct Tampering: Hashable, Sendable {
    /// The eight calls, and a host's own request that needs every proof.
    enum Request: CaseIterable {
        case register, keyChallenge, keyProof, scanChallenge, report, setPIN, provePIN, reenrol, payout
    }

    let request: Request
    /// What the phone changes before it hashes and signs. If `nil`, the whole request is changed on its way.
    var part: Spoil.Part?
    var platform: PhonePlatform = .android

    package static let all: [Self] =
        [
            Self(request: .register, part: .registration), Self(request: .keyChallenge, part: .keyChallengeRequest),
            Self(request: .keyProof, part: .keyAnswer), Self(request: .scanChallenge, part: .scanRequest),
            Self(request: .scanChallenge, part: .requestProof), Self(request: .report, part: .reportEnvelope),
            Self(request: .report, part: .report), Self(request: .report, part: .report, platform: .ios),
            Self(request: .setPIN, part: .newPIN), Self(request: .provePIN, part: .pinEntry),
            Self(request: .reenrol, part: .reenrolment), Self(request: .reenrol, part: .reenrolmentProof),
            Self(request: .payout, part: .stepUpProof),
        ] + Request.allCases.map { Self(request: $0) }

    /// What holds of a message that was accepted.
    func checkAccepted(_ sent: [UInt8], inPlaceOf honest: [UInt8]) throws {
        if let part { return try checkAccepted(part, sent, honest) }
        let sent = DeviceRequest(text: sent, clientAddress: nil)
        let honest = DeviceRequest(text: honest, clientAddress: nil)
        guard !sent.isOpenCall else { return }
        guard request != .keyProof else { return try checkAccepted(.keyAnswer, sent.body, honest.body) }

        try require(sent.method == honest.method && sent.body == honest.body, "the method and the body are as signed")
        try require([honest.target, honest.target + "?"].contains(sent.target), "the target is as signed")
        try require(sent.bearerToken() == honest.bearerToken(), "the token is as signed")
        for (name, value) in honest.headers where name.hasPrefix("X-") {
            let values = sent.values(ofHeader: name).map { name == "X-Integrity-Report" ? $0.lowercased() : $0 }
            try require(values == [value], "\(name) comes once, and unchanged")
        }
    }

    private func checkAccepted(_ part: Spoil.Part, _ sent: [UInt8], _ honest: [UInt8]) throws {
        let sent = try JSONObject(parsing: sent.isEmpty ? Array("{}".utf8) : sent)
        let honest = try JSONObject(parsing: honest)
        for name in part.fixedMembers {
            let value = name.hasSuffix("_id") ? sent[name]?.string.map { .string($0.lowercased()) } : sent[name]
            try require(value != nil && value == honest[name], "\(name) is unchanged")
        }
        if let (name, skew) = part.time, let now = honest[name]?.integer {
            try require(sent[name]?.integer.map((now - skew...now + skew).contains) == true, "\(name) is near")
        }
    }
}

extension DeviceRequest {
    /// Anyone may make these two calls, as often as the limits allow.
    var isOpenCall: Bool {
        [Call.register, .keyChallenge].contains { CallPaths().path(of: $0) == pathAndQuery(under: "")?.path }
    }
}

extension Spoil.Part {
    /// The members for which only one value can be right.
    fileprivate var fixedMembers: [String] {
        let proof = ["version", "installation_id", "method", "path", "query", "body_sha256", "access_token_sha256"]
        return switch self {
        case .registration, .scanRequest: []
        case .keyChallengeRequest: ["installation_id"]
        case .keyAnswer: ["installation_id", "challenge_id", "payload", "signature"]
        case .reportEnvelope: ["report_payload", "report_signature"]
        case .newPIN: ["password"]
        case .pinEntry: ["pin"]
        case .reenrolment: ["password", "stepup_key_proof", "stepup_key_signature"]
        case .requestProof: proof
        case .stepUpProof: proof + ["purpose", "factor", "nonce"]
        case .report: ["version", "installation_id", "challenge_id", "challenge_nonce", "platform"]
        case .reenrolmentProof: ["version", "purpose", "installation_id", "stepup_key_thumbprint", "nonce"]
        }
    }

    fileprivate var time: (member: String, skew: Int64)? {
        switch self {
        case .requestProof, .stepUpProof, .reenrolmentProof: ("timestamp", 120)
        case .report: ("collected_at", 90)
        default: nil
        }
    }
}
