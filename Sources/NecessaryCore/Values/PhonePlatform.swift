/// The system that an installation runs on.
public enum PhonePlatform: String, Sendable, CaseIterable {
    case android
    case ios
}
