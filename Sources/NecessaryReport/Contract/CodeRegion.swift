/// The four fields in which a code comparison accounts for what it set out to compare.
struct Tally: Sendable {
    let expected: String
    let compared: String
    let skipped: String
    let unreadable: String

    static let images: Tally = Tally(
        expected: "app_images_expected", compared: "app_images_compared", skipped: "app_images_skipped",
        unreadable: "app_images_unreadable")
}

/// The field names of one region of compared code.
struct CodeRegion: Sendable {
    let bytes: Tally
    let differing: String
    let complete: String

    private init(_ prefix: String, differing: String) {
        self.bytes = Tally(
            expected: "\(prefix)_expected_bytes", compared: "\(prefix)_compared_bytes",
            skipped: "\(prefix)_skipped_bytes", unreadable: "\(prefix)_unreadable_bytes")
        self.differing = differing
        self.complete = "\(prefix)_complete"
    }

    /// The core system libraries. Despite its name, `diff_bytes` covers this region alone.
    static let core: CodeRegion = CodeRegion("core", differing: "diff_bytes")
    static let ext: CodeRegion = CodeRegion("ext", differing: "ext_diff_bytes")
    static let app: CodeRegion = CodeRegion("app", differing: "app_diff_bytes")
    static let onAndroid: [CodeRegion] = [.core, .ext, .app]
}
