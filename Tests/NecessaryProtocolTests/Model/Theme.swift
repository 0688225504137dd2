/// What one history is about. A short one that tried everything would get far with nothing.
struct Theme {
    /// Made first, one at a time and with no fault.
    let opening: [ModelPhone.Move]
    /// Drawn from at random. `nil` is a sweep.
    let moves: [ModelPhone.Move?]

    static let all: [Theme] = [
        Theme(opening: [.pay], moves: [.pay, .resend, .resend, .resend, nil]),
        Theme(
            opening: [.askForKeyChallenge], moves: [.askForKeyChallenge, .answerKeyChallenge, .resend, .resend, nil]),
        Theme(opening: [.askForScan], moves: [.askForScan, .askForScan, .report, .report, .payWithScan, .resend, nil]),
        Theme(
            opening: [.setPIN, .enterPIN, .askForScan, .report],
            moves: [.payWithScan, .payWithScan, .payWithScan, .resend, nil]),
        Theme(opening: [.setPIN], moves: [.enterWrongPIN, .enterWrongPIN, .enterWrongPIN, .enterPIN]),
        Theme(opening: [.setPIN], moves: [.enterWrongPIN, .enterPIN, .setPIN, .setPINWithWrongPassword, .resend]),
        Theme(opening: [.setPIN, .enterPIN], moves: [.enterPIN, .payWithPIN, .payWithPIN, .payWithPIN, .setPIN, nil]),
    ]
}
