/// The result of an attestation, for a session to carry.
///
/// Its text form is not sealed: keep it in your own store, or in a token that you sign.
public struct SessionTrust: Equatable, Sendable, LosslessStringConvertible {
    /// The application that gave the trust.
    public let application: ApplicationID
    /// How far the platform vouched for the phone.
    public private(set) var level: TrustLevel
    /// Why the level is `degraded`. It is empty for any other level.
    public private(set) var reasons: [DegradedReason]
    let developmentSpell: Int64
    /// The serials of the Android certificates without which the trust would not be `hardware`.
    var serials: [String] = []

    init(_ level: TrustLevel, reasons: [DegradedReason] = [], in application: ApplicationRecord) {
        self.application = application.id
        self.level = level
        self.reasons = reasons
        developmentSpell = level == .development ? application.developmentSpell : 0
    }

    /// Reads what ``description`` wrote, in this release or an earlier one.
    public init?(_ text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 5, parts[0] == "1", let level = TrustLevel(rawValue: parts[2]), let spell = Int64(parts[4])
        else {
            return nil
        }
        application = ApplicationID(parts[1])
        self.level = level
        let notes = parts[3].split(separator: ",")
        reasons = notes.filter { $0.first?.isLetter == true }.map { DegradedReason(rawValue: String($0)) }
        serials = notes.filter { $0.first == "#" }.map { String($0.dropFirst()) }
        developmentSpell = spell
    }

    /// The text form, which is under 500 characters of ASCII.
    public var description: String { text(noting: []) }

    /// Returns the text form with these notes. The first release reads five parts and no more, so serials and notes
    /// stand among the reasons, each behind a sign.
    func text(noting notes: [String]) -> String {
        let list = reasons.map(\.rawValue) + serials.map { "#\($0)" } + notes
        return "1:\(application):\(level):\(list.joined(separator: ",")):\(developmentSpell)"
    }

    /// This trust as Google's revocation list now leaves it.
    func current(by revocations: RevocationSource) async throws -> SessionTrust {
        var trust = self
        trust.reasons += try await revocations.faults(of: serials).filter { !reasons.contains($0) }
        if level == .hardware { trust.level = trust.reasons.trust }
        return trust
    }

    /// Throws if the revocation list could not be had, since an outage is no reason to tell a phone that it falls
    /// short.
    func requireRevocationsKnown() throws(CouldNotCheck) {
        guard reasons.contains(.revocationsUnknown) else { return }
        throw CouldNotCheck(.revocationsUnavailable, "it is not known whether the phone's certificates are revoked")
    }

    /// The trust as the app is told it: `status`, `trust`, and the first `reason` if there is one.
    public var json: JSONObject {
        var json: JSONObject = [
            "status": .string(level == .hardware ? "verified" : level.rawValue), "trust": .string(level.rawValue),
        ]
        json["reason"] = reasons.first.map { .string($0.rawValue) }
        return json
    }

    /// The trust as claims for a token of yours: `app_auth` and `app_trust`.
    public var claims: JSONObject {
        ["app_auth": level == .development ? "development" : "attestation", "app_trust": .string(level.rawValue)]
    }
}

extension SessionTrust: Codable {
    /// Decodes the text form.
    public init(from decoder: any Decoder) throws { try self.init(textFrom: decoder) }
    /// Encodes the text form.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
