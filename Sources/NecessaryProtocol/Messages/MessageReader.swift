/// Reads the members of one JSON object, and refuses one that is missing or malformed by its name, never its value.
struct MessageReader {
    let json: JSONObject
    private let reason: RefusalReason
    /// The names of the objects around this one, each followed by a dot.
    private let place: String

    init(_ json: JSONObject, else reason: RefusalReason = .memberMalformed, place: String = "") {
        self.json = json
        self.reason = reason
        self.place = place
    }

    /// Whether the member is there and not `null`.
    func has(_ name: String) -> Bool {
        json[name].map { $0 != .null } ?? false
    }

    func read<Value>(_ name: String, _ form: String, _ convert: (JSONValue) -> Value?) throws(Refusal) -> Value {
        guard let value = json[name].flatMap(convert) else {
            let problem = json[name] == nil ? "is missing" : "is not \(form)"
            throw Refusal(reason, "\(place)\(name) \(problem)", field: place + name)
        }
        return value
    }

    func readIfPresent<Value>(
        _ name: String, _ form: String, _ convert: (JSONValue) -> Value?
    ) throws(Refusal) -> Value? {
        guard has(name) else { return nil }
        return try read(name, form, convert)
    }

    func string(_ name: String) throws(Refusal) -> String { try read(name, "a string") { $0.string } }
    func integer(_ name: String) throws(Refusal) -> Int64 { try read(name, "an integer") { $0.integer } }
    func time(_ name: String) throws(Refusal) -> Timestamp { Timestamp(unixSeconds: try integer(name)) }

    func id<Kind>(_ name: String) throws(Refusal) -> UniqueID<Kind> {
        try read(name, "a UUID") { $0.string.flatMap(UniqueID.init) }
    }

    func digest(_ name: String) throws(Refusal) -> Bytes32 {
        try read(name, "a SHA-256 in lower-case hex") { $0.string.flatMap(Bytes32.init(hex:)) }
    }

    func nonce(_ name: String) throws(Refusal) -> Bytes32 {
        try read(name, "32 bytes in base64url") { $0.string.flatMap(Bytes32.init(base64URL:)) }
    }

    func oneOf<Value: CaseIterable & RawRepresentable<String>>(_ name: String) throws(Refusal) -> Value {
        try read(name, "a known value") { value in Value.allCases.first { value == .string($0.rawValue) } }
    }

    func object(_ name: String) throws(Refusal) -> MessageReader {
        MessageReader(try read(name, "an object") { $0.object }, else: reason, place: "\(place)\(name).")
    }

    func objectIfPresent(_ name: String) throws(Refusal) -> MessageReader? {
        guard has(name) else { return nil }
        return try object(name)
    }

    func key(_ name: String) throws -> DevicePublicKey {
        do {
            return try DevicePublicKey(jwk: object(name).json)
        } catch let fault as DevicePublicKey.Fault {
            let reason: RefusalReason =
                switch fault.kind {
                case .notP256: .keyNotP256
                case .coordinateForm: .keyCoordinateMalformed
                case .offCurve: .keyOffCurve
                }
            throw Refusal(reason, "\(name): \(fault)", field: name)
        }
    }
}

extension Refusal {
    /// The phone learns the field only for a request that could not be read, never for a proof.
    init(_ reason: RefusalReason, _ detail: String?, field: String) {
        self.init(reason, detail, detailsForPhone: reason.code == .badRequest ? ["field": .string(field)] : [:])
    }
}
