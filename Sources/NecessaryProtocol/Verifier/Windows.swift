/// The protocol's spans of time, in seconds. The SDKs are built around them, so they are not settings.
///
/// Something with a lifetime has expired from the moment that it is that old. A skew is allowed up to and including
/// its limit, either way.
enum Windows {
    static let keyChallenge: Int = 120
    static let installationSession: Int = 600
    static let scanChallenge: Int = 60
    static let reportApproval: Int = 120
    static let pinProof: Int = 120

    static let proofSkew: Int = 120
    static let reportSkew: Int = 90

    /// Whatever a nonce makes single-use is fresh for no longer than this after its first use.
    static let longestFreshness: Int = 2 * proofSkew
    /// The least that a nonce is kept, which leaves room for slow calls and for clocks that differ.
    static let nonceRetention: Int = 600
}

extension Timestamp {
    func requireWithin(_ limit: Int, of now: Timestamp, else reason: RefusalReason) throws(Refusal) {
        let skew = seconds(since: now)
        guard skew.magnitude <= limit else {
            let direction = skew < 0 ? "behind" : "ahead of"
            throw Refusal(reason, "\(skew.magnitude) s \(direction) the server's clock; the limit is \(limit) s")
        }
    }

    /// Refuses if this expiry has been reached.
    func requireAfter(_ now: Timestamp, else reason: RefusalReason) throws(Refusal) {
        guard now < self else { throw Refusal(reason, "it expired at \(self), and it is \(now)") }
    }

    /// Refuses if this expiry has been reached or is too far ahead. It is for something that a nonce makes single-use,
    /// which could outlive its nonce if a fast clock set its expiry.
    func requireSoonAfter(_ now: Timestamp, else reason: RefusalReason) throws(Refusal) {
        try requireAfter(now, else: reason)
        guard seconds(since: now) <= Windows.longestFreshness else {
            throw Refusal(reason, "a clock that was ahead made it last until \(self), and it is \(now)")
        }
    }
}
