/// Keeps other sites from sending a form in an operator's name.
///
/// A form carries the time at which it was shown, and a MAC of that and the operator's name. No cookie or store is
/// needed, so any server can take a form that another one showed.
struct FormGuard {
    private static let lifetimeSeconds: Int64 = 12 * 3600

    private let key: SecretKey
    private let name: String
    private let now: Timestamp

    init(_ visit: Visit) {
        key = visit.gate.formKey
        name = visit.operator.name
        now = visit.records.now
    }

    func token() throws -> String {
        "\(now.unixSeconds).\(try mac(at: now.unixSeconds).hex)"
    }

    func check(_ token: String?, of request: DeviceRequest) throws {
        guard Self.mayBeFromHere(request) else { throw PageError(status: 403, "The form came from another site.") }
        let parts = (token ?? "").cut(at: ".")
        guard let time = Int64(parts.head), let sent = parts.tail.flatMap(Bytes32.init(hex:)),
            sent.equalsInConstantTime(try mac(at: time)),
            now.seconds(since: Timestamp(unixSeconds: time)) < Self.lifetimeSeconds
        else { throw PageError(status: 403, "The form is too old, or is not yours. Open it again.") }
    }

    private func mac(at time: Int64) throws -> Bytes32 {
        try key.authenticate(FieldWriter().adding("form").adding(name).adding(String(time)).bytes)
    }

    /// Whether a form may have come from the console's own site. A proxy may change `Host`, so that is compared only
    /// for a browser which does not say where the form came from.
    private static func mayBeFromHere(_ request: DeviceRequest) -> Bool {
        let sites = request.values(ofHeader: "Sec-Fetch-Site")
        guard sites.isEmpty else { return sites == ["same-origin"] }
        let own = request.values(ofHeader: "Host").flatMap { ["https://\($0)", "http://\($0)"] }
        return request.values(ofHeader: "Origin").allSatisfy { $0 == "null" || own.contains($0) }
    }
}
