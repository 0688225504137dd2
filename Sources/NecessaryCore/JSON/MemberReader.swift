/// Reads the members of one JSON object. One that is missing or malformed is named in the error, and never quoted.
package struct MemberReader<Failure: Error>: Sendable {
    package let json: JSONObject
    /// The names of the objects around this one, each followed by a dot.
    package let place: String
    private let failure: @Sendable (MemberFault) -> Failure

    package init(_ json: JSONObject, place: String = "", failure: @escaping @Sendable (MemberFault) -> Failure) {
        self.json = json
        self.place = place
        self.failure = failure
    }

    /// Whether the member is there and not `null`.
    package func has(_ name: String) -> Bool {
        json[name].map { $0 != .null } ?? false
    }

    /// The member as `convert` makes it. `form` says what it should be, such as "a UUID".
    package func read<Value>(_ name: String, _ form: String, _ convert: (JSONValue) -> Value?) throws(Failure) -> Value
    {
        guard let value = json[name].flatMap(convert) else {
            throw failure(MemberFault(path: place + name, form: form, isMissing: json[name] == nil))
        }
        return value
    }

    package func readIfPresent<Value>(
        _ name: String, _ form: String, _ convert: (JSONValue) -> Value?
    ) throws(Failure) -> Value? {
        guard has(name) else { return nil }
        return try read(name, form, convert)
    }

    package func string(_ name: String) throws(Failure) -> String { try read(name, as: .string) { $0.string } }
    package func integer(_ name: String) throws(Failure) -> Int64 { try read(name, as: .integer) { $0.integer } }
    package func time(_ name: String) throws(Failure) -> Timestamp { Timestamp(unixSeconds: try integer(name)) }

    package func id<Kind>(_ name: String) throws(Failure) -> UniqueID<Kind> {
        try read(name, as: .uuid) { $0.string.flatMap(UniqueID.init) }
    }

    package func digest(_ name: String) throws(Failure) -> Bytes32 {
        try read(name, as: .digest) { $0.string.flatMap(Bytes32.init(hex:)) }
    }

    package func nonce(_ name: String) throws(Failure) -> Bytes32 {
        try read(name, as: .nonce) { $0.string.flatMap(Bytes32.init(base64URL:)) }
    }

    package func oneOf<Value: CaseIterable & RawRepresentable<String>>(_ name: String) throws(Failure) -> Value {
        try read(name, as: .choice) { value in Value.allCases.first { value == .string($0.rawValue) } }
    }

    package func object(_ name: String) throws(Failure) -> MemberReader {
        MemberReader(try read(name, as: .object) { $0.object }, place: "\(place)\(name).", failure: failure)
    }

    package func objectIfPresent(_ name: String) throws(Failure) -> MemberReader? {
        guard has(name) else { return nil }
        return try object(name)
    }

    private func read<Value>(_ name: String, as form: MemberForm, _ convert: (JSONValue) -> Value?) throws(Failure)
        -> Value
    {
        try read(name, form.rawValue, convert)
    }
}

/// The forms that members often have, as an error words them.
package enum MemberForm: String {
    case string = "a string"
    case integer = "an integer"
    case uuid = "a UUID"
    case digest = "a SHA-256 in lower-case hex"
    case nonce = "32 bytes in base64url"
    case choice = "a known value"
    case object = "an object"
}

/// A member that is missing, or has not the form that it should.
package struct MemberFault: CustomStringConvertible {
    /// The member's name after those of the objects around it, such as `operation.method`.
    package let path: String
    package let form: String
    package let isMissing: Bool

    package init(path: String, form: String, isMissing: Bool) {
        self.path = path
        self.form = form
        self.isMissing = isMissing
    }

    package var description: String { isMissing ? "\(path) is missing" : "\(path) is not \(form)" }
}

extension JSONValue {
    /// Each element as `convert` makes it, or `nil` if this is no array or one of them does not convert.
    package func elements<Value>(as convert: (JSONValue) -> Value?) -> [Value]? {
        guard let array else { return nil }
        let values = array.compactMap(convert)
        return values.count == array.count ? values : nil
    }
}
