internal import CNecessaryCrypto
import NecessaryCore

extension KeyCoordinates {
    func isOnCurve() throws -> Bool {
        try withPointers { necessary_p256_is_on_curve($0, $1) }.answer(to: "importing a public key")
    }

    /// Whether `signature` is this key's over the digest. It throws for a point that is not on the curve, since a
    /// stored key like that is the store's fault and not the phone's.
    package func isValidSignature(_ signature: [UInt8], forDigest digest: Bytes32) throws -> Bool {
        let verdict = withPointers { x, y in
            digest.withPointer { necessary_p256_verify(x, y, $0, signature, signature.count) }
        }
        return try verdict.answer(to: "loading the key for a signature")
    }

    private func withPointers(_ body: (UnsafeRawPointer, UnsafeRawPointer) -> NecessaryVerdict) -> NecessaryVerdict {
        x.withPointer { x in y.withPointer { y in body(x, y) } }
    }
}
