import NecessaryCore

/// Installations, their links to accounts, and the keys that are switched off.
///
/// A method that takes an `InstallationIdentity` acts only on a record with both that ID and that thumbprint.
public protocol InstallationStore: Sendable {
    /// Inserts the record unless its ID or its thumbprint is held. Returns whether it did.
    func insert(_ installation: InstallationRecord) async throws -> Bool

    /// The installation with this ID, its switch-off and its link to `account`, as they stood at one moment. It is
    /// `nil` if no installation has the ID.
    func installation(_ id: InstallationID, linkedTo account: AccountID?) async throws -> HeldInstallation?

    /// The installation that has this key, or `nil` if none is held.
    func installation(withThumbprint thumbprint: KeyThumbprint) async throws -> InstallationRecord?

    /// Up to `limit` installations that have proved their key and have this hint, the latest registered first.
    func provedInstallations(withHint keyedHint: Bytes32, limit: Int) async throws -> [InstallationRecord]

    /// Sets `lastProvedAt`. Returns false if there is no such installation.
    func markProved(_ installation: InstallationIdentity, at time: Timestamp) async throws -> Bool

    /// Inserts the link. If the two are linked already, it changes only the re-enrolled key, and only if `link` has
    /// one. Returns false if there is no such installation.
    func upsert(_ link: AccountLink) async throws -> Bool

    /// The installation's links to accounts, the oldest first.
    func links(to installation: InstallationIdentity) async throws -> [AccountLink]

    /// The account's links to installations, the oldest first.
    func links(of account: AccountID) async throws -> [AccountLink]

    /// The key's switch-off, or `nil` if it is switched on. A switch-off belongs to the key, whether or not it is
    /// registered.
    func switchOff(of thumbprint: KeyThumbprint) async throws -> SwitchOff?

    /// Switches the key off in place of any earlier switch-off, or with `nil` switches it on again.
    func setSwitchOff(_ switchOff: SwitchOff?, of thumbprint: KeyThumbprint) async throws

    /// Removes the record and its links. Its switch-off stays.
    func erase(_ installation: InstallationIdentity) async throws

    /// Removes the account's links with their re-enrolled keys. The installations stay.
    func eraseLinks(of account: AccountID) async throws

    /// Removes up to `limit` installations that have no link, and were either registered before `unprovedBefore` and
    /// never proved, or last proved before `idleBefore`. Returns how many.
    func sweepInstallations(unprovedBefore: Timestamp, idleBefore: Timestamp, limit: Int) async throws -> Int
}
