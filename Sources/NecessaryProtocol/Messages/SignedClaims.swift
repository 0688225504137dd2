/// JSON that a phone signed. The claims are read from the very bytes that the signature is checked over.
struct SignedClaims {
    let json: JSONView
    let sha256: Bytes32
    /// What a claim that is missing or malformed is refused with.
    private let malformed: RefusalReason

    init(payload: String, limit: Int = SizeLimits.header, else reason: RefusalReason) throws {
        guard payload.utf8.count <= limit else {
            throw Refusal(reason, "it is \(payload.utf8.count) characters long; the limit is \(limit)")
        }
        guard let bytes = Base64URL.decode(payload) else { throw Refusal(reason, "it is not unpadded base64url") }
        do throws(JSONError) {
            json = try JSONView(parsingObject: bytes)
        } catch {
            throw Refusal(reason, error.description)
        }
        malformed = reason
        sha256 = try Bytes32(sha256Of: bytes)
    }

    func requireVersion(_ expected: Int64, else reason: RefusalReason) throws(Refusal) {
        let version = try integer("version")
        guard version == expected else { throw Refusal(reason, "it is \(version), not \(expected)") }
    }

    func requirePurpose(_ expected: String, else reason: RefusalReason) throws(Refusal) {
        guard try text("purpose").isString(expected) else {
            throw Refusal(reason, "it is \(try string("purpose").quoted), not \(expected.quoted)")
        }
    }

    func requireInstallation(_ expected: InstallationID, else reason: RefusalReason) throws(Refusal) {
        let named: InstallationID = try id("installation_id")
        guard named == expected else { throw Refusal(reason, "it names \(named), and the session \(expected)") }
    }
}

// Each of these reads one claim, and refuses one that is missing or malformed.
extension SignedClaims {
    /// A string that is only to be compared.
    func text(_ name: String) throws(Refusal) -> JSONView { try read(name, .string) { $0.kind == .string ? $0 : nil } }

    func string(_ name: String) throws(Refusal) -> String { try read(name, .string) { $0.string } }

    func integer(_ name: String) throws(Refusal) -> Int64 { try read(name, .integer) { $0.integer } }

    func time(_ name: String) throws(Refusal) -> Timestamp { Timestamp(unixSeconds: try integer(name)) }

    func id<Kind>(_ name: String) throws(Refusal) -> UniqueID<Kind> {
        try read(name, .uuid) { $0.utf8.flatMap(UniqueID.init(utf8:)) }
    }

    func digest(_ name: String) throws(Refusal) -> Bytes32 {
        try read(name, .digest) { $0.utf8.flatMap(Bytes32.init(hexDigits:)) }
    }

    func nonce(_ name: String) throws(Refusal) -> Bytes32 {
        try read(name, .nonce) { $0.utf8.flatMap(Bytes32.init(base64URLDigits:)) }
    }

    func oneOf<Value: CaseIterable & RawRepresentable<String>>(_ name: String) throws(Refusal) -> Value {
        try read(name, .choice) { claim in Value.allCases.first { claim.isString($0.rawValue) } }
    }

    func object(_ name: String) throws(Refusal) -> JSONView { try read(name, .object) { $0.isObject ? $0 : nil } }

    private func read<Value>(_ name: String, _ form: MemberForm, _ convert: (JSONView) -> Value?) throws(Refusal)
        -> Value
    {
        if let value = json[name].flatMap(convert) { return value }
        let fault = MemberFault(path: name, form: form.rawValue, isMissing: json[name] == nil)
        throw Refusal(malformed, fault.description, field: name)
    }
}

extension KeyCoordinates {
    func requireSignature(_ signature: String, over sha256: Bytes32, else reason: RefusalReason) throws {
        guard signature.utf8.count <= SizeLimits.signature, let der = Base64URL.decode(signature) else {
            throw Refusal(reason, "it is not unpadded base64url of at most 72 bytes")
        }
        guard try isValidSignature(der, forDigest: sha256) else { throw Refusal(reason) }
    }
}
