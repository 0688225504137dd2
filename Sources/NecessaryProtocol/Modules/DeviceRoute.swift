/// A method and a path that the library answers, for a router that must be told of each.
public struct DeviceRoute: Sendable {
    /// The HTTP method, such as `POST`.
    public let method: String
    /// The path as it reaches this server, with any prefix.
    public let path: String
    private let handler: @Sendable (DeviceRequest) async throws -> DeviceAnswer

    package init(
        _ method: String, _ path: String, handler: @escaping @Sendable (DeviceRequest) async throws -> DeviceAnswer
    ) {
        self.method = method
        self.path = path
        self.handler = handler
    }

    /// Runs the handler. Whatever the handler throws becomes the answer that the phone is meant to see.
    package func answer(_ request: DeviceRequest) async -> DeviceAnswer {
        do {
            return try await handler(request)
        } catch {
            return DeviceAnswer(failure: error)
        }
    }
}

extension [DeviceRoute] {
    /// Returns `nil` for a request that is none of these.
    package func answer(_ request: DeviceRequest) async -> DeviceAnswer? {
        await first { request.asks($0.method, $0.path) }?.answer(request)
    }
}

extension DeviceRequest {
    /// Whether this request has that method and that path, with any query.
    package func asks(_ method: String, _ path: String) -> Bool {
        guard self.method.hasSameBytes(as: method), target.utf8.starts(with: path.utf8) else { return false }
        let rest = target.utf8.dropFirst(path.utf8.count)
        return rest.isEmpty || rest.first == UInt8(ascii: "?")
    }
}
