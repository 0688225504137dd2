/// Where a configuration that passed the app's checks sends it.
struct OfferedPaths {
    let authorization: String
    let exchange: String

    init(configuration: [UInt8], origin: String, platform: PhonePlatform, version: ClientVersion) throws(SignInFailure)
    {
        guard configuration.count <= 65_536, let document = try? JSONObject(parsing: configuration),
            let contract = document["contractVersion"]?.integer
        else { throw .configurationUnreadable }
        guard contract == Contract.version else { throw .contractUnsupported }
        guard let offer = document["authentication"]?["nativeSignIn"], offer["enabled"]?.bool == true,
            offer["clients"]?.array?.contains(.string(platform.rawValue)) == true
        else { throw .signInDisabled }
        guard document["origin"] == .string(origin) else { throw .originNotApproved }
        guard offer["codeChallengeMethods"]?.array?.contains(.string(Contract.challengeMethod)) == true else {
            throw .s256NotOffered
        }
        guard let authorization = offer["authorizationPath"]?.string, authorization.isRootedPath,
            let exchange = offer["exchangePath"]?.string, exchange.isRootedPath
        else { throw .pathNotRelative }
        // The server enforces the minimum. Here it only spares the person a browser that would turn them away.
        let minimum = offer["minimumAppVersions"]?[platform.rawValue]?.string.flatMap(ClientVersion.init)
        guard !version.isEarlier(than: minimum) else { throw .appTooOld }
        self.authorization = authorization
        self.exchange = exchange
    }
}
