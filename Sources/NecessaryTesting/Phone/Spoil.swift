/// One thing that a simulated phone does wrong. All else stays right: a spoiled message is still hashed and signed.
///
/// ```swift
/// let app = try await TestGate().signedInApp("ann")
/// let stale = try await app.phone.sign(
///     AppRequest("/payouts"), token: app.token, spoiling: .member("timestamp", of: .requestProof, to: 0))
/// ```
public struct Spoil: Sendable {
    /// A piece of JSON that a phone makes.
    @nonexhaustive public enum Part: Sendable {
        /// The body of the call that registers the phone.
        case registration
        /// The body of the call that asks for a key challenge.
        case keyChallengeRequest
        /// The body of the call that answers a key challenge.
        case keyAnswer
        /// The body of the call that asks for a scan challenge.
        case scanRequest
        /// The body of the call that carries a report and its signature.
        case reportEnvelope
        /// The body of the call that sets a PIN.
        case newPIN
        /// The body of the call that trades the PIN for a proof.
        case pinEntry
        /// The body of the call that enrols a new step-up key.
        case reenrolment
        /// The claims of a request proof, which the installation's key signs.
        case requestProof
        /// The claims of a step-up proof, which the step-up key signs.
        case stepUpProof
        /// The report itself, which the installation's key signs.
        case report
        /// The claims that a new step-up key signs when it is enrolled.
        case reenrolmentProof
    }

    private enum Change {
        case json(@Sendable (inout JSONValue) -> Void)
        case bytes(@Sendable (inout [UInt8]) -> Void)
        case signer(SimulatedKey)
    }

    private var changes: [(part: Part, change: Change)]

    /// No change, so that the phone does everything right.
    public static let nothing: Spoil = Spoil(changes: [])

    /// Sets a member, or with `nil` removes it. Dots lead into nested objects, as in `public_key.x`.
    public static func member(_ path: String, of part: Part, to value: JSONValue?) -> Spoil {
        json(of: part) { $0.set(path.split(separator: ".").map(String.init)[...], to: value) }
    }

    /// Changes the JSON, before it is serialised.
    public static func json(of part: Part, _ change: @escaping @Sendable (inout JSONValue) -> Void) -> Spoil {
        Spoil(changes: [(part, .json(change))])
    }

    /// Changes the serialised bytes, before they are hashed or signed.
    public static func bytes(of part: Part, _ change: @escaping @Sendable (inout [UInt8]) -> Void) -> Spoil {
        Spoil(changes: [(part, .bytes(change))])
    }

    /// Has another key sign a proof, a report or the key answer.
    public static func signer(of part: Part, _ key: SimulatedKey) -> Spoil {
        Spoil(changes: [(part, .signer(key))])
    }

    /// Joins this spoil and another, for testing which check comes first.
    public func and(_ other: Spoil) -> Spoil {
        Spoil(changes: changes + other.changes)
    }

    func serialized(_ object: JSONObject, as part: Part) -> [UInt8] {
        var json = JSONValue.object(object)
        for case (part, .json(let change)) in changes { change(&json) }
        var bytes = json.serialized()
        for case (part, .bytes(let change)) in changes { change(&bytes) }
        return bytes
    }

    func signature(for bytes: [UInt8], as part: Part, by key: SimulatedKey) throws -> String {
        for case (part, .signer(let other)) in changes { return try other.signature(for: bytes) }
        return try key.signature(for: bytes)
    }

    func signed(_ object: JSONObject, as part: Part, by key: SimulatedKey) throws -> (
        payload: String, signature: String
    ) {
        let bytes = serialized(object, as: part)
        return (Base64URL.encode(bytes), try signature(for: bytes, as: part, by: key))
    }
}

extension JSONValue {
    fileprivate mutating func set(_ path: ArraySlice<String>, to value: JSONValue?) {
        guard let name = path.first else { return }
        guard path.count > 1 else {
            self[name] = value
            return
        }
        var inner = self[name] ?? [:]
        inner.set(path.dropFirst(), to: value)
        self[name] = inner
    }
}
