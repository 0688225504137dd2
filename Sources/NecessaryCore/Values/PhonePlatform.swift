/// The system that an installation runs on.
public enum PhonePlatform: String, Sendable, CaseIterable, Codable {
    /// Google's Android.
    case android
    /// Apple's iOS.
    case ios
}
