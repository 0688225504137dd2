/// The system that an installation runs on.
public enum PhonePlatform: String, Sendable, CaseIterable, Codable {
    case android
    case ios
}
