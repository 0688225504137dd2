/// What the app should do after a refusal: `error.details.next` on the wire.
public struct NextStep: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// Start the same call afresh, with a new challenge or proof.
    public static let retry: Self = Self(rawValue: "retry")
    public static let wait: Self = Self(rawValue: "wait")
    /// Sending the same again will not help.
    public static let stop: Self = Self(rawValue: "stop")
    public static let register: Self = Self(rawValue: "register")
    public static let proveKey: Self = Self(rawValue: "prove_key")
    public static let signIn: Self = Self(rawValue: "sign_in")
    public static let reauthenticate: Self = Self(rawValue: "reauthenticate")
    public static let scanAgain: Self = Self(rawValue: "scan_again")
    /// Send the request again with a step-up proof or a PIN proof.
    public static let secondFactor: Self = Self(rawValue: "second_factor")
    public static let stepUp: Self = Self(rawValue: "step_up")
    public static let reenrolStepUp: Self = Self(rawValue: "reenrol_step_up")
    public static let enterPIN: Self = Self(rawValue: "enter_pin")
    public static let setPIN: Self = Self(rawValue: "set_pin")
    public static let checkClock: Self = Self(rawValue: "check_clock")
    public static let updateApp: Self = Self(rawValue: "update_app")
    /// The request is held until someone has looked at it.
    public static let review: Self = Self(rawValue: "review")
    public static let contactSupport: Self = Self(rawValue: "contact_support")
}
