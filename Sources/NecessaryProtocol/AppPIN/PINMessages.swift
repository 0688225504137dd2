/// A request to set the account's PIN. Printing one shows nothing of it.
public struct NewPIN: Sendable {
    let pin: Redacted<String>
    let credentials: Reauthentication

    /// Creates a request from the new PIN and the credentials that show who the person is.
    public init(pin: String, credentials: Reauthentication) {
        self.pin = Redacted(pin)
        self.credentials = credentials
    }

    /// Reads the body of the SDK's call. Every member but `pin` is taken for a credential.
    ///
    /// - Throws: A `Refusal` if `pin` is missing or is not text.
    public init(json: JSONObject) throws {
        self.init(
            pin: try MessageReader(json).string("pin"), credentials: Reauthentication(body: json, without: ["pin"]))
    }

    func check(digits: Int) throws(Refusal) {
        guard pin.value.utf8.count == digits, pin.value.utf8.allSatisfy(\.isASCIIDigit) else {
            throw Refusal(.newPINMalformed, "\(digits) digits from 0 to 9 are needed", field: "pin")
        }
    }
}

/// A PIN that the person entered to unlock one request. Printing one does not show the PIN.
public struct PINEntry: Sendable {
    let pin: Redacted<String>
    let request: RequestDescription
    let nonce: Bytes32

    /// The digits that were entered, for a host that compares PINs itself. Never log them.
    public var digits: String { pin.value }

    /// Creates an entry for one request that is yet to be sent. `nonce` is that of the request's own proof.
    public init(pin: String, unlocking request: RequestDescription, nonce: Bytes32) {
        self.pin = Redacted(pin)
        self.request = request
        self.nonce = nonce
    }

    /// Reads the body of the SDK's call.
    ///
    /// - Throws: A `Refusal` that names a member which is missing or malformed.
    public init(json: JSONObject) throws {
        let message = MessageReader(json)
        let request = try message.object("request")
        try self.init(
            pin: message.string("pin"), unlocking: RequestDescription(announced: request), nonce: request.nonce("nonce")
        )
    }
}
