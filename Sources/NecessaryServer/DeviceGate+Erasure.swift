extension DeviceGate {
    /// Forgets a person in every module, with each of their phones that no other account uses. End their sessions too:
    /// the gate refuses them only until the account signs in on that key again.
    ///
    /// A switch-off or a fraud mark on a key stays, so that erasure does not shed it. This checks no authorisation.
    ///
    /// - Throws: The store's own error, after which you call it again.
    public func erase(account: AccountID) async throws {
        // The phones go first, since only the account's links lead to them.
        for installation in try await verifier.installations(of: account) {
            guard installation.links.allSatisfy({ $0.account == account }) else { continue }
            try await erase(installation.identity)
        }
        backlog.forget(account)
        try await verifier.erase(account: account)
    }

    /// Forgets a phone in every module, and ends all trust in its key. The gate refuses its sessions until it signs
    /// in again, and then it is a new phone. What its accounts did stays in their history.
    ///
    /// A switch-off or a fraud mark on the key stays, so that erasure does not shed it. This checks no authorisation.
    ///
    /// - Throws: The store's own error, after which you call it again.
    public func erase(_ installation: InstallationIdentity) async throws {
        backlog.forget(installation.id)
        // Its releases are withdrawn first, since they no longer name the phone once it is erased.
        for account in try await verifier.phones.accounts(on: installation) {
            try await risk?.endLink(of: account, to: installation.thumbprint)
        }
        try await verifier.erase(installation)
    }
}
