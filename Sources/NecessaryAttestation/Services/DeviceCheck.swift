extension RefusalReason {
    /// `DEVICECHECK-1`: the device token is empty or too long, or Apple rejects it.
    public static let deviceTokenInvalid: Self = Self(
        "DEVICECHECK-1", .attestationFailed, "Apple does not know the device token")
}

/// A client for the two bits that Apple keeps for a device, through reinstalls and resets.
///
/// All apps of one team share the bits. A token that Apple rejects is a `Refusal`, and any other failure of Apple's is
/// a `CouldNotCheck`.
///
/// ```swift
/// let apple = try AppleServices(teamID: "ABCDE12345", keyID: "KEY1234567", privateKeyPEM: p8, http: send)
/// let isFirstClaim = try await DeviceCheck(apple).claim(\.bit0, token: deviceToken)
/// ```
public struct DeviceCheck: Sendable {
    /// The two bits that Apple keeps for a device and your team.
    public struct Bits: Equatable, Sendable {
        /// The first bit, whose meaning is yours to choose.
        public var bit0: Bool
        /// The second bit, whose meaning is yours to choose.
        public var bit1: Bool

        /// Makes a pair of bits to write.
        public init(bit0: Bool, bit1: Bool) {
            self.bit0 = bit0
            self.bit1 = bit1
        }
    }

    /// The bits, and when they were last written.
    public struct State: Equatable, Sendable {
        /// The bits as Apple holds them.
        public let bits: Bits
        /// When either bit was last written, as `YYYY-MM` in UTC.
        public let lastUpdateMonth: String
    }

    private let services: AppleServices
    private let environment: AppleEnvironment

    /// Makes a client for the environment in which your app makes its device tokens.
    public init(_ services: AppleServices, environment: AppleEnvironment = .production) {
        self.services = services
        self.environment = environment
    }

    /// Checks that the token is from a genuine device and an app of your team, and throws a `Refusal` if it is not.
    public func validate(token: [UInt8]) async throws {
        _ = try await call("validate_device_token", token: token)
    }

    /// Reads a device's bits, or returns `nil` if they were never set.
    public func query(token: [UInt8]) async throws -> State? {
        let answer = try await call("query_two_bits", token: token)
        if let json = try? JSONObject(parsing: answer.body), let bit0 = json["bit0"]?.bool,
            let bit1 = json["bit1"]?.bool,
            let month = json["last_update_time"]?.string, Self.number(ofMonth: month) != nil
        {
            return State(bits: Bits(bit0: bit0, bit1: bit1), lastUpdateMonth: month)
        }
        // Only these two answers mean "never set". Taking any odd answer for that would give a promotion out again.
        guard
            ["bit state not found", "failed to find bit state"].contains(where: answer.text.containsIgnoringASCIICase)
        else {
            throw CouldNotCheck(.appleAnswerUnknown, "Apple answered a query with: \(answer.text)")
        }
        return nil
    }

    /// Writes both bits.
    public func update(token: [UInt8], to bits: Bits) async throws {
        _ = try await call(
            "update_two_bits", token: token, members: ["bit0": .bool(bits.bit0), "bit1": .bool(bits.bit1)])
    }

    /// Sets one bit, and returns true if the device had not claimed before, or not within `everyMonths` calendar
    /// months.
    ///
    /// Apple has no atomic step, so two claims from one device at the same moment can both succeed. A write of either
    /// bit starts the period again.
    public func claim(_ bit: WritableKeyPath<Bits, Bool>, token: [UInt8], everyMonths: Int? = nil) async throws -> Bool
    {
        let state = try await query(token: token)
        if let state, state.bits[keyPath: bit] {
            guard let everyMonths, let then = Self.number(ofMonth: state.lastUpdateMonth),
                let now = Self.number(ofMonth: String(services.clock.now.description.prefix(7))),
                now - then >= max(everyMonths, 1)
            else { return false }
        }
        // The other bit is left out, since another claim may have set it since the query.
        let name = Bits(bit0: true, bit1: false)[keyPath: bit] ? "bit0" : "bit1"
        _ = try await call("update_two_bits", token: token, members: [name: true])
        return true
    }

    private static func number(ofMonth text: String) -> Int? {
        let parts = text.split(separator: "-").map { UInt16($0) }
        guard parts.count == 2, let year = parts[0], let month = parts[1] else { return nil }
        return Int(year) * 12 + Int(month)
    }

    private func call(_ name: String, token: [UInt8], members: JSONObject = [:]) async throws -> DeviceAnswer {
        guard (1...AttestationLimits.bytes).contains(token.count) else {
            throw Refusal(.deviceTokenInvalid, "it is \(token.count) bytes")
        }
        var body = members
        body["device_token"] = .string(Base64.encode(token))
        body["transaction_id"] = .string(try ChallengeID(random: SecureRandomSource()).description)
        body["timestamp"] = .integer(services.clock.now.unixSeconds &* 1000)
        let host = environment == .production ? "api" : "api.development"
        let answer = try await services.post(
            "https://\(host).devicecheck.apple.com/v1/\(name)", scheme: "Bearer ", type: "application/json",
            body: body.serialized())
        if answer.status == 400, answer.text.containsIgnoringASCIICase("device token") {
            throw Refusal(.deviceTokenInvalid)
        }
        try answer.requireSuccess()
        return answer
    }
}
