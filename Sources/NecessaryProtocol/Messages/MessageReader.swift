/// Reads the members of a phone's message, and refuses one that is missing or malformed.
package typealias MessageReader = MemberReader<Refusal>

extension MessageReader {
    package init(_ json: JSONObject, else reason: RefusalReason = .memberMalformed) {
        self.init(json) { Refusal(reason, $0.description, field: $0.path) }
    }

    func key(_ name: String) throws -> DevicePublicKey {
        do {
            return try DevicePublicKey(jwk: object(name).json)
        } catch let fault as DevicePublicKey.Fault {
            let reason: RefusalReason =
                switch fault.kind {
                case .notP256: .keyNotP256
                case .coordinateForm: .keyCoordinateMalformed
                case .offCurve: .keyOffCurve
                }
            throw Refusal(reason, "\(name): \(fault)", field: name)
        }
    }
}

extension Refusal {
    /// Creates a refusal about one field. The phone learns the field only for a request that could not be read, never
    /// for a proof.
    init(_ reason: RefusalReason, _ detail: String?, field: String) {
        self.init(reason, detail, detailsForPhone: reason.code == .badRequest ? ["field": .string(field)] : [:])
    }
}
