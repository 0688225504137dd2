/// The web site and the apps that it vouches for. Sign-in is off while anything is ``missing``.
///
/// ```swift
/// var site = HandoffSite()
/// site.isEnabled = true
/// site.origin = "https://example.com"
/// site.servesRealAccounts = true
/// site.hasTrustedCertificate = true
/// site.hasSecureCookies = true
/// site.platforms = [.ios]
/// site.appleApps = [AppleApp(teamID: "ABCDE12345", bundleID: "com.example.wallet")]
/// ```
public struct HandoffSite: Sendable {
    /// Whether sign-in is on, which it is not by default. This is the kill switch, though open sessions outlast it.
    public var isEnabled: Bool = false
    /// The site's origin, such as `https://example.com`, in lower case and with no port or path.
    public var origin: String = ""

    // The library cannot see these three, so you vouch for them.

    /// Your word that this deployment is meant for real accounts, in a beta or in production.
    public var servesRealAccounts: Bool = false
    /// Your word that an ordinary browser on another machine opened the origin without a warning.
    public var hasTrustedCertificate: Bool = false
    /// Your word that the cookies of the web session are `Secure` and `HttpOnly`.
    public var hasSecureCookies: Bool = false

    /// The platforms on which sign-in is offered, by default both. Leave out one for which you have no app.
    public var platforms: Set<PhonePlatform> = Set(PhonePlatform.allCases)
    /// The iOS apps that the callback may open.
    public var appleApps: [AppleApp] = []
    /// The Android apps that the callback may open.
    ///
    /// Give each the certificate that signs the installed app, which under Play App Signing is not the upload key's.
    public var androidApps: [AndroidApp] = []

    /// Makes a site that is switched off, and has no origin and no app.
    public init() {}

    /// Every precondition that does not hold. The site is ready when there is none.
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
    /// The precondition's name, such as `secure_cookies`.
    public let id: String
    /// What to do so that the precondition holds.
    public let description: String

    private init(_ id: String, _ description: String) {
        self.id = id
        self.description = description
    }

    /// ``HandoffSite/isEnabled`` is set.
    public static let enabled: Self = Self("enabled", "switch sign-in on")
    /// ``HandoffSite/origin`` is `https://` and a lower-case host name, with no port or path.
    public static let origin: Self = Self(
        "origin", "give the origin as https:// and a lower-case host name, with no port or path")
    /// ``HandoffSite/servesRealAccounts`` is set.
    public static let realAccounts: Self = Self("real_accounts", "confirm that this deployment is for real accounts")
    /// ``HandoffSite/hasTrustedCertificate`` is set.
    public static let trustedCertificate: Self = Self(
        "trusted_certificate", "confirm that an ordinary browser trusts the certificate")
    /// ``HandoffSite/hasSecureCookies`` is set.
    public static let secureCookies: Self = Self("secure_cookies", "confirm that the web session's cookies are secure")
    /// At least one platform is offered.
    public static let platforms: Self = Self("platforms", "offer at least one platform")
    /// If iOS is offered, there is an iOS app, and each has a well-formed team ID and bundle ID.
    public static let appleApps: Self = Self("apple_apps", "give each iOS app's ten-character team ID and bundle ID")
    /// If Android is offered, there is an Android app, and each has a well-formed package and a signer.
    public static let androidApps: Self = Self(
        "android_apps", "give each Android app's package and its signing certificate's SHA-256")
    /// Apple's association file arrives as JSON, with our entries and no redirect.
    ///
    /// Only ``AppHandoff/missingPreconditions(isolation:fetching:)`` checks this.
    public static let appleFile: Self = Self(
        "apple_file", "serve Apple's file with our entries as JSON, with no redirect")
    /// Android's association file arrives as JSON, with our entries and no redirect.
    ///
    /// Only ``AppHandoff/missingPreconditions(isolation:fetching:)`` checks this.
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
    /// Whether this can be a bundle ID or a package. In particular, it has no wildcard.
    fileprivate var isReverseDNSName: Bool {
        let labels = pieces(between: ".")
        return labels.count > 1 && labels.allSatisfy { $0.isUnreserved(1...128) }
    }
}
