import CMicroHTTPD
import Foundation
import NecessaryProtocol

/// One request on a connection, from its first line to its answer.
///
/// libmicrohttpd's thread owns it, apart from the time between suspending the connection and resuming it.
final class Exchange: @unchecked Sendable {
    enum Stage {
        case awaitingHeaders
        case receivingBody
        case answered(DeviceAnswer)
    }

    var stage: Stage = .awaitingHeaders
    var isCounted: Bool = false
    private(set) var receivedBytes: Int = 0
    let connection: OpaquePointer

    /// The request's target, as it was sent. The one that libmicrohttpd passes to its handler is decoded.
    private let target: String
    private var body: [UInt8] = []

    init(target: String, connection: OpaquePointer) {
        self.target = target
        self.connection = connection
    }

    var declaredBytes: UInt64? {
        MHD_lookup_connection_value(connection, mhd_header_kind(), "Content-Length").flatMap {
            UInt64(String(cString: $0))
        }
    }

    /// Takes a piece of the body. What comes after `limit` is counted and dropped.
    func receive(_ bytes: UnsafeRawBufferPointer, keepingUpTo limit: Int) {
        receivedBytes += bytes.count
        if receivedBytes <= limit { body += bytes }
    }

    func request(method: String) -> DeviceRequest {
        var headers: [(String, String)] = []
        withUnsafeMutablePointer(to: &headers) { headers in
            _ = MHD_get_connection_values(
                connection, mhd_header_kind(),
                { headers, _, name, value in
                    guard let headers, let name, let value else { return mhd_yes() }
                    headers.assumingMemoryBound(to: [(String, String)].self).pointee
                        .append((String(cString: name), String(trimming: value)))
                    return mhd_yes()
                }, headers)
        }
        return DeviceRequest(
            method: method, target: target, headers: headers, body: body,
            clientAddress: peer_address(connection).flatMap(numericHost))
    }

    /// Frees the network thread until `makeAnswer` has returned.
    func suspend(while makeAnswer: @escaping @Sendable () async -> DeviceAnswer) {
        MHD_suspend_connection(connection)
        Task {
            stage = .answered(await makeAnswer())
            MHD_resume_connection(connection)
        }
    }

    func send(_ answer: DeviceAnswer) -> MHD_Result {
        var body = answer.body
        guard let response = MHD_create_response_from_buffer(body.count, &body, mhd_must_copy()) else {
            return mhd_no()
        }
        defer { MHD_destroy_response(response) }
        for (name, value) in answer.headers { MHD_add_response_header(response, name, value) }
        return MHD_queue_response(connection, UInt32(clamping: answer.status), response)
    }
}

extension String {
    /// Reads a header's value without the white space after it, which is no part of it and which libmicrohttpd leaves
    /// there.
    fileprivate init(trimming value: UnsafePointer<CChar>) {
        var bytes = UnsafeRawBufferPointer(start: value, count: strlen(value))[...]
        while bytes.last == UInt8(ascii: " ") || bytes.last == UInt8(ascii: "\t") { bytes.removeLast() }
        self.init(decoding: bytes, as: UTF8.self)
    }
}
