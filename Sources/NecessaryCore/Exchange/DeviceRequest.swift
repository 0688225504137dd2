/// An HTTP request as it arrived, in plain values.
///
/// The phone signs the exact bytes, so decode and normalise nothing. Printing one shows neither its target, its headers
/// nor its body.
///
/// ```swift
/// let request = DeviceRequest(
///     method: "POST", target: "/v1/payouts?note=rent%20due", headers: [("Content-Type", "application/json")],
///     body: bytes, clientAddress: "203.0.113.7")
/// ```
public struct DeviceRequest: Sendable {
    /// One header line.
    public typealias Header = (name: String, value: String)

    private struct Content {
        var target: String
        var headers: [Header]
        var body: [UInt8]
        var streamedBodySHA256: Bytes32?
    }

    /// The HTTP method as received, such as `POST`.
    public var method: String
    /// The peer's IP address, or the one that a proxy of yours vouches for. Requests without one share a rate limit.
    public var clientAddress: String?
    private var content: Redacted<Content>

    /// Creates a request whose whole body is in memory.
    ///
    /// - Parameters:
    ///   - method: The method, as received.
    ///   - target: The path and query exactly as received, with nothing decoded.
    ///   - headers: Every header line. Keep repeated ones apart, so that they can be refused.
    ///   - body: The whole body as received, not inflated.
    ///   - clientAddress: The address that rate limits count by. No forwarding header is ever read.
    public init(
        method: String, target: String, headers: some Sequence<(String, String)>, body: [UInt8],
        clientAddress: String?
    ) {
        self.method = method
        self.clientAddress = clientAddress
        content = Redacted(Content(target: target, headers: headers.map { $0 }, body: body))
    }

    /// Creates a request whose body you hashed as it streamed in. Act on the upload only once the request is approved.
    public init(
        method: String, target: String, headers: some Sequence<(String, String)>, streamedBodySHA256: Bytes32,
        clientAddress: String?
    ) {
        self.init(method: method, target: target, headers: headers, body: [], clientAddress: clientAddress)
        content.value.streamedBodySHA256 = streamedBodySHA256
    }

    /// The path and query exactly as received, with nothing decoded.
    public var target: String {
        get { content.value.target }
        set { content.value.target = newValue }
    }

    /// Every header line, with repeated ones kept apart.
    public var headers: [Header] {
        get { content.value.headers }
        set { content.value.headers = newValue }
    }

    /// The whole body as received, or no bytes if it was streamed. Setting it drops a streamed body's digest.
    public var body: [UInt8] {
        get { content.value.body }
        set {
            content.value.body = newValue
            content.value.streamedBodySHA256 = nil
        }
    }

    package var streamedBodySHA256: Bytes32? { content.value.streamedBodySHA256 }

    /// The value of every header line called `name`, in any case.
    public func values(ofHeader name: String) -> [String] {
        headers.compactMap { $0.name.equalsIgnoringASCIICase(name) ? $0.value : nil }
    }

    /// The value of the first header line called `name`, and whether there is another.
    package func firstValue(ofHeader name: String) -> (value: String, isRepeated: Bool)? {
        let headers = content.value.headers
        func isNamed(_ index: Int) -> Bool { headers[index].name.equalsIgnoringASCIICase(name) }
        guard let first = headers.indices.first(where: isNamed) else { return nil }
        return (headers[first].value, headers.indices[(first + 1)...].contains(where: isNamed))
    }

    /// Replaces every header line called `name`. `nil` removes them.
    public mutating func setHeader(_ name: String, to value: String?) {
        headers.removeAll { $0.name.equalsIgnoringASCIICase(name) }
        if let value { headers.append((name, value)) }
    }
}
