extension RefusalCode {
    /// 401: the request has no credential that its application accepts for the action.
    public static let appCredentialsRequired: Self = Self(
        "app_credentials_required", status: 401, next: .stop,
        message: "This request has no credential for its application.")
    /// 401: the application is unknown or disabled.
    public static let invalidApp: Self = Self(
        "invalid_app", status: 401, next: .stop, message: "There is no such application.")
    /// 403: the request's `Origin` is not on the application's list.
    public static let originNotAllowed: Self = Self(
        "origin_not_allowed", status: 403, next: .stop, message: "This origin is not allowed.")
    /// 403: the action needs more trust than the phone has, so the app should attest.
    public static let attestationRequired: Self = Self(
        "attestation_required", status: 403, next: .attest, message: "This needs a stronger attestation.")
    /// 403: the App Attest key cannot be used, so the app should register a new one.
    public static let attestationKeyUnknown: Self = Self(
        "attestation_key_unknown", status: 403, next: .attest, message: "The App Attest key is not registered.")
    /// 403: the server is not set up to check this kind of attestation.
    public static let attestationNotConfigured: Self = Self(
        "attestation_not_configured", status: 403, next: .stop, message: "The application has no native app.")
    /// 403: a simulator or an emulator called while development mode was off.
    public static let developmentModeRequired: Self = Self(
        "development_mode_required", status: 403, next: .stop,
        message: "This device can sign in only in development mode.")
    /// 429: the application has reached its cap on e-mail codes without an attestation.
    public static let codeRequestsLimited: Self = limited("code_requests_limited")
    /// 429: the application has reached its cap on `development` sessions.
    public static let developmentSignInsLimited: Self = limited("development_sign_ins_limited")
    /// 429: the application or the address has reached its cap on `degraded` sessions.
    public static let degradedSignInsLimited: Self = limited("degraded_sign_ins_limited")

    private static func limited(_ name: String) -> Self {
        Self(name, status: 429, next: .wait, message: "This hour's limit has been reached.")
    }
}

extension NextStep {
    /// The app should attest, with a new App Attest key if its own is unknown, and then try again.
    public static let attest: Self = Self(rawValue: "attest")
}

extension RefusalReason {
    /// `ADMIT-1`: the application does not exist or is disabled.
    public static let applicationUnknown: Self = Self("ADMIT-1", .invalidApp, "the application is unknown or disabled")
    /// `ADMIT-2`: the request's `Origin` is not on the application's list.
    public static let originNotAllowed: Self = Self(
        "ADMIT-2", .originNotAllowed, "the origin is not on the application's list")
    /// `ADMIT-3`: the API key is not the application's, or a later request has no credential at all.
    public static let credentialMissing: Self = Self(
        "ADMIT-3", .appCredentialsRequired, "there is no allowed origin, API key or attested session")
    /// `ADMIT-4`: the request has no credential, and the application has no iOS or Android app.
    public static let nativeAppMissing: Self = Self(
        "ADMIT-4", .appCredentialsRequired, "the application has no native app")
    /// `ADMIT-5`: a sign-in or a guest session has no attestation, API key or origin.
    public static let attestationMissing: Self = Self("ADMIT-5", .appCredentialsRequired, "there is no attestation")
    /// `ADMIT-6`: the session is from a spell of development mode that has ended.
    public static let developmentModeEnded: Self = Self(
        "ADMIT-6", .appCredentialsRequired, next: .signIn, "the session is from development mode, which has ended")
    /// `ADMIT-7`: a caller asked for a text message with no credential, or with trust below `hardware`.
    public static let hardwareTrustNeeded: Self = Self(
        "ADMIT-7", .attestationRequired, "a text message needs hardware trust")
    /// `ADMIT-8`: there is no app to check the attestation against, or a token came alone and Play Integrity is not set
    /// up.
    public static let attestationNotConfigured: Self = Self(
        "ADMIT-8", .attestationNotConfigured, "there is no native app to check the attestation against")
    /// `ADMIT-9`: the assertion's key is not held for this application, or has lapsed.
    public static let appAttestKeyUnknown: Self = Self(
        "ADMIT-9", .attestationKeyUnknown, "the App Attest key is not held")
    /// `ADMIT-10`: a simulator, an emulator or Expo Go called while development mode was off.
    public static let developmentModeOff: Self = Self(
        "ADMIT-10", .developmentModeRequired, "the device cannot attest, and development mode is off")
    /// `ADMIT-11`: the phone's trust is `degraded`, and the application refuses such phones.
    public static let degradedDeviceRefused: Self = Self(
        "ADMIT-11", .attestationFailed, next: .stop, "the application refuses degraded devices")
    /// `ADMIT-12`: the application has reached ``AdmissionSettings/unattestedEmailCodes``.
    public static let tooManyUnattestedCodes: Self = Self(
        "ADMIT-12", .codeRequestsLimited, "too many codes without an attestation")
    /// `ADMIT-13`: the application has reached ``AdmissionSettings/developmentSignIns``.
    public static let tooManyDevelopmentSignIns: Self = Self(
        "ADMIT-13", .developmentSignInsLimited, "too many development sign-ins")
    /// `ADMIT-14`: the address has reached ``AdmissionSettings/degradedSignInsPerAddress``.
    public static let tooManyDegradedSignInsOfAddress: Self = Self(
        "ADMIT-14", .degradedSignInsLimited, "too many degraded sign-ins from one address")
    /// `ADMIT-15`: the application has reached ``AdmissionSettings/degradedSignIns``.
    public static let tooManyDegradedSignIns: Self = Self(
        "ADMIT-15", .degradedSignInsLimited, "too many degraded sign-ins")
    /// `ADMIT-16`: the address has reached ``AdmissionSettings/attestationsPerAddress``.
    public static let tooManyAttestations: Self = Self(
        "ADMIT-16", .rateLimited, "too many attestations from one address")
    /// `ADMIT-17`: the installation has less trust than the route requires, or none.
    public static let installationNotTrusted: Self = Self(
        "ADMIT-17", .attestationRequired, "the installation lacks the trust that the route requires")
    /// `ADMIT-18`: the App Attest key vouches for as many installations as it may. The app is told to register a new
    /// one.
    public static let appAttestKeyOverused: Self = Self(
        "ADMIT-18", .attestationKeyUnknown, "the App Attest key vouches for too many installations")
    /// `ADMIT-19`: the address has caused too many calls to Google.
    public static let tooManyIntegrityTokensOfAddress: Self = Self(
        "ADMIT-19", .rateLimited, "too many Play Integrity tokens from one address")
    /// `ADMIT-20`: the installation has caused too many calls to Google.
    public static let tooManyIntegrityTokensOfInstallation: Self = Self(
        "ADMIT-20", .rateLimited, "too many Play Integrity tokens of one installation")
    /// `ADMIT-21`: a Play Integrity token over a payload holds, but gives only `degraded` trust.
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

    /// The refusal as an answer for sign-in clients that are not Necessary SDKs.
    ///
    /// Its details are under `data`. For a 401, the code is the whole `error`.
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
