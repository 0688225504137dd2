/// How many reports a store keeps of one installation.
///
/// The one that put it on hold always stays. Beyond the latest few, those that approved a request stay longest, so that
/// no flood of scans wipes out the evidence on a payment. Next come those that still can. Among equals the oldest gives
/// way.
package struct ReportShare: Sendable {
    package static let linked: Self = Self(most: 64, latest: 16)
    /// The share of an installation that no account uses, which anyone can make.
    package static let unlinked: Self = Self(most: 4, latest: 4)

    package let most: Int
    /// How many of the latest reports stay whatever they are, the new one included.
    package let latest: Int

    func limited(to capacity: Int) -> ReportShare {
        ReportShare(most: capacity, latest: min(latest, capacity))
    }
}
