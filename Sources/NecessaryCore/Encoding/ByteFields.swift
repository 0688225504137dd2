/// Joins fields into bytes that no other sequence of the same kinds of field spells, for sealing and hashing.
package struct FieldWriter: Sendable {
    package private(set) var bytes: [UInt8] = []

    package init() {
        bytes.reserveCapacity(160)
    }

    package consuming func adding(_ value: Bytes32) -> FieldWriter { appending(bytesOf: value.words) }
    package consuming func adding(_ time: Timestamp) -> FieldWriter { appending(bytesOf: time.unixSeconds.bigEndian) }

    package consuming func adding<Kind>(_ id: UniqueID<Kind>) -> FieldWriter {
        appending(bytesOf: (id.high.bigEndian, id.low.bigEndian))
    }

    package consuming func adding(_ identity: InstallationIdentity) -> FieldWriter {
        adding(identity.id).adding(identity.thumbprint.digest)
    }

    /// Adds the length of the text's UTF-8 in eight bytes, and then that UTF-8.
    package consuming func adding(_ text: String) -> FieldWriter {
        var writer = appending(bytesOf: UInt64(text.utf8.count).bigEndian)
        writer.bytes += text.utf8
        return writer
    }

    private consuming func appending(bytesOf value: some BitwiseCopyable) -> FieldWriter {
        withUnsafeBytes(of: value) { bytes += $0 }
        return self
    }
}

/// Reads the fixed-width fields of a ``FieldWriter``. Each call gives `nil` if too few bytes are left.
package struct FieldReader {
    private var rest: ArraySlice<UInt8>

    package init(_ bytes: ArraySlice<UInt8>) {
        rest = bytes
    }

    package var isAtEnd: Bool { rest.isEmpty }

    package mutating func bytes32() -> Bytes32? { take(32).flatMap { Bytes32($0) } }
    package mutating func id<Kind>() -> UniqueID<Kind>? { take(16).flatMap { UniqueID(bytes: Array($0)) } }

    package mutating func time() -> Timestamp? {
        take(8).map { Timestamp(unixSeconds: Int64(bigEndianBytes: $0)) }
    }

    package mutating func identity() -> InstallationIdentity? {
        guard let id: InstallationID = id(), let digest = bytes32() else { return nil }
        return InstallationIdentity(id: id, thumbprint: KeyThumbprint(digest: digest))
    }

    private mutating func take(_ count: Int) -> ArraySlice<UInt8>? {
        guard rest.count >= count else { return nil }
        defer { rest.removeFirst(count) }
        return rest.prefix(count)
    }
}
