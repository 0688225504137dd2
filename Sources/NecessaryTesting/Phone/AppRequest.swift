/// A request that an app wants to send to its own backend.
public struct AppRequest: Sendable {
    /// The HTTP method, such as `POST`.
    public var method: String
    /// The path, without the base URL's prefix.
    public var path: String
    /// The query, without the `?`. It is empty if there is none.
    public var query: String
    /// The bytes of the body.
    public var body: [UInt8]

    /// Makes a request whose body is these bytes.
    public init(_ path: String, method: String = "POST", query: String = "", body: [UInt8] = []) {
        self.method = method
        self.path = path
        self.query = query
        self.body = body
    }

    /// Makes a request whose body is this JSON.
    public init(_ path: String, method: String = "POST", query: String = "", json: JSONValue) {
        self.init(path, method: method, query: query, body: json.serialized())
    }

    /// The four members by which every message names a request.
    func described() throws -> JSONObject {
        [
            "method": .string(method), "path": .string(path), "query": .string(query),
            "body_sha256": .string(try Bytes32(sha256Of: body).hex),
        ]
    }
}
