import NecessaryCore
import NecessaryReport
import NecessaryStore

/// A value that is kept in one column.
protocol Column {
    /// Its type in PostgreSQL, which a parameter is cast to so that no driver has to infer it.
    static var sqlType: String { get }
    var stored: StoreValue { get }
    init?(stored: StoreValue)
}

protocol IntegerColumn: Column {
    var storedInteger: Int64 { get }
    init?(storedInteger: Int64)
}

extension IntegerColumn {
    static var sqlType: String { "bigint" }
    var stored: StoreValue { .integer(storedInteger) }

    init?(stored: StoreValue) {
        guard let integer = stored.integer else { return nil }
        self.init(storedInteger: integer)
    }
}

protocol TextColumn: Column {
    var storedText: String { get }
    init?(storedText: String)
}

// PostgreSQL has no room for NUL in text. It is kept as U+0001 and "0", and U+0001 as itself and "1".
extension TextColumn {
    static var sqlType: String { "text" }

    var stored: StoreValue {
        let text = storedText
        guard text.utf8.contains(where: { $0 <= 1 }) else { return .text(text) }
        return .text(String(decoding: text.utf8.flatMap { $0 <= 1 ? [1, 0x30 + $0] : [$0] }, as: UTF8.self))
    }

    init?(stored: StoreValue) {
        guard let text = stored.text else { return nil }
        guard text.utf8.contains(1) else {
            self.init(storedText: text)
            return
        }
        var bytes: [UInt8] = []
        var rest = text.utf8.makeIterator()
        while let byte = rest.next() { bytes.append(byte == 1 ? (rest.next() ?? 1) & 1 : byte) }
        self.init(storedText: String(decoding: bytes, as: UTF8.self))
    }
}

extension TextColumn where Self: LosslessStringConvertible {
    var storedText: String { description }
    init?(storedText: String) { self.init(storedText) }
}

extension TextColumn where Self: RawRepresentable<String> {
    var storedText: String { rawValue }
    init?(storedText: String) { self.init(rawValue: storedText) }
}

extension Optional: Column where Wrapped: Column {
    static var sqlType: String { Wrapped.sqlType }
    var stored: StoreValue { self?.stored ?? .null }

    init?(stored: StoreValue) {
        if stored == .null {
            self = .none
        } else if let value = Wrapped(stored: stored) {
            self = .some(value)
        } else {
            return nil
        }
    }
}

extension Int64: IntegerColumn {
    var storedInteger: Int64 { self }
    init(storedInteger: Int64) { self = storedInteger }
}

extension Int: IntegerColumn {
    var storedInteger: Int64 { Int64(self) }
    init?(storedInteger: Int64) { self.init(exactly: storedInteger) }
}

extension Bool: IntegerColumn {
    var storedInteger: Int64 { self ? 1 : 0 }
    init(storedInteger: Int64) { self = storedInteger != 0 }
}

extension Timestamp: IntegerColumn {
    var storedInteger: Int64 { unixSeconds }
    init(storedInteger: Int64) { self.init(unixSeconds: storedInteger) }
}

extension Bytes32: TextColumn {
    var storedText: String { hex }
    init?(storedText: String) { self.init(hex: storedText) }
}

extension HostID: TextColumn {
    var storedText: String { text }
    init(storedText: String) { self.init(storedText) }
}

extension JSONValue: TextColumn {
    var storedText: String { String(decoding: serialized(), as: UTF8.self) }
    init?(storedText: String) { try? self.init(parsing: Array(storedText.utf8)) }
}

extension String: TextColumn {}
extension UniqueID: TextColumn {}
extension KeyThumbprint: TextColumn {}
extension ServerKeyID: TextColumn {}
extension PhonePlatform: TextColumn {}
extension StepUpFactor: TextColumn {}
extension SwitchOff.Code: TextColumn {}
extension Judgement: TextColumn {}
extension ScanDecision: TextColumn {}
