/// The paths and headers of the contract. Each path is whole, as it follows the origin.
public struct HandoffNames: Sendable {
    /// The path from which the app reads the configuration. `/api/client/v1/config` by default.
    public var configurationPath: String = "/api/client/v1/config"
    /// The path that the app opens in the browser. `/native/sign-in` by default.
    public var authorizationPath: String = "/native/sign-in"
    /// The path of the link that leads back to the app. `/native/sign-in/complete` by default.
    public var callbackPath: String = "/native/sign-in/complete"
    /// The path at which the app exchanges its code. `/api/client/v1/auth/exchange` by default.
    public var exchangePath: String = "/api/client/v1/auth/exchange"
    /// The path at which the app reads or ends its session. `/api/client/v1/session` by default.
    public var sessionPath: String = "/api/client/v1/session"
    /// The header in which the exchange names its platform. `X-Client` by default.
    public var clientHeader: String = "X-Client"
    /// The header in which the exchange names the app's version. `X-App-Version` by default.
    public var appVersionHeader: String = "X-App-Version"

    /// Makes the default names.
    public init() {}

    func validate() throws(ConfigurationError) {
        let paths = [configurationPath, authorizationPath, callbackPath, exchangePath, sessionPath]
        if let path = paths.first(where: { !$0.isRootedPath }) {
            throw ConfigurationError("\(path.quoted) is no plain path, such as /native/sign-in")
        }
        guard Set(paths + PhonePlatform.allCases.map(\.associationPath)).count == paths.count + 2 else {
            throw ConfigurationError("two parts of the sign-in have one path")
        }
        guard clientHeader.isUnreserved(1...64), appVersionHeader.isUnreserved(1...64),
            !clientHeader.equalsIgnoringASCIICase(appVersionHeader)
        else { throw ConfigurationError("the client and the app's version need a header name each") }
    }
}
