/// A request to Apple or Google. Printing one shows neither its headers nor its body.
public struct ServiceRequest: Sendable {
    /// The HTTP method, which is `GET` or `POST`.
    public let method: String
    /// The whole `https` URL.
    public let url: String
    private let content: Redacted<(headers: [DeviceRequest.Header], body: [UInt8])>

    init(method: String, url: String, headers: [DeviceRequest.Header], body: [UInt8]) {
        self.method = method
        self.url = url
        content = Redacted((headers, body))
    }

    /// The headers to send. They can hold a credential, so do not log them.
    public var headers: [DeviceRequest.Header] { content.value.headers }
    /// The body to send, which is empty for a `GET`.
    public var body: [UInt8] { content.value.body }
}

/// A function that sends a request with your own HTTP client, which checks TLS and has a time limit.
///
/// It returns an answer of any status, and throws only if there is none.
public typealias ServiceTransport = @Sendable (ServiceRequest) async throws -> DeviceAnswer
