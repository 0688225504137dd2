/// One request, as a proof, a scan or a PIN names it.
///
/// Printing one shows only the method and path: a query can be personal, and a body with a PIN can be guessed from
/// its hash.
public struct RequestDescription: Equatable, Sendable {
    /// The HTTP method, such as `POST`.
    public let method: String
    /// The path, without the path prefix and the query, and with nothing decoded.
    public let path: String
    private let hiddenQuery: Redacted<String>
    private let hiddenBodySHA256: Redacted<Bytes32>

    /// Describes a request by the four parts that a phone signs.
    public init(method: String, path: String, query: String, bodySHA256: Bytes32) {
        self.method = method
        self.path = path
        hiddenQuery = Redacted(query)
        hiddenBodySHA256 = Redacted(bodySHA256)
    }

    /// The query, without the `?`. It is empty if there is none.
    public var query: String { hiddenQuery.value }
    /// The SHA-256 of the body's bytes.
    public var bodySHA256: Bytes32 { hiddenBodySHA256.value }

    public static func == (left: Self, right: Self) -> Bool {
        left.fields.bytes == right.fields.bytes
    }

    /// A digest that stands for this request together with something else: a session or a nonce.
    func digest(with context: Bytes32) throws -> Bytes32 {
        try Bytes32(sha256Of: fields.adding(context).bytes)
    }

    private var fields: FieldWriter { FieldWriter().adding(method).adding(path).adding(query).adding(bodySHA256) }
}

extension RequestDescription {
    /// The request that was in fact received.
    init(_ request: DeviceRequest, pathPrefix: String) throws {
        guard let (path, query) = request.pathAndQuery(under: pathPrefix) else {
            throw Refusal(.pathOutsidePrefix, "the path does not begin with \((pathPrefix + "/").quoted)")
        }
        let bodySHA256 = try request.streamedBodySHA256 ?? Bytes32(sha256Of: request.body)
        self.init(method: request.method, path: path, query: query, bodySHA256: bodySHA256)
    }

    /// The request that a proof claims to be for.
    init(claims: SignedClaims) throws(Refusal) {
        self.init(
            method: try claims.string("method"), path: try claims.string("path"), query: try claims.string("query"),
            bodySHA256: try claims.digest("body_sha256"))
    }

    /// A request that is yet to be sent. One that no real request could match is refused now rather than then.
    init(announced message: MessageReader) throws(Refusal) {
        let method = try message.read("method", "a method in upper case") { value -> String? in
            guard let text = value.string, !text.isEmpty else { return nil }
            let isUpperCase = text.utf8.allSatisfy { $0.asciiLowercased != $0 }
            return isUpperCase ? text : nil
        }
        let path = try message.read("path", "a path without a query") { value -> String? in
            guard let text = value.string, text.utf8.first == UInt8(ascii: "/") else { return nil }
            return text.utf8.contains(UInt8(ascii: "?")) ? nil : text
        }
        self.init(
            method: method, path: path, query: try message.string("query"),
            bodySHA256: try message.digest("body_sha256"))
    }
}

extension DeviceRequest {
    /// The target, cut at its first `?`. `nil` if it is not under `prefix`.
    package func pathAndQuery(under prefix: String) -> (path: String, query: String)? {
        let rest = target.utf8.dropFirst(prefix.utf8.count)
        guard target.utf8.starts(with: prefix.utf8), rest.first == UInt8(ascii: "/") else { return nil }
        let end = rest.firstIndex(of: UInt8(ascii: "?")) ?? rest.endIndex
        return (
            String(decoding: rest[..<end], as: UTF8.self), String(decoding: rest[end...].dropFirst(), as: UTF8.self)
        )
    }
}
