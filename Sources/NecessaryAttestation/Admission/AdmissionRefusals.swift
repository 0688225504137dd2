extension RefusalCode {
    public static let appCredentialsRequired: Self = Self(
        "app_credentials_required", status: 401, next: .stop,
        message: "This request has no credential for its application.")
    public static let invalidApp: Self = Self(
        "invalid_app", status: 401, next: .stop, message: "There is no such application.")
    public static let originNotAllowed: Self = Self(
        "origin_not_allowed", status: 403, next: .stop, message: "This origin is not allowed.")
    public static let attestationRequired: Self = Self(
        "attestation_required", status: 403, next: .attest, message: "This needs a stronger attestation.")
    public static let attestationKeyUnknown: Self = Self(
        "attestation_key_unknown", status: 403, next: .attest, message: "The App Attest key is not registered.")
    public static let attestationNotConfigured: Self = Self(
        "attestation_not_configured", status: 403, next: .stop, message: "The application has no native app.")
    public static let developmentModeRequired: Self = Self(
        "development_mode_required", status: 403, next: .stop,
        message: "This device can sign in only in development mode.")
    public static let codeRequestsLimited: Self = limited("code_requests_limited")
    public static let developmentSignInsLimited: Self = limited("development_sign_ins_limited")
    public static let degradedSignInsLimited: Self = limited("degraded_sign_ins_limited")

    private static func limited(_ name: String) -> Self {
        Self(name, status: 429, next: .wait, message: "This hour's limit has been reached.")
    }
}

extension NextStep {
    public static let attest: Self = Self(rawValue: "attest")
}

extension RefusalReason {
    public static let applicationUnknown: Self = Self("ADMIT-1", .invalidApp, "the application is unknown or disabled")
    public static let originNotAllowed: Self = Self(
        "ADMIT-2", .originNotAllowed, "the origin is not on the application's list")
    public static let credentialMissing: Self = Self(
        "ADMIT-3", .appCredentialsRequired, "there is no allowed origin, API key or attested session")
    public static let nativeAppMissing: Self = Self(
        "ADMIT-4", .appCredentialsRequired, "the application has no native app")
    public static let attestationMissing: Self = Self("ADMIT-5", .appCredentialsRequired, "there is no attestation")
    public static let developmentModeEnded: Self = Self(
        "ADMIT-6", .appCredentialsRequired, next: .signIn, "the session is from development mode, which has ended")
    public static let hardwareTrustNeeded: Self = Self(
        "ADMIT-7", .attestationRequired, "a text message needs hardware trust")
    public static let attestationNotConfigured: Self = Self(
        "ADMIT-8", .attestationNotConfigured, "there is no native app to check the attestation against")
    public static let appAttestKeyUnknown: Self = Self(
        "ADMIT-9", .attestationKeyUnknown, "the App Attest key is not held")
    public static let developmentModeOff: Self = Self(
        "ADMIT-10", .developmentModeRequired, "the device cannot attest, and development mode is off")
    public static let degradedDeviceRefused: Self = Self(
        "ADMIT-11", .attestationFailed, next: .stop, "the application refuses degraded devices")
    public static let tooManyUnattestedCodes: Self = Self(
        "ADMIT-12", .codeRequestsLimited, "too many codes without an attestation")
    public static let tooManyDevelopmentSignIns: Self = Self(
        "ADMIT-13", .developmentSignInsLimited, "too many development sign-ins")
    public static let tooManyDegradedSignInsOfAddress: Self = Self(
        "ADMIT-14", .degradedSignInsLimited, "too many degraded sign-ins from one address")
    public static let tooManyDegradedSignIns: Self = Self(
        "ADMIT-15", .degradedSignInsLimited, "too many degraded sign-ins")
    public static let tooManyAttestations: Self = Self(
        "ADMIT-16", .rateLimited, "too many attestations from one address")
    public static let installationNotTrusted: Self = Self(
        "ADMIT-17", .attestationRequired, "the installation lacks the trust that the route requires")
    /// The App Attest key vouches for as many installations as it may. Its code has the app register a new one.
    public static let appAttestKeyOverused: Self = Self(
        "ADMIT-18", .attestationKeyUnknown, "the App Attest key vouches for too many installations")
    /// One address has caused too many calls to Google.
    public static let tooManyIntegrityTokensOfAddress: Self = Self(
        "ADMIT-19", .rateLimited, "too many Play Integrity tokens from one address")
    /// One installation has caused too many calls to Google.
    public static let tooManyIntegrityTokensOfInstallation: Self = Self(
        "ADMIT-20", .rateLimited, "too many Play Integrity tokens of one installation")
    /// A Play Integrity token over a payload holds, and gives only `degraded` trust.
    public static let payloadNotFromHardware: Self = Self(
        "ADMIT-21", .attestationFailed, next: .stop, "a token over a payload needs hardware trust")

    /// What the application or the request lacks, and what its developer can do.
    fileprivate var advice: (missing: String?, step: String)? {
        switch self {
        case .credentialMissing: ("credential", "Allow the origin, send an API key, or sign in from an attested build.")
        case .nativeAppMissing: ("native_registration", "Register the application's iOS and Android apps.")
        case .attestationMissing: ("attestation", "Send an attestation with the request.")
        case .developmentModeEnded: ("development_mode", "Sign in again from an attested build.")
        case .originNotAllowed: (nil, "Add the origin to the application.")
        case .attestationNotConfigured: (nil, "Register the application's iOS and Android apps.")
        case .appAttestKeyUnknown, .appAttestKeyOverused: (nil, "Register a new key, and try again.")
        case .developmentModeOff:
            (nil, "Use a real phone, or development mode on an application that is not marked production.")
        default: nil
        }
    }
}

extension Refusal {
    func naming(_ application: ApplicationID) -> Refusal {
        var named = self
        named.detailsForPhone["app_id"] = .string(application.description)
        named.detailsForPhone["missing"] = reason.advice?.missing.map(JSONValue.string)
        named.detailsForPhone["next_steps"] = reason.advice.map { [.string($0.step)] }
        return named
    }

    /// The refusal with its details under `data`, and for a 401 with the code as the whole `error`, as sign-in clients
    /// that are not Necessary SDKs read it.
    public var admissionAnswer: DeviceAnswer {
        var data = detailsForPhone
        data["reference"] = .string(reference)
        let error: JSONValue =
            code.status == 401 ? .string(code.name) : ["code": .string(code.name), "message": .string(code.message)]
        return DeviceAnswer(
            status: code.status, headers: answer.headers,
            body: JSONValue.object(["error": error, "data": .object(data)]).serialized())
    }
}
