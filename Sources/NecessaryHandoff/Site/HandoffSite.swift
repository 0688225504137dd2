/// The web site and the apps that it vouches for. Sign-in is off while anything is ``missing``.
public struct HandoffSite: Sendable {
    /// The kill switch.
    public var isEnabled: Bool = false
    /// Such as `https://example.com`.
    public var origin: String = ""

    // The library cannot see these three, so you vouch for them.
    /// This deployment is meant for real accounts, in a beta or in production.
    public var servesRealAccounts: Bool = false
    /// An ordinary browser on another machine opened the origin without a warning.
    public var hasTrustedCertificate: Bool = false
    /// The cookies of the web session are `Secure` and `HttpOnly`.
    public var hasSecureCookies: Bool = false

    /// Leave out a platform for which you have no app.
    public var platforms: Set<PhonePlatform> = Set(PhonePlatform.allCases)
    public var appleApps: [AppleApp] = []
    /// With the certificate that signs the installed app, which under Play App Signing is not the upload key's.
    public var androidApps: [AndroidApp] = []

    public init() {}

    /// The readiness check: every precondition that does not hold.
    public var missing: [HandoffPrecondition] {
        let apple = platforms.contains(.ios)
        let android = platforms.contains(.android)
        let conditions: [(HandoffPrecondition, holds: Bool)] = [
            (.enabled, isEnabled), (.origin, origin.isRootOrigin), (.realAccounts, servesRealAccounts),
            (.trustedCertificate, hasTrustedCertificate), (.secureCookies, hasSecureCookies),
            (.platforms, !platforms.isEmpty),
            (.appleApps, !apple || (!appleApps.isEmpty && appleApps.allSatisfy(\.isLinkable))),
            (.androidApps, !android || (!androidApps.isEmpty && androidApps.allSatisfy(\.isLinkable))),
        ]
        return conditions.filter { !$0.holds }.map(\.0)
    }

    func requireReady(else reason: RefusalReason = .handoffNotReady) throws(Refusal) {
        let missing = missing
        guard missing.isEmpty else { throw Refusal(reason, "missing: \(missing.map(\.id).joined(separator: ", "))") }
    }
}

/// Something that must hold before sign-in is offered. Its description says what to do.
public struct HandoffPrecondition: Hashable, Sendable, CustomStringConvertible {
    public let id: String
    public let description: String

    private init(_ id: String, _ description: String) {
        self.id = id
        self.description = description
    }

    public static let enabled: Self = Self("enabled", "switch sign-in on")
    public static let origin: Self = Self(
        "origin", "give the origin as https:// and a lower-case host name, with no port or path")
    public static let realAccounts: Self = Self("real_accounts", "confirm that this deployment is for real accounts")
    public static let trustedCertificate: Self = Self(
        "trusted_certificate", "confirm that an ordinary browser trusts the certificate")
    public static let secureCookies: Self = Self("secure_cookies", "confirm that the web session's cookies are secure")
    public static let platforms: Self = Self("platforms", "offer at least one platform")
    public static let appleApps: Self = Self("apple_apps", "give each iOS app's ten-character team ID and bundle ID")
    public static let androidApps: Self = Self(
        "android_apps", "give each Android app's package and its signing certificate's SHA-256")
    public static let appleFile: Self = Self(
        "apple_file", "serve Apple's file with our entries as JSON, with no redirect")
    public static let androidFile: Self = Self(
        "android_file", "serve Android's file with our entries as JSON, with no redirect")
}

extension AppleApp {
    fileprivate var isLinkable: Bool { TeamID.parse(teamID) != nil && bundleID.isReverseDNSName }
}

extension AndroidApp {
    fileprivate var isLinkable: Bool { package.isReverseDNSName && signerSHA256 != .zero }
}

extension String {
    /// In particular, it has no wildcard.
    fileprivate var isReverseDNSName: Bool {
        let labels = pieces(between: ".")
        return labels.count > 1 && labels.allSatisfy { $0.isUnreserved(1...128) }
    }
}
