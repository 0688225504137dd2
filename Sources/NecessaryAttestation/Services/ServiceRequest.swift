/// A request to Apple or Google. Printing one shows neither its headers nor its body.
public struct ServiceRequest: Sendable {
    public let method: String
    public let url: String
    private let content: Redacted<(headers: [DeviceRequest.Header], body: [UInt8])>

    init(method: String, url: String, headers: [DeviceRequest.Header], body: [UInt8]) {
        self.method = method
        self.url = url
        content = Redacted((headers, body))
    }

    public var headers: [DeviceRequest.Header] { content.value.headers }
    public var body: [UInt8] { content.value.body }
}

/// Sends a request with your own HTTP client, which checks TLS and has a time limit. It returns an answer of any status,
/// and throws only if there is none.
public typealias ServiceTransport = @Sendable (ServiceRequest) async throws -> DeviceAnswer
