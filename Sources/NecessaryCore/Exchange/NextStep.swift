/// What the app should do after a refusal: `error.details.next` on the wire.
public struct NextStep: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// Start the same call afresh, with a new challenge or proof.
    public static let retry: Self = Self(rawValue: "retry")
    /// Try again later, and not before `retry_after_seconds` if the answer has that.
    public static let wait: Self = Self(rawValue: "wait")
    /// Give up, since sending the same again will not help.
    public static let stop: Self = Self(rawValue: "stop")
    /// Register the installation, which the server does not know under this key.
    public static let register: Self = Self(rawValue: "register")
    /// Answer a new key challenge, which opens a new installation session.
    public static let proveKey: Self = Self(rawValue: "prove_key")
    /// Have the person sign in, which opens an account session.
    public static let signIn: Self = Self(rawValue: "sign_in")
    /// Have the person authenticate again, as with their password.
    public static let reauthenticate: Self = Self(rawValue: "reauthenticate")
    /// Make a new scan, and send its report.
    public static let scanAgain: Self = Self(rawValue: "scan_again")
    /// Send the request again with a step-up proof or a PIN proof.
    public static let secondFactor: Self = Self(rawValue: "second_factor")
    /// Send the request again with a step-up proof.
    public static let stepUp: Self = Self(rawValue: "step_up")
    /// Enrol a new step-up key for this account, since none is held that will do.
    public static let reenrolStepUp: Self = Self(rawValue: "reenrol_step_up")
    /// Ask the person for the PIN, and send the request again with a new PIN proof.
    public static let enterPIN: Self = Self(rawValue: "enter_pin")
    /// Have the person set a PIN, since there is none, or it is locked or can no longer be checked.
    public static let setPIN: Self = Self(rawValue: "set_pin")
    /// Ask the person to correct the phone's clock, which is too far from the server's.
    public static let checkClock: Self = Self(rawValue: "check_clock")
    /// Ask the person to update the app.
    public static let updateApp: Self = Self(rawValue: "update_app")
    /// Tell the person that the request is held until someone has looked at it.
    public static let review: Self = Self(rawValue: "review")
    /// Ask the person to contact your support, since nothing in the app will help.
    public static let contactSupport: Self = Self(rawValue: "contact_support")
}
