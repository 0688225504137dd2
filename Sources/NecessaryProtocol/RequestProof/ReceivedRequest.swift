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

    /// Refuses a proof that names another request. No detail shows a query or a hash, since either can give a secret
    /// away.
    func requireNamed(by proof: SignedClaims, else reasons: Mismatches) throws(Refusal) {
        try proof.requireInstallation(installation, else: reasons.installation)
        let method = try proof.text("method")
        let path = try proof.text("path")
        let query = try proof.text("query")
        let bodySHA256 = try proof.digest("body_sha256")

        guard method.isString(description.method) else {
            throw Refusal(
                reasons.method, "signed \(try proof.string("method").quoted), received \(description.method.quoted)")
        }
        guard path.isString(description.path) else {
            throw Refusal(reasons.path, difference(ofPath: try proof.string("path")))
        }
        guard query.isString(description.query) else {
            throw Refusal(reasons.query, difference(ofQuery: try proof.string("query")))
        }
        guard bodySHA256 == description.bodySHA256 else { throw Refusal(reasons.body) }
        guard try proof.digest("access_token_sha256").equalsInConstantTime(tokenSHA256) else {
            throw Refusal(reasons.token)
        }
    }

    /// Says how the paths differ. A likely mistake is to sign the query as part of the path, so that part is left out.
    private func difference(ofPath signed: String) -> String {
        let path = String(decoding: signed.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self)
        let rest = path.utf8.count < signed.utf8.count ? " with a query" : ""
        return "signed \(path.quoted)\(rest), received \(description.path.quoted)"
    }

    private func difference(ofQuery signed: String) -> String {
        let received = description.query
        let common = zip(signed.utf8, received.utf8).prefix { $0 == $1 }.count
        return "signed \(signed.utf8.count) bytes, received \(received.utf8.count); they differ from byte \(common)"
    }
}
