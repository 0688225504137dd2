extension RefusalReason {
    /// `MESSAGE-1`: the body is longer than its call allows.
    public static let bodyTooLarge: Self = Self("MESSAGE-1", .tooLarge, "the body is over the limit")
    /// `MESSAGE-2`: the body is not a JSON object.
    public static let bodyNotAnObject: Self = Self("MESSAGE-2", .badRequest, "the body is not a JSON object")
    /// `MESSAGE-3`: a member of the body is missing or malformed.
    public static let memberMalformed: Self = Self("MESSAGE-3", .badRequest, "a member is missing or malformed")
    /// `MESSAGE-4`: a header that a check reads was sent more than once.
    public static let headerRepeated: Self = Self("MESSAGE-4", .badRequest, "a header was sent more than once")

    /// `KEY-1`: a public key in the body is not an ES256 key.
    public static let keyNotP256: Self = Self("KEY-1", .badRequest, "the key is not an ES256 key")
    /// `KEY-2`: a coordinate of a public key is not 32 bytes.
    public static let keyCoordinateMalformed: Self = Self("KEY-2", .badRequest, "a coordinate is not 32 bytes")
    /// `KEY-3`: a public key is not a point of the curve P-256.
    public static let keyOffCurve: Self = Self("KEY-3", .badRequest, "the key is not a point of P-256")
    /// `KEY-4`: the step-up key that is offered is the installation key itself.
    public static let stepUpKeyIsInstallationKey: Self = Self(
        "KEY-4", .badRequest, "the step-up key is the installation key")
}

/// The most bytes that are decoded or parsed for anyone. What the SDKs send is far smaller.
enum SizeLimits {
    static let header: Int = 16 * 1024
    static let body: Int = 16 * 1024
    static let reportPayload: Int = Base64URL.encodedLength(ofByteCount: ReportContract.maximumPayloadBytes)
    static let reportBody: Int = reportPayload + body
    /// The length in base64url of the longest signature, which is 72 bytes of DER.
    static let signature: Int = 96
}

extension DeviceRequest {
    /// A header's only value. A repeated header is refused, since a proxy, the host and this library might each believe
    /// another of its values.
    package func singleHeader(_ name: String) throws(Refusal) -> String? {
        guard let header = firstValue(ofHeader: name) else { return nil }
        guard !header.isRepeated else { throw Refusal(.headerRepeated, name) }
        return header.value
    }
}
