/// The paths and headers of the contract. Each path is whole, as it follows the origin.
public struct HandoffNames: Sendable {
    public var configurationPath: String = "/api/client/v1/config"
    public var authorizationPath: String = "/native/sign-in"
    public var callbackPath: String = "/native/sign-in/complete"
    public var exchangePath: String = "/api/client/v1/auth/exchange"
    public var sessionPath: String = "/api/client/v1/session"
    public var clientHeader: String = "X-Client"
    public var appVersionHeader: String = "X-App-Version"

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
