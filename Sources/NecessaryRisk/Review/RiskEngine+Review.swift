/// Whom an account shares installations and phones with.
public struct AccountConnections: Sendable {
    public let account: AccountID
    /// Its own, the earliest first.
    public let links: [RiskLinkRecord]
    /// Other accounts on the same keys.
    public let sharingKeys: [RiskLinkRecord]
    /// Other installations that sent the same hints. They are leads and no more.
    public let leads: [RiskLinkRecord]
}

// The operator's calls. They check no authorisation, and throw the store's own errors.
extension RiskEngine {
    /// The oldest first.
    public func reviewQueue(limit: Int = 100) async throws -> [RiskDecision] {
        try await store.waitingDecisions(limit: limit).map(RiskDecision.init)
    }

    /// Lets the held request pass once, if it is sent again within seven days. Returns false if it was not waiting.
    @discardableResult
    public func release(_ id: DecisionID, by reviewer: String) async throws -> Bool {
        try await store.advanceReview(
            of: id, from: .waiting, to: .released, noting: ReviewNote(reviewer: reviewer, time: now))
    }

    /// Refuses the same request for seven days. Returns false if it was not waiting.
    @discardableResult
    public func reject(_ id: DecisionID, by reviewer: String) async throws -> Bool {
        try await store.advanceReview(
            of: id, from: .waiting, to: .rejected, noting: ReviewNote(reviewer: reviewer, time: now))
    }

    /// Feeds back a chargeback, a complaint or an all-clear, for reports and calibration. It marks nobody, since the
    /// account may be the victim's. Returns false if there is no such decision.
    @discardableResult
    public func recordOutcome(_ outcome: RiskOutcome, of id: DecisionID) async throws -> Bool {
        try await store.setOutcome(outcome, of: id)
    }

    /// It has the account's earliest 100 links, and at most 100 others for each installation or phone.
    public func connections(of account: AccountID) async throws -> AccountConnections {
        func links(of subjects: [RiskSubject]) async throws -> [RiskLinkRecord] {
            try await store.links(of: subjects, limit: Self.linksRead).flatMap { $0 }
        }
        let own = Array(try await keptLinks(of: account).prefix(Self.linksRead))
        let keys = own.map(\.installation)
        return try await AccountConnections(
            account: account, links: own,
            sharingKeys: links(of: keys.map(RiskSubject.installation)).filter { $0.account != account },
            leads: links(of: Set(own.compactMap(\.phone)).sorted { $0.hex < $1.hex }.map(RiskSubject.phone)).filter {
                !keys.contains($0.installation)
            })
    }
}
