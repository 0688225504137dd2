#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension Timestamp {
    /// Makes the timestamp of the second in which a date falls. A date beyond the range of `Int64` becomes the nearest
    /// end of it.
    public init(date: Date) {
        let seconds = date.timeIntervalSince1970.rounded(.down)
        self.init(unixSeconds: Int64(exactly: seconds) ?? (seconds > 0 ? .max : .min))
    }

    /// This moment as a date.
    public var date: Date { Date(timeIntervalSince1970: TimeInterval(unixSeconds)) }
}

extension UniqueID {
    /// Makes the ID that has a UUID's 16 bytes.
    public init(uuid: UUID) {
        let words = withUnsafeBytes(of: uuid.uuid) { $0.loadUnaligned(as: (UInt64, UInt64).self) }
        self.init(high: UInt64(bigEndian: words.0), low: UInt64(bigEndian: words.1))
    }

    /// This ID as a UUID, such as for a column of that type.
    public var uuid: UUID { UUID(uuid: bytes.withUnsafeBytes { $0.loadUnaligned(as: uuid_t.self) }) }
}

extension Bytes32 {
    /// The 32 bytes as `Data`, which `Bytes32(_:)` takes back.
    public var data: Data { Data(bytes) }
}

extension DeviceRequest {
    /// Makes a request whose body is `Data`. Its parts are as for `init(method:target:headers:body:clientAddress:)`.
    public init(
        method: String, target: String, headers: some Sequence<(String, String)>, data: Data, clientAddress: String?
    ) {
        self.init(method: method, target: target, headers: headers, body: Array(data), clientAddress: clientAddress)
    }

    /// The body as `Data`.
    public var data: Data { Data(body) }
}

extension DeviceAnswer {
    /// Makes a JSON answer that no cache may keep, by encoding a value of yours.
    public init(status: Int = 200, encoding value: some Encodable, with encoder: JSONEncoder = JSONEncoder()) throws {
        self.init(status: status, headers: DeviceAnswer(json: [:]).headers, body: Array(try encoder.encode(value)))
    }

    /// The body as `Data`.
    public var data: Data { Data(body) }
}
