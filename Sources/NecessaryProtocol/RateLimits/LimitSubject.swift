#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

/// Whom a limit counts.
package enum LimitSubject {
    case address(String?)
    case installation(InstallationIdentity)
    case account(AccountID)
    /// Everything of one name, such as an application.
    case named(String)
    /// One address within that.
    case addressWithin(String, String?)

    /// Keyed, so that a copy of the store shows no address.
    func digest(with key: SecretKey) throws -> Bytes32 {
        switch self {
        case .address(let address): try key.authenticate(address.map(Self.network) ?? [])
        case .installation(let installation): try key.authenticate(installation.thumbprint.digest.bytes)
        case .account(let account): try key.authenticate(Array(account.text.utf8))
        case .named(let name): try key.authenticate(Array(name.utf8))
        case .addressWithin(let name, let address):
            try key.authenticate(FieldWriter().adding(name).bytes + (address.map(Self.network) ?? []))
        }
    }

    /// An IPv4 address, or the first 64 bits of an IPv6 one, since one subscriber has all that follow. A port or a
    /// zone is ignored.
    private static func network(of address: String) throws -> [UInt8] {
        var host = address.filter { !$0.isWhitespace }[...]
        if host.first == "[" {
            host = host.dropFirst().prefix { $0 != "]" }
        } else if host.count(where: { $0 == ":" }) == 1 {
            host = host.prefix { $0 != ":" }
        }
        let text = String(host.prefix { $0 != "%" })
        var bytes = [UInt8](repeating: 0, count: 16)
        if inet_pton(AF_INET, text, &bytes) == 1 { return Array(bytes[..<4]) }
        guard inet_pton(AF_INET6, text, &bytes) == 1 else {
            // Counted together instead, every phone would share one limit, and a stranger could use it up.
            throw CouldNotCheck(.misuse, "clientAddress is no IP address: \(address.quoted)")
        }
        let isMappedIPv4 = bytes.starts(with: [UInt8](repeating: 0, count: 10) + [0xFF, 0xFF])
        return Array(isMappedIPv4 ? bytes[12...] : bytes[..<8])
    }
}
