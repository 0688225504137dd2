// An ID is coded as its text, and a time as its Unix seconds.

extension LosslessStringConvertible {
    /// Decodes the text form. The error does not quote it.
    package init(textFrom decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        guard let value = Self(try container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "The text is no \(Self.self).")
        }
        self = value
    }
}

extension UniqueID: Codable {
    /// Decodes the 8-4-4-4-12 form.
    public init(from decoder: any Decoder) throws { try self.init(textFrom: decoder) }
    /// Encodes the 8-4-4-4-12 form.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension KeyThumbprint: Codable {
    /// Decodes 64 hexadecimal digits.
    public init(from decoder: any Decoder) throws { try self.init(textFrom: decoder) }
    /// Encodes 64 hexadecimal digits.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension InstallationIdentity: Codable {
    /// Decodes `<id>:<thumbprint>`.
    public init(from decoder: any Decoder) throws { try self.init(textFrom: decoder) }
    /// Encodes `<id>:<thumbprint>`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension ServerKeyID: Codable {
    /// Decodes eight hexadecimal digits.
    public init(from decoder: any Decoder) throws { try self.init(textFrom: decoder) }
    /// Encodes eight hexadecimal digits.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension Bytes32: Codable {
    /// Decodes 64 hexadecimal digits.
    public init(from decoder: any Decoder) throws { self = try KeyThumbprint(from: decoder).digest }
    /// Encodes 64 hexadecimal digits.
    public func encode(to encoder: any Encoder) throws { try hex.encode(to: encoder) }
}

extension HostID: Codable {
    /// Decodes the text.
    public init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }
    /// Encodes the text, with nothing escaped as it is in `description`.
    public func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
}

extension Timestamp: Codable {
    /// Decodes whole Unix seconds.
    public init(from decoder: any Decoder) throws { self.init(unixSeconds: try Int64(from: decoder)) }
    /// Encodes whole Unix seconds.
    public func encode(to encoder: any Encoder) throws { try unixSeconds.encode(to: encoder) }
}
