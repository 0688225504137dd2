extension TrailEntry.Action {
    /// The entry of ``OperatorCalls/reportLost(_:)``.
    public static let lostPhone: Self = Self(rawValue: "lost_phone")
    /// The entry of ``OperatorCalls/restore(_:)``.
    public static let restorePhone: Self = Self(rawValue: "restore_phone")
    /// The entry of ``OperatorCalls/reportStolen(_:thiefsPhones:)``.
    public static let stolenAccount: Self = Self(rawValue: "stolen_account")
    /// The entry of ``OperatorCalls/approve(_:for:)``.
    public static let approvePhone: Self = Self(rawValue: "approve_phone")
    /// The entry of ``OperatorCalls/freeze(_:)``.
    public static let freeze: Self = Self(rawValue: "freeze")
    /// The entry of ``OperatorCalls/unfreeze(_:)``.
    public static let unfreeze: Self = Self(rawValue: "unfreeze")
    /// The entry of ``OperatorCalls/voidPIN(of:)``.
    public static let voidPIN: Self = Self(rawValue: "void_pin")
    /// The entry of ``OperatorCalls/askToConfirm(_:of:)``.
    public static let askToConfirm: Self = Self(rawValue: "ask_to_confirm")
    /// The entry of ``OperatorCalls/receipt(of:)``.
    public static let exportReceipt: Self = Self(rawValue: "export_receipt")
    /// The entry of ``OperatorCalls/exempt(_:from:until:)``.
    public static let exempt: Self = Self(rawValue: "exempt")
    /// The entry of ``OperatorCalls/clearScanHold(on:)``.
    public static let clearScanHold: Self = Self(rawValue: "clear_scan_hold")
    /// The entry of ``OperatorCalls/release(_:)``.
    public static let release: Self = Self(rawValue: "release")
    /// The entry of ``OperatorCalls/withdraw(_:)``.
    public static let withdraw: Self = Self(rawValue: "withdraw")
    /// The entry of ``OperatorCalls/reject(_:)``.
    public static let reject: Self = Self(rawValue: "reject")
    /// The entry of ``OperatorCalls/reopenPayee(of:)``.
    public static let reopenPayee: Self = Self(rawValue: "reopen_payee")
    /// The entry of ``OperatorCalls/recordOutcome(_:of:)``.
    public static let outcome: Self = Self(rawValue: "outcome")
    /// The entry of ``OperatorCalls/markAsFraud(_:)``.
    public static let markAccount: Self = Self(rawValue: "mark_account")
    /// The entry of ``OperatorCalls/markAsFraud(phone:)``.
    public static let markPhone: Self = Self(rawValue: "mark_phone")
    /// The entry of ``OperatorCalls/clearFraudMark(_:)``.
    public static let clearAccountMark: Self = Self(rawValue: "clear_account_mark")
    /// The entry of ``OperatorCalls/clearFraudMark(phone:)``.
    public static let clearPhoneMark: Self = Self(rawValue: "clear_phone_mark")
    /// The entry of ``OperatorCalls/measurements(of:)``.
    public static let viewMeasurements: Self = Self(rawValue: "view_measurements")
    /// The entry of ``OperatorCalls/export(_:)``.
    public static let export: Self = Self(rawValue: "export")
    /// The entry of ``OperatorCalls/erase(_:legalHoldUntil:)``.
    public static let eraseAccount: Self = Self(rawValue: "erase_account")
    /// The entry of ``OperatorCalls/erase(phone:)``.
    public static let erasePhone: Self = Self(rawValue: "erase_phone")
    /// The entry of ``OperatorCalls/liftLegalHold(on:)``.
    public static let liftLegalHold: Self = Self(rawValue: "lift_legal_hold")
    /// The entry of ``OperatorCalls/setRule(_:limit:mode:)``.
    public static let setRule: Self = Self(rawValue: "set_rule")
    /// The entry of ``OperatorCalls/setFinding(_:mode:)``.
    public static let setFinding: Self = Self(rawValue: "set_finding")
    /// The entry of ``OperatorCalls/recordRelease(from:)``.
    public static let recordRelease: Self = Self(rawValue: "record_release")
    /// The entry of ``OperatorCalls/removeRelease(recordedFrom:)``.
    public static let removeRelease: Self = Self(rawValue: "remove_release")
}
