extension NextStep {
    /// The app is to fetch the list of confirmations again, and show what is in it.
    public static let reload: Self = Self(rawValue: "reload")
}

extension RefusalCode {
    /// The account has no such confirmation.
    public static let confirmationNotFound: Self = Self(
        "confirmation_not_found", status: 404, next: .reload, message: "There is nothing to confirm.")
    /// The confirmation was decided or cancelled, or its time is up.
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
    /// `CONFIRM-1`: no confirmation has the ID that was given.
    public static let confirmationUnknown: Self = Self(
        "CONFIRM-1", .confirmationNotFound, "no confirmation has this ID")
    /// `CONFIRM-2`: the confirmation is another account's. The phone is not told that.
    public static let confirmationOfAnotherAccount: Self = Self(
        "CONFIRM-2", .confirmationNotFound, "the confirmation is another account's")
    /// `CONFIRM-3`: a phone tried to decide a confirmation that was already approved, declined or cancelled.
    public static let confirmationDecided: Self = Self(
        "CONFIRM-3", .confirmationClosed, "the confirmation is no longer waiting")
    /// `CONFIRM-4`: a phone tried to decide a confirmation that had expired.
    public static let confirmationTooLate: Self = Self("CONFIRM-4", .confirmationClosed, "the confirmation has expired")
    /// `CONFIRM-5`: the phone left a detail out of its approval.
    public static let confirmationDetailMissing: Self = Self("CONFIRM-5", .confirmationMismatch, "a detail is missing")
    /// `CONFIRM-6`: the phone changed a detail in its approval, or added one.
    public static let confirmationDetailChanged: Self = Self(
        "CONFIRM-6", .confirmationMismatch, "a detail is changed or added")
    /// `CONFIRM-7`: the account does not trust the phone that would approve, or is marked as fraud.
    public static let confirmingPhoneNotTrusted: Self = Self(
        "CONFIRM-7", .actionNotAllowed, next: .approvePhone, "the account does not trust this phone to confirm")
    /// `CONFIRM-8`: the person typed a wrong code, and has a try left.
    public static let confirmationCodeWrong: Self = Self("CONFIRM-8", .confirmationCodeInvalid, "the code is wrong")
    /// `CONFIRM-9`: the person typed a wrong code at the last try, which cancelled the confirmation.
    public static let confirmationCodeWrongAndCancelled: Self = Self(
        "CONFIRM-9", .confirmationClosed, "the code is wrong, and that cancelled the confirmation")
    /// `CONFIRM-10`: the host asked for a confirmation when too many of the account's had gone unapproved.
    public static let tooManyConfirmations: Self = Self(
        "CONFIRM-10", .rateLimited, "too many confirmations for one account")
    /// `CONFIRM-11`: the host tried to spend a confirmation that is not approved.
    public static let confirmationNotApproved: Self = Self(
        "CONFIRM-11", .notConfirmed, "the confirmation is not approved")
    /// `CONFIRM-12`: the host tried to spend an approval a second time, or just as it was cancelled.
    public static let confirmationSpent: Self = Self("CONFIRM-12", .notConfirmed, "the approval has been spent")
    /// `CONFIRM-13`: the host tried to spend an approval after ``ConfirmationSettings/spendingSeconds`` had passed.
    public static let approvalLapsed: Self = Self("CONFIRM-13", .notConfirmed, "the approval has lapsed")
    /// `CONFIRM-14`: the host tried to spend an approval on another kind, other details, or another amount or payee.
    public static let approvalForSomethingElse: Self = Self(
        "CONFIRM-14", .notConfirmed, "the approval is for something else")
    /// `CONFIRM-15`: the phone that approved has since been switched off, erased or distrusted, or the account has been
    /// marked as fraud.
    public static let approvingPhoneStopped: Self = Self(
        "CONFIRM-15", .notConfirmed, "the approving phone no longer counts")
    /// `CONFIRM-16`: a subject breaks the limits of ``ConfirmationSubject``, as when a kind or a detail is too long, or
    /// has a character that could make the phone show something else.
    public static let confirmationUnfit: Self = Self("CONFIRM-16", .badRequest, "this cannot be shown on a phone")
}

extension CheckName {
    /// The check that is made when the host asks for a confirmation.
    public static let confirmationAsked: Self = Self("confirmation_asked")
    /// The check that is made when a phone approves or declines a confirmation.
    public static let confirmationDecision: Self = Self("confirmation_decision")
    /// The check that is made when the host spends an approval.
    public static let confirmationSpending: Self = Self("confirmation_spending")
    /// The call that tells the host's hook of a new confirmation.
    public static let confirmationHook: Self = Self("confirmation_hook")
}
