/// An ID of the host's choosing, compared as UTF-8 bytes. It is stored and logged, so it should not be a name, an
/// e-mail address or a token.
public struct HostID<Kind>: Hashable, Sendable {
    /// The ID as you gave it, with nothing escaped.
    public let text: String

    /// Creates an ID from your text. To be stored, that must have 1 to 255 bytes, none of them NUL.
    public init(_ text: String) {
        self.text = text
    }

    /// Whether every store can keep this ID whole: 1 to 255 bytes, none of them NUL.
    package var isStorable: Bool {
        (1...255).contains(text.utf8.count) && !text.utf8.contains(0)
    }

    public static func == (left: HostID, right: HostID) -> Bool {
        left.text.hasSameBytes(as: right.text)
    }

    public func hash(into hasher: inout Hasher) {
        hasher.combine(text)
    }
}

extension HostID: ExpressibleByStringLiteral, CustomStringConvertible {
    public init(stringLiteral text: String) {
        self.init(text)
    }

    /// The ID with any control character escaped. Use ``text`` to store or compare it.
    public var description: String { text.printable(limit: 255) }
}

/// Your ID for an account. It is stored and logged, so use an opaque one.
public typealias AccountID = HostID<IDKind.Account>
/// Your ID for a sign-in, which stays the same when its token is refreshed.
public typealias AccountSessionID = HostID<IDKind.AccountSession>
/// Your name for an application that is attested.
public typealias ApplicationID = HostID<IDKind.Application>
