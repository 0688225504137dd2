#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension CheckName {
    /// The check that reads the body of one of the host's routes. The observer hears of it only if it fails.
    public static let body: Self = Self("body")
}

/// Reads typed bodies, and tells the observer of those that it cannot.
struct BodyReader: Sendable {
    let watch: CheckWatch
    let clock: any WallClock
    var decoder: JSONDecoder = JSONDecoder()

    /// Requires the body itself, within the gate's limit. This comes before the proof, whose check would hash a body of
    /// any length.
    func requireWholeBody(of request: DeviceRequest) throws {
        try reading(request, by: nil) { try request.requireWholeBody(upTo: DeviceGate.longestBody) }
    }

    func decode<Body: Decodable>(_: Body.Type, from request: DeviceRequest, by caller: ProvedCaller?) throws -> Body {
        try reading(request, by: caller) {
            let bytes = request.body.isEmpty ? Array("{}".utf8) : request.body
            do {
                // The strict parser reads the body first. A decoder would settle a member that is named twice, perhaps
                // otherwise than the app showed it.
                _ = try JSONValue(parsing: bytes)
                return try decoder.decode(Body.self, from: Data(bytes))
            } catch let refusal as Refusal {
                throw refusal
            } catch {
                throw Refusal(unreadableBody: error) ?? Refusal(.memberMalformed, "decoding threw \(type(of: error))")
            }
        }
    }

    func reading<Value>(_ request: DeviceRequest, by caller: ProvedCaller?, _ step: () throws -> Value) throws -> Value
    {
        do {
            return try step()
        } catch {
            let event =
                caller.map { CheckEvent(.body, at: clock.now, by: $0) }
                ?? CheckEvent(.body, at: clock.now, clientAddress: request.clientAddress)
            throw watch.reporting(error, in: event)
        }
    }
}
