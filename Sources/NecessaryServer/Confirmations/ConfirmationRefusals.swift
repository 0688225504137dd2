extension NextStep {
    /// Fetch the list of confirmations again, and show what it now has.
    public static let reload: Self = Self(rawValue: "reload")
}

extension RefusalCode {
    /// The account has no such confirmation.
    public static let confirmationNotFound: Self = Self(
        "confirmation_not_found", status: 404, next: .reload, message: "There is nothing to confirm.")
    /// It was decided or cancelled, or its time is up.
    public static let confirmationClosed: Self = Self(
        "confirmation_closed", status: 409, next: .reload, message: "This can no longer be confirmed.")
    /// The phone sent other details than the confirmation's.
    public static let confirmationMismatch: Self = Self(
        "confirmation_mismatch", status: 409, next: .reload, message: "This is not what was asked.")
    /// The person typed a wrong code.
    public static let confirmationCodeInvalid: Self = Self(
        "confirmation_code_invalid", status: 403, next: .retry, message: "The code is wrong.")
    /// The host could not spend a confirmation.
    public static let notConfirmed: Self = Self(
        "not_confirmed", status: 403, next: .stop, message: "This has not been confirmed on your phone.")
}

extension RefusalReason {
    /// No confirmation has this ID.
    public static let confirmationUnknown: Self = Self(
        "CONFIRM-1", .confirmationNotFound, "no confirmation has this ID")
    /// The confirmation is another account's. The phone is not told that.
    public static let confirmationOfAnotherAccount: Self = Self(
        "CONFIRM-2", .confirmationNotFound, "the confirmation is another account's")
    /// It was already approved, declined or cancelled.
    public static let confirmationDecided: Self = Self(
        "CONFIRM-3", .confirmationClosed, "the confirmation is no longer waiting")
    /// No phone decided it in time.
    public static let confirmationTooLate: Self = Self("CONFIRM-4", .confirmationClosed, "the confirmation has expired")
    /// The phone left a detail out.
    public static let confirmationDetailMissing: Self = Self("CONFIRM-5", .confirmationMismatch, "a detail is missing")
    /// The phone changed a detail, or added one.
    public static let confirmationDetailChanged: Self = Self(
        "CONFIRM-6", .confirmationMismatch, "a detail is changed or added")
    /// The account does not trust the phone that would approve.
    public static let confirmingPhoneNotTrusted: Self = Self(
        "CONFIRM-7", .actionNotAllowed, next: .approvePhone, "the account does not trust this phone to confirm")
    /// The code is wrong.
    public static let confirmationCodeWrong: Self = Self("CONFIRM-8", .confirmationCodeInvalid, "the code is wrong")
    /// The code is wrong, and that was the last try.
    public static let confirmationCodeWrongAndCancelled: Self = Self(
        "CONFIRM-9", .confirmationClosed, "the code is wrong, and that cancelled the confirmation")
    /// Too many of the account's confirmations have gone unapproved.
    public static let tooManyConfirmations: Self = Self(
        "CONFIRM-10", .rateLimited, "too many confirmations for one account")
    /// The host tried to spend one that is not approved.
    public static let confirmationNotApproved: Self = Self(
        "CONFIRM-11", .notConfirmed, "the confirmation is not approved")
    /// The host tried to spend one a second time.
    public static let confirmationSpent: Self = Self("CONFIRM-12", .notConfirmed, "the approval has been spent")
    /// The host tried to spend one too long after its approval.
    public static let approvalLapsed: Self = Self("CONFIRM-13", .notConfirmed, "the approval has lapsed")
    /// The host tried to spend one for another kind or other details.
    public static let approvalForSomethingElse: Self = Self(
        "CONFIRM-14", .notConfirmed, "the approval is for something else")
    /// The phone that approved has since been switched off, erased or distrusted.
    public static let approvingPhoneStopped: Self = Self(
        "CONFIRM-15", .notConfirmed, "the approving phone no longer counts")
    /// A kind or a detail is too long, or has a character that could make the phone show something else.
    public static let confirmationUnfit: Self = Self("CONFIRM-16", .badRequest, "this cannot be shown on a phone")
}

extension CheckName {
    /// The host asks for a confirmation.
    public static let confirmationAsked: Self = Self("confirmation_asked")
    /// A phone approves or declines one.
    public static let confirmationDecision: Self = Self("confirmation_decision")
    /// The host spends an approval.
    public static let confirmationSpending: Self = Self("confirmation_spending")
    /// The host's hook is told of a new confirmation.
    public static let confirmationHook: Self = Self("confirmation_hook")
}
