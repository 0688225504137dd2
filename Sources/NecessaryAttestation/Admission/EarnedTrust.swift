/// The trust that an attestation gave, with what it showed.
struct EarnedTrust {
    var trust: SessionTrust
    /// The build that attested, or `nil` if the phone did not.
    var build: AttestedBuild?
    /// What an Android phone showed. `nil` on iOS, for a phone that did not attest, and in a record of the first
    /// release.
    var android: AndroidFacts?
    var appAttestKeyID: Bytes32?
}

extension EarnedTrust {
    private static let factsSign: Character = "~"

    /// Returns the record to store. The facts go into the trust's own text, which every store keeps.
    func record(of installation: KeyThumbprint, at time: Timestamp, lasting seconds: Int) -> InstallationTrustRecord {
        let facts = android.map { ["\(Self.factsSign)\(Base64URL.encode($0.json.serialized()))"] } ?? []
        return InstallationTrustRecord(
            installation: installation, trust: trust.text(noting: facts), build: build, appAttestKeyID: appAttestKeyID,
            attestedAt: time, keepUntil: time.adding(seconds: seconds))
    }

    /// Reads a stored record, or returns `nil` if its trust was withdrawn.
    init?(_ record: InstallationTrustRecord) {
        guard let trust = SessionTrust(record.trust) else { return nil }
        self.init(trust: trust, build: record.build, appAttestKeyID: record.appAttestKeyID)
        guard let sign = record.trust.firstIndex(of: Self.factsSign) else { return }
        let facts = Base64URL.decode(String(record.trust[sign...].dropFirst().prefix { $0 != ":" }))
        android = AndroidFacts(json: (try? JSONValue(parsing: facts ?? [])) ?? .null)
    }
}

extension AndroidPolicy {
    func trust(for facts: AndroidFacts, in application: ApplicationRecord) -> SessionTrust {
        let reasons = reasons(key: facts.key, token: facts.token)
        var trust = SessionTrust(reasons.trust, reasons: reasons, in: application)
        let restsOnKey = reasons.isEmpty && !self.reasons(key: nil, token: facts.token).isEmpty
        if restsOnKey { trust.serials = facts.key?.serials ?? [] }
        return trust
    }

    /// Returns what this policy gives for an earlier attestation, or `nil` if that is not known and the app must attest
    /// again.
    func trust(stillDueTo earned: EarnedTrust, in application: ApplicationRecord) -> SessionTrust? {
        guard var facts = earned.android else {
            // The first release kept nothing of a chain but its grade.
            guard case .android = earned.build, earned.trust.level == .hardware else { return earned.trust }
            let asksForMore = demandsVersions || demandsOfKeys || evidence == .playIntegrity || evidence == .both
            return asksForMore ? nil : earned.trust
        }
        if let token = facts.token {
            let isAllowed = allowsTestVerdicts || !token.isTestVerdict
            if !isAllowed || !application.settings.androidApps.contains(token.app) { facts.token = nil }
        }
        return facts.key == nil && facts.token == nil ? nil : trust(for: facts, in: application)
    }
}
