/// Why a phone locked itself.
public struct TamperReason: RawRepresentable, Hashable, Sendable, CaseIterable, CustomStringConvertible {
    /// The phone is jailbroken.
    public static let jailbreak: Self = Self("JAILBREAK_DETECTED")
    /// Frida or other code was loaded into the app.
    public static let frida: Self = Self("FRIDA_DETECTED")
    /// The app's code signature is not valid.
    public static let codeSignature: Self = Self("CODESIGN_INVALID")
    /// The detector threw, so nothing is known of the phone.
    public static let detectorError: Self = Self("DETECTOR_ERROR")

    /// Every reason. Of several that are found together, the first in this list is the one reported.
    public static let allCases: [TamperReason] = [.jailbreak, .frida, .codeSignature, .detectorError]

    public let rawValue: String

    private init(_ rawValue: String) {
        self.rawValue = rawValue
    }

    public init?(rawValue: String) {
        guard let known = Self.allCases.first(where: { $0.rawValue.hasSameBytes(as: rawValue) }) else { return nil }
        self = known
    }

    public var description: String { rawValue }
}
