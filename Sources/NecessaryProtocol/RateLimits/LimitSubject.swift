/// Whom a limit counts.
package enum LimitSubject {
    case address(String?)
    case installation(InstallationIdentity)
    case account(AccountID)
    /// Everything of one name, such as an application.
    case named(String)
    /// One address within everything of one name.
    case addressWithin(String, String?)

    /// What stands for the subject in a store. It is keyed, so that a copy of the store shows no address.
    func digest(with key: SecretKey) throws -> Bytes32 {
        switch self {
        case .address(let address): try key.authenticate(address.map(ClientAddress.network(of:)) ?? [])
        case .installation(let installation): try key.authenticate(installation.thumbprint.digest.bytes)
        case .account(let account): try key.authenticate(Array(account.text.utf8))
        case .named(let name): try key.authenticate(Array(name.utf8))
        case .addressWithin(let name, let address):
            try key.authenticate(FieldWriter().adding(name).bytes + (address.map(ClientAddress.network(of:)) ?? []))
        }
    }

}
