extension CallbackResult {
    /// Reads a callback's URL. It compares bytes and uses no URL parser, so what one would fold, decode or repair is
    /// refused.
    init(url: String, origin: String, path expectedPath: String) throws(SignInFailure) {
        guard url.utf8.count <= Contract.longestMessage, url.utf8.allSatisfy({ (0x21...0x7E).contains($0) }) else {
            throw .callbackMalformed
        }
        guard let rest = url.after("https://") else { throw .schemeNotHTTPS }
        guard !rest.contains("#") else { throw .fragmentPresent }
        let (location, query) = rest.cut(at: "?")
        let (authority, path) = location.cut(at: "/")
        guard !authority.contains("@") else { throw .userInfoPresent }
        guard !authority.contains(":") else { throw .portPresent }
        guard origin.hasSameBytes(as: "https://" + authority) else { throw .hostMismatch }
        guard let path, expectedPath.hasSameBytes(as: "/" + path) else { throw .pathMismatch }
        guard let result = query.flatMap(Parameters.init).flatMap(CallbackResult.init) else { throw .resultMalformed }
        self = result
    }
}
