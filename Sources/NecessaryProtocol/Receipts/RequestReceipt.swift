/// What a phone signed for one approved request, with the signatures and the public keys, to keep for a dispute.
///
/// It holds no token and no PIN. ``CheckedReceipt`` and `necessary receipt` check one with no database. Printing one
/// shows none of it.
public struct RequestReceipt: Sendable {
    static let format: Int64 = 1

    private let content: Redacted<JSONObject>

    /// The receipt, as it is stored and checked.
    public var json: JSONObject { content.value }

    package init(json: JSONObject) {
        content = Redacted(json)
    }

    package init(of request: ProvedRequest, approvals: Approvals?, includingBody: Bool) {
        let caller = request.caller
        let sent = caller.request
        func signed(_ name: String, by key: KeyCoordinates) -> JSONValue {
            [
                "key": ["kty": "EC", "crv": "P-256", "x": .string(key.x.base64URL), "y": .string(key.y.base64URL)],
                "proof": .string(sent.values(ofHeader: "X-\(name)-Proof").joined()),
                "signature": .string(sent.values(ofHeader: "X-\(name)-Signature").joined()),
            ]
        }

        var json: JSONObject = [
            "receipt_format": .integer(Self.format), "request": signed("Access", by: caller.held.record.key),
        ]
        // A step-up proof that no requirement called for was not checked.
        if approvals?.stepUp != nil, let key = caller.held.link?.reenrolledKey ?? caller.held.record.stepUpKey {
            json["step_up"] = signed("Step-Up", by: key.key)
        }
        if includingBody, sent.streamedBodySHA256 == nil { json["body"] = .string(Base64URL.encode(sent.body)) }

        var unsigned: JSONValue = [
            "account": .string(request.account.text), "received_at": .string(caller.proof.checkedAt.description),
            "pin_checked": .bool(approvals?.hasPIN == true),
        ]
        unsigned["scan_sha256"] = approvals?.report.map { .string($0.payloadSHA256.hex) }
        unsigned["decision"] = approvals?.decisionID.map { .string($0.description) }
        json["unsigned"] = unsigned
        self.init(json: json)
    }
}

extension ApprovedRequest {
    /// A receipt for this request.
    ///
    /// - Parameter includingBody: Whether it has the body, or only its hash. Keep no receipt of a request whose body or
    ///   query holds a password or a PIN, since a short one can be guessed even from that hash.
    public func receipt(includingBody: Bool) -> RequestReceipt {
        RequestReceipt(of: proved, approvals: approvals, includingBody: includingBody)
    }
}
