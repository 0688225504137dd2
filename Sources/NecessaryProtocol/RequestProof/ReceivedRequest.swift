/// What a request proof and a step-up proof must both say about the request that they came with.
struct ReceivedRequest: Sendable {
    /// Each kind of proof has its own reason for each comparison.
    struct Mismatches {
        let installation: RefusalReason
        let method: RefusalReason
        let path: RefusalReason
        let query: RefusalReason
        let body: RefusalReason
        let token: RefusalReason
    }

    let installation: InstallationID
    let description: RequestDescription
    let tokenSHA256: Bytes32

    /// No detail shows a query or a hash, since either can give a secret away.
    func requireNamed(by proof: SignedClaims, else reasons: Mismatches) throws(Refusal) {
        try proof.requireInstallation(installation, else: reasons.installation)
        let signed = try RequestDescription(claims: proof.claims)
        guard signed.method.hasSameBytes(as: description.method) else {
            throw Refusal(reasons.method, "signed \(signed.method.quoted), received \(description.method.quoted)")
        }
        guard signed.path.hasSameBytes(as: description.path) else {
            // A likely mistake is to sign the query as part of the path.
            let path = String(decoding: signed.path.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self)
            let rest = path.utf8.count < signed.path.utf8.count ? " with a query" : ""
            throw Refusal(reasons.path, "signed \(path.quoted)\(rest), received \(description.path.quoted)")
        }
        guard signed.query.hasSameBytes(as: description.query) else {
            let (theirs, ours) = (signed.query.utf8, description.query.utf8)
            let common = zip(theirs, ours).prefix { $0 == $1 }.count
            throw Refusal(
                reasons.query, "signed \(theirs.count) bytes, received \(ours.count); they differ from byte \(common)")
        }
        guard signed.bodySHA256 == description.bodySHA256 else { throw Refusal(reasons.body) }
        guard try proof.claims.digest("access_token_sha256").equalsInConstantTime(tokenSHA256) else {
            throw Refusal(reasons.token)
        }
    }
}
