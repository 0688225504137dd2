#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

/// A client's address, as gateways write it.
package enum ClientAddress {
    /// The 96 bits before an IPv4 address that is mapped, or that has come through NAT64's well-known prefix.
    private static let ipv4Prefixes: [[UInt8]] = [
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF], [0, 0x64, 0xFF, 0x9B, 0, 0, 0, 0, 0, 0, 0, 0],
    ]
    /// `64:ff9b:1::/48`, in which each NAT64 gateway chooses where the IPv4 address goes.
    private static let localTranslationPrefix: [UInt8] = [0, 0x64, 0xFF, 0x9B, 0, 1]

    /// What stands for one subscriber: an IPv4 address, or the first 64 bits of an IPv6 one.
    package static func network(of address: String) throws -> [UInt8] {
        let written = address.filter { !$0.isWhitespace }
        // A last group is a port only if the whole is no address.
        guard let bytes = parse(written) ?? withoutPort(written).flatMap(parse) else {
            // This is a fault, because counting such requests together would give every phone one limit, which a
            // stranger could use up.
            throw CouldNotCheck(.misuse, "clientAddress is no IP address: \(address.quoted)")
        }
        if bytes.count == 4 || bytes.starts(with: localTranslationPrefix) { return bytes }
        let holdsIPv4 = ipv4Prefixes.contains { bytes.starts(with: $0) }
        return Array(holdsIPv4 ? bytes[12...] : bytes[..<8])
    }

    /// The address's bytes. Brackets, whatever follows them, and a zone are ignored.
    private static func parse(_ written: String) -> [UInt8]? {
        let host = written.first == "[" ? written.dropFirst().prefix { $0 != "]" } : written[...]
        let text = String(host.prefix { $0 != "%" })
        var bytes = [UInt8](repeating: 0, count: 16)
        if inet_pton(AF_INET, text, &bytes) == 1 { return Array(bytes[..<4]) }
        return inet_pton(AF_INET6, text, &bytes) == 1 ? bytes : nil
    }

    private static func withoutPort(_ written: String) -> String? {
        guard let colon = written.lastIndex(of: ":") else { return nil }
        let host = written[..<colon]
        let isPort = UInt16(written[colon...].dropFirst()) != nil
        return isPort || !host.contains(":") ? String(host) : nil
    }
}
