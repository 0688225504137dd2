extension NextStep {
    /// What support can tell a customer who was told this by the app.
    var advice: String {
        Self.advice[self] ?? "The app was told: \(rawValue.replacing("_", with: " "))."
    }

    private static let advice: [NextStep: String] = [
        .retry: "Ask the customer to try again.",
        .wait: "Ask the customer to wait a little and try again.",
        .stop: "Trying again will not help. If it keeps happening, give the reference to your engineers.",
        .register: "The app registers again by itself. The customer must then sign in.",
        .proveKey: "The app renews its session by itself. Ask the customer to try again.",
        .signIn: "Ask the customer to sign in again.",
        .reauthenticate: "The password was not accepted. Ask the customer to enter it again.",
        .scanAgain: "Ask the customer to try again, so that the app checks the phone afresh.",
        .secondFactor: "Ask the customer to try again, and to approve with their PIN, finger or face.",
        .stepUp: "Ask the customer to try again, and to unlock the phone when it asks.",
        .reenrolStepUp: "The customer must set up approval by finger or face again, with their password.",
        .enterPIN: "Ask the customer to enter their PIN again.",
        .setPIN: "The customer must set a new PIN, with their password.",
        .checkClock: "Ask the customer to set the phone's date and time to automatic.",
        .reload: "The confirmation is over, or is not the one shown. Ask the customer to start again where they began.",
        .updateApp: "Ask the customer to update the app.",
        .review: "A scan held the phone. If that hold still stands, it is below, and a reviewer can clear it.",
        .contactSupport: "The app cannot get past this by itself. Whatever still stands in the way is below.",
        .approvePhone:
            "The account does not yet trust this phone. The customer can approve it from their old one, or wait.",
    ]
}

extension RiskDecisionRecord {
    /// What support can tell the customer about a hold, as it now stands. `nil` for any other decision.
    func advice(at now: Timestamp) -> String? {
        switch review {
        case .waiting: "It waits for a reviewer. Once it is released, the customer must enter it again."
        case .released where isLiveHold(at: now): "It has been released. Ask the customer to enter it again."
        case .released: "Its release was not used in time. If the customer enters it again, it is judged afresh."
        case .passed: "Nothing. It was released, and the customer has entered it again."
        case .rejected: "A reviewer has rejected it."
        case nil: response == .hold ? "It is not in the queue. The customer must enter it again later." : nil
        }
    }
}
