import NecessaryTesting

/// A `.p8` file of this P-256 private key, as Windows saves it. The key 1 has the curve's generator as its public key.
public func p8(of scalar: [UInt8] = Array(repeating: 0, count: 31) + [1]) -> String {
    let key = DERWriter.sequence(DERWriter.integer(1), DERWriter.octets(scalar))
    let algorithm = Array(KeyCoordinates(x: .zero, y: .zero).keyInfo[2..<23])
    let info = DERWriter.sequence(DERWriter.integer(0), algorithm, DERWriter.octets(key))
    return "-----BEGIN PRIVATE KEY-----\r\n\(Base64.encode(info))\r\n-----END PRIVATE KEY-----\r\n"
}
