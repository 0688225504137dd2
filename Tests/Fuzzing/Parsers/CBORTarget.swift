import NecessaryTesting

/// CBOR, and the two things that are read from it without a signature check of their own.
struct CBORTarget: ParserTarget {
    /// What precedes the key in an attestation's authenticator data.
    private static let credentialHead: [UInt8] =
        [UInt8](repeating: 0, count: 37) + "appattestdevelop".utf8 + [0, 32] + Bytes32.zero.bytes

    var seeds: [[UInt8]] {
        let items: [CBOR] = [
            .array([.integer(.min), .integer(.max), .simple(22), .text(Array("é".utf8))]),
            .map([.integer(1): .integer(8), .integer(3): .text(Array("Maker".utf8)), .integer(6): .simple(21)]),
            .named([
                "apple_validation_category_01": .bytes([4, 0, 0, 0]), "apple_bundle_version_01": .text([0x31]),
            ]),
        ]
        return items.map(\.encoded) + [[0x19, 1, 0], [0x58, 1, 0], [UInt8](repeating: 0x81, count: 31) + [0]]
    }

    func check(_ input: [UInt8]) throws -> Bool {
        let item = CBOR(whole: input)
        try checkReaders(of: input, isMap: item?.map != nil)
        guard let item else { return false }
        try require(CBOR(whole: item.encoded) == item, "it reads back")
        try require(CBOR(whole: input.dropLast()) == nil, "no byte may be missing")
        try require(CBOR(whole: input + [0]) == nil, "nothing may follow the item")
        let depth = depth(of: item)
        try require(depth <= 32, "it is at most 32 deep")
        try require(CBOR(whole: [0x81] + input) == (depth < 32 ? .array([item]) : nil), "it reads the same in an array")
        try require(CBOR(whole: [0xA2] + input + [0] + item.encoded + [1]) == nil, "no key comes twice, however spelt")
        return true
    }

    private func checkReaders(of input: [UInt8], isMap: Bool) throws {
        try require((AndroidProvisioning(cbor: input) != nil) == isMap, "any map is provisioning information")
        var data = try AuthenticatorData(Self.credentialHead + [0xA0] + input)
        _ = try data.takeCredential()
        try require(((try? data.extensions()) != nil) == (isMap || input.isEmpty), "extensions are one map, or absent")
        data = try AuthenticatorData(Self.credentialHead + input)
        try require((try? data.takeCredential()) != nil || !isMap, "any map is a credential's key")
    }

    private func depth(of item: CBOR) -> Int {
        1 + ((item.array ?? item.map.map { Array($0.values) } ?? []).map(depth).max() ?? 0)
    }
}
