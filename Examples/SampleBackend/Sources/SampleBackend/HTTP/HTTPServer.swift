import CMicroHTTPD
import Foundation
import NecessaryProtocol

/// What the server hands its requests to.
protocol HTTPResponder: Sendable {
    func answer(_ request: DeviceRequest) async -> DeviceAnswer
    /// Answers a request that the server itself turns away.
    func refuse(_ request: DeviceRequest, for reason: RefusalReason) -> DeviceAnswer
}

/// HTTP/1.1 through libmicrohttpd.
final class HTTPServer: @unchecked Sendable {
    private static let mostConnections: UInt32 = 900
    private static let longestBody: Int = 1 << 20
    /// A client that is still sending cannot read its refusal, so this much is read and dropped before one is sent.
    private static let longestDrainedBody: Int = 16 << 20
    /// The memory for one request's head, which holds two proofs and a token, each at the library's limit, and has room
    /// to read a body.
    private static let headerBytes: Int = 64 << 10

    let deadlines: ConnectionDeadlines
    private let responder: any HTTPResponder
    /// The running libmicrohttpd. It is set once, before any request can arrive at code that reads it.
    private var daemon: OpaquePointer?
    private let lock: NSLock = NSLock()
    private var requestsInFlight: Int = 0
    private var isStopping: Bool = false

    /// Starts to listen. The time limit is for a silent connection, for a request's head and for its body.
    init(host: String, port: UInt16, timeLimitSeconds: UInt16, responder: any HTTPResponder) throws(StartError) {
        self.responder = responder
        deadlines = ConnectionDeadlines(timeLimit: .seconds(timeLimitSeconds))
        daemon = start_daemon(
            try listeningSocket(host: host, port: port), 0, Self.mostConnections, Self.headerBytes,
            UInt32(timeLimitSeconds), Unmanaged.passRetained(self).toOpaque(),
            { _, target, connection in
                guard let target, let connection else { return nil }
                return Unmanaged.passRetained(Exchange(target: String(cString: target), connection: connection))
                    .toOpaque()
            },
            { server, _, _, method, _, data, size, exchange in
                guard let server, let method, let size, let exchange = exchange?.pointee else { return mhd_no() }
                defer { size.pointee = 0 }
                return Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue().advance(
                    Unmanaged<Exchange>.fromOpaque(exchange).takeUnretainedValue(), method: method,
                    data: UnsafeRawBufferPointer(start: data, count: size.pointee))
            },
            { server, _, slot, _ in
                guard let server, let exchange = slot?.pointee else { return }
                slot?.pointee = nil
                Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue()
                    .finish(Unmanaged<Exchange>.fromOpaque(exchange).takeRetainedValue())
            },
            { server, connection, _, event in
                guard let server, let connection else { return }
                let deadlines = Unmanaged<HTTPServer>.fromOpaque(server).takeUnretainedValue().deadlines
                if event == mhd_opened() {
                    deadlines.watch(connection, socket: socket_of(connection))
                } else {
                    deadlines.forget(connection)
                }
            })
        guard daemon != nil else { throw StartError("libmicrohttpd could not start") }
    }

    var port: UInt16 { bound_port(daemon) }

    /// Takes no new work, and waits up to ten seconds for the answers that are under way. Returns whether all went out.
    func stop() async -> Bool {
        lock.withLock { isStopping = true }
        for _ in 0..<1000 {
            guard lock.withLock({ requestsInFlight > 0 }) else {
                MHD_stop_daemon(daemon)
                return true
            }
            try? await Task.sleep(for: .milliseconds(10))
        }
        return false
    }

    /// Takes an exchange one stage on. It is called with the headers, with each piece of the body, at the body's end,
    /// and once more when the answer is ready.
    private func advance(_ exchange: Exchange, method: UnsafePointer<CChar>, data: UnsafeRawBufferPointer) -> MHD_Result
    {
        func refuse(for reason: RefusalReason) -> MHD_Result {
            exchange.send(responder.refuse(exchange.request(method: String(cString: method)), for: reason))
        }

        switch exchange.stage {
        case .awaitingHeaders:
            exchange.stage = .receivingBody
            deadlines.restart(for: exchange.connection)
            let declaredBytes = exchange.declaredBytes ?? 0
            return declaredBytes > Self.longestDrainedBody ? refuse(for: .bodyTooLarge) : mhd_yes()

        case .receivingBody where !data.isEmpty:
            exchange.receive(data, keepingUpTo: Self.longestBody)
            return exchange.receivedBytes <= Self.longestDrainedBody ? mhd_yes() : mhd_no()

        case .receivingBody:
            deadlines.lift(for: exchange.connection)
            guard exchange.receivedBytes <= Self.longestBody else { return refuse(for: .bodyTooLarge) }
            guard admit(exchange) else { return refuse(for: .serverStopping) }
            let request = exchange.request(method: String(cString: method))
            exchange.suspend { [responder] in await responder.answer(request) }
            return mhd_yes()

        case .answered(let answer):
            return exchange.send(answer)
        }
    }

    private func admit(_ exchange: Exchange) -> Bool {
        lock.withLock {
            exchange.isCounted = !isStopping
            if exchange.isCounted { requestsInFlight += 1 }
            return exchange.isCounted
        }
    }

    private func finish(_ exchange: Exchange) {
        deadlines.restart(for: exchange.connection)
        if exchange.isCounted { lock.withLock { requestsInFlight -= 1 } }
    }
}
