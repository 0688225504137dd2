// This file reads the library's values from the forms that Vectors/README.md gives them.

extension Keyring {
    init(vector json: JSONValue) throws {
        let keys = try json.get("keys", \.object).members.map { name, key in
            guard let id = ServerKeyID(name), let key = key.string.flatMap(Bytes32.init(hex:)) else {
                throw VectorError("a key is malformed")
            }
            return (id, key)
        }
        try self.init(
            current: json.text("current", as: ServerKeyID.init), keys: keys,
            hint: json.text("hint", as: Bytes32.init(hex:)))
    }
}

extension VerifierSettings {
    init(vector json: JSONValue) throws {
        self.init()
        pathPrefix = try json.optional("path_prefix", \.string) ?? ""
        for platform in PhonePlatform.allCases {
            lowestCollectorVersions[platform] = try json["lowest_collectors"]?.optional(platform.rawValue, \.int)
        }
        pin.digits = try json["pin"]?.optional("digits", \.int) ?? pin.digits
        pin.triesBeforeLock = try json["pin"]?.optional("tries", \.int) ?? pin.triesBeforeLock
        pin.concurrentChecks = try json["pin"]?.optional("concurrent_checks", \.int) ?? pin.concurrentChecks
        rateLimits = RateLimits(.off)
        for (name, limit) in try json.optional("limits", \.object)?.members ?? [] {
            let setting = try RateLimit(vector: limit)
            guard rateLimits.set(name, to: setting) else { throw VectorError("there is no limit called \(name)") }
        }
    }
}

extension RateLimit {
    init(vector json: JSONValue) throws {
        try self.init(json.get("count", \.int), perSeconds: json.get("window_seconds", \.int))
    }
}

extension InstallationRecord {
    init(vector json: JSONValue) throws {
        func key(in json: JSONValue) throws -> DevicePublicKey { try DevicePublicKey(jwk: json.get("key", \.object)) }
        let time = Timestamp(unixSeconds: 0)
        let stepUp = try json.optional("step_up") { stepUp in
            let unlock = try StepUpUnlock(
                stepUp.text("factor", as: StepUpFactor.init), windowSeconds: stepUp.get("window_seconds", \.int))
            return StepUpKeyRecord(key: try key(in: stepUp).coordinates, unlock: unlock, enrolledAt: time)
        }
        let key = try key(in: json)
        try self.init(
            identity: InstallationIdentity(id: json.text("id", as: InstallationID.init), thumbprint: key.thumbprint),
            platform: json.text("platform", as: PhonePlatform.init), key: key.coordinates, keyedHint: nil,
            keySecurity: nil,
            stepUpKey: stepUp, registeredAt: time, lastProvedAt: json.get("proved", \.bool) ? time : nil)
    }
}

extension InstallationIdentity {
    init(vector json: JSONValue) throws {
        try self.init(
            id: json.text("installation_id", as: InstallationID.init),
            thumbprint: json.text("thumbprint", as: KeyThumbprint.init))
    }
}

extension AccountSession {
    init(vector json: JSONValue) throws {
        try self.init(
            account: AccountID(json.text("account")), id: AccountSessionID(json.text("id")),
            installation: json["installation_id"] == nil ? nil : InstallationIdentity(vector: json))
    }
}

extension DeviceRequest {
    init(vector json: JSONValue) throws {
        let headers = try json.get("headers", \.array).map { pair in
            guard let texts = pair.array?.compactMap(\.string), texts.count == 2 else {
                throw VectorError("a header is no pair")
            }
            return (texts[0], texts[1])
        }
        let body =
            try json["body"] == nil ? json.text("body_base64url", as: Base64URL.decode) : Array(json.text("body").utf8)
        try self.init(
            method: json.text("method"), target: json.text("target"), headers: headers, body: body,
            clientAddress: json.text("address"))
    }
}

extension Requirement {
    init(vector json: JSONValue) throws {
        guard let requirement = Self.read(from: json) else { throw VectorError("\(json.shown) is no requirement") }
        self = requirement
    }
}

extension UniqueID {
    /// The bytes from which `init(random:)` makes this ID. It shifts the second half to make room for the variant.
    var draw: Bytes32? {
        let low = UInt64(bigEndianBytes: bytes[8...]) << 2
        return Bytes32(Array(bytes[..<8]) + low.bigEndianBytes + bytes)
    }
}
