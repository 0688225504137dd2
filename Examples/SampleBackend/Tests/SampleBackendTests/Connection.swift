import Foundation
import NecessaryTesting

/// A socket to the loopback address, over which a test sends exactly the bytes that it means.
final class Connection: Sendable {
    struct Closed: Error {}

    private let descriptor: Int32
    private let queue = DispatchQueue(label: "connection")

    init(port: UInt16) throws {
        #if os(Linux)
            descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
            descriptor = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        let status = withUnsafeBytes(of: address) { [descriptor] in
            Foundation.connect(descriptor, $0.bindMemory(to: sockaddr.self).baseAddress, socklen_t($0.count))
        }
        guard status == 0 else { throw Closed() }
    }

    deinit { close(descriptor) }

    /// Sends the pieces with a pause between them, and reads one answer.
    func answer(_ pieces: [UInt8]...) async throws -> DeviceAnswer {
        try await withCheckedThrowingContinuation { continuation in
            queue.async {
                continuation.resume(
                    with: Result {
                        for (index, piece) in pieces.enumerated() {
                            if index > 0 { usleep(20_000) }
                            try self.write(piece)
                        }
                        return try self.readAnswer()
                    })
            }
        }
    }

    /// Sends a few bytes and awaits no answer. Returns `false` once the server has hung up.
    func accepts(_ text: String) -> Bool {
        (try? write(Array(text.utf8))) != nil
    }

    func write(_ bytes: [UInt8]) throws {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
            guard count > 0 else { throw Closed() }
            rest.removeFirst(count)
        }
    }

    private func readAnswer() throws -> DeviceAnswer {
        var head: [UInt8] = []
        while !head.suffix(4).elementsEqual("\r\n\r\n".utf8) { head += try read(1) }
        let lines = String(decoding: head, as: UTF8.self).split(separator: "\r\n")
        let headers = lines.dropFirst().compactMap { $0.wholeMatch(of: /(.*?): ?(.*)/) }
            .map { (name: $0.1.lowercased(), value: String($0.2)) }
        let length = headers.first { $0.name == "content-length" }.flatMap { Int($0.value) } ?? 0
        return DeviceAnswer(
            status: Int(lines[0].split(separator: " ")[1]) ?? 0, headers: headers, body: try read(length))
    }

    private func read(_ count: Int) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        guard count == 0 || recv(descriptor, &bytes, count, Int32(MSG_WAITALL)) == count else { throw Closed() }
        return bytes
    }
}

extension DeviceRequest {
    func head(framing: String? = nil) -> [UInt8] {
        let lines =
            ["\(method) \(target) HTTP/1.1", "Host: localhost", framing ?? "Content-Length: \(body.count)"]
            + headers.map { "\($0.name): \($0.value)" }
        return Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)
    }

    func wire() -> [UInt8] { head() + body }
}
