public enum PhonePlatform: String, Sendable, CaseIterable {
    case android
    case ios
}
