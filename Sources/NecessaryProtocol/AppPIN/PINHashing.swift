/// Makes and compares what is stored of a PIN.
struct PINHashing: Sendable {
    private static let format: Int = 1

    let keys: PurposeKeys
    let hasher: any PINHasher
    let queue: HashQueue

    func verifier(for pin: String, of account: AccountID) async throws -> PINVerifier {
        let secret = try keys.current.secret(for: pin, of: account)
        let hash = try await queue.run { try hasher.hash(secret) }
        return PINVerifier(format: Self.format, keyID: keys.currentID, hash: hash)
    }

    func matches(_ pin: String, of account: AccountID, _ verifier: PINVerifier) async throws -> Bool {
        guard verifier.format == Self.format else {
            throw CouldNotCheck(.pinHashUnavailable, "the PIN is stored in format \(verifier.format), which is unknown")
        }
        guard let key = keys[verifier.keyID] else {
            throw CouldNotCheck(.pinKeyMissing, "the PIN is stored under key \(verifier.keyID)")
        }
        let secret = try key.secret(for: pin, of: account)
        return try await queue.run { try hasher.matches(secret, hash: verifier.hash) }
    }
}

extension SecretKey {
    /// What the slow hash is given. With a copy of the database and no key, nobody can try a single PIN.
    fileprivate func secret(for pin: String, of account: AccountID) throws -> Bytes32 {
        try authenticate(FieldWriter().adding(account.text).adding(pin).bytes)
    }
}
