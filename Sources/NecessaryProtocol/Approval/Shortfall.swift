/// Why some requirements do not hold.
struct Shortfall {
    /// The failure that is listed first.
    private let first: Refusal
    /// The strictest of the failures that no alternative makes good.
    private let final: Refusal?

    /// A requirement that is not met, for which an alternative may do. A block or a hold is final even so.
    static func unmet(_ refusal: Refusal) -> Shortfall {
        Shortfall(first: refusal, final: refusal.reason.stop == nil ? nil : refusal)
    }

    /// A proof that is bad, or anything else that refuses the request wherever it stands.
    static func final(_ refusal: Refusal) -> Shortfall {
        Shortfall(first: refusal, final: refusal)
    }

    var isFinal: Bool { final != nil }

    /// What the phone is told. A block or a hold comes before any missing proof, which would be fetched in vain.
    var refusal: Refusal {
        if let final, final.reason.stop != nil { final } else { first }
    }

    /// This shortfall, marked with the decision that asked for what is lacking.
    func caused(by decision: DecisionID) -> Shortfall {
        var first = first
        var final = final
        first.decisionID = decision
        final?.decisionID = decision
        return Shortfall(first: first, final: final)
    }

    /// Only the part that no alternative makes good, if there is one.
    var finalPart: Shortfall? { final.map(Self.final) }

    /// This and a failure that is listed after it.
    func followed(by later: Shortfall) -> Shortfall {
        guard let final else { return Shortfall(first: first, final: later.final) }
        guard let other = later.final, let otherStop = other.reason.stop else { return self }
        let isStricter = final.reason.stop.map { $0 < otherStop } ?? true
        return isStricter ? Shortfall(first: first, final: other) : self
    }
}

extension StepUpApproval {
    func shortfall(of factors: StepUpFactors, _ traits: StepUpKeyTraits) -> Refusal? {
        if !factors.accepted.contains(unlock.factor) {
            Refusal(.stepUpFactorNotAccepted, "it is \(unlock.factor)")
        } else if traits.contains(.perUse), !unlock.isPerUse {
            Refusal(.stepUpKeyWindowed, "one unlock lasts \(unlock.windowSeconds) s")
        } else if traits.contains(.reenrolled), !isReenrolled {
            Refusal(.stepUpKeyNotReenrolled)
        } else {
            nil
        }
    }
}
