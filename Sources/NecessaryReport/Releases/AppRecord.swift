import NecessaryCore

struct AppRecord: Equatable, Sendable {
    let platform: PhonePlatform
    let id: String
    /// The name in the app's path on iOS, which older collectors can mistake for a tool's.
    var name: String?
    /// Certificate fingerprints in hex, or team IDs.
    var signers: Set<String> = []
    var installers: Set<String> = []
    var isOnAppStore: Bool = false
    var builds: [BuildRecord] = []

    func build(withFile sha256: Bytes32) -> BuildRecord? {
        builds.first { $0.fileSHA256 == sha256 }
    }
}

/// One base APK or one executable.
struct BuildRecord: Equatable, Sendable {
    var version: AppVersion
    var fileSHA256: Bytes32
    var fileBytes: Int?
    var runtimeVersion: String?
    var splits: [String: Set<Bytes32>] = [:]
    var phones: [PhoneRecord] = []
}

/// The most that a build loaded and mapped on one kind of phone. A figure that no run measured is `nil`.
struct PhoneRecord: Equatable, Sendable {
    struct Kind: Equatable, Sendable {
        /// The API level. iOS has none.
        var system: Int?
        /// The ABI on Android, the model on iOS.
        var hardware: String
        var pageBytes: Int?

        func saysAsMuch(as other: Kind) -> Bool {
            (system != nil || other.system == nil) && (!hardware.isEmpty || other.hardware.isEmpty)
                && (pageBytes != nil || other.pageBytes == nil)
        }
    }

    var kind: Kind
    var codeBytes: Int?
    var images: Int?
    var writableBytes: Int?
    var unlabelledBytes: Int?
    /// What the size of every writable and executable mapping is a multiple of.
    var blockBytes: Int?
}

extension PhoneRecord {
    /// The block of the runtimes seen so far. Short runs may show only larger multiples of it.
    private static let largestBlock: Int = 65_536

    /// What one report shows.
    init(of report: ScanReport) {
        let (code, device) = (report.answer(to: .codeIntegrity), report.answer(to: .device))
        let hardware: String? = device[report.platform == .android ? "abi" : "model_identifier"].evidence
        kind = Kind(
            system: device["sdk_int"].evidence, hardware: hardware?.printable(limit: 100) ?? "",
            pageBytes: device["page_size"].evidence)
        codeBytes = code["app_expected_bytes"].evidence
        images = code["app_images_expected"].evidence

        guard let memory = report.android?.execMappings else { return }
        writableBytes = memory.wxBytes.evidence ?? (memory.wxMappings.evidence == 0 ? 0 : nil)
        unlabelledBytes = memory.anonExecUnlabeledBytes.evidence
        let extremes = [writableBytes, memory.wxSmallestBytes.evidence, memory.wxLargestBytes.evidence]
        let sizes = extremes.compactMap { $0 } + (memory.wxSizeClasses.evidence ?? []).map(\.bytes)
        blockBytes = sizes.contains { $0 > 0 } ? sizes.reduce(Self.largestBlock, greatestCommonDivisor) : nil
    }

    /// The bounds that hold for both.
    func widened(by other: PhoneRecord) -> PhoneRecord {
        var both = self
        for figure in [\Self.codeBytes, \.images, \.writableBytes, \.unlabelledBytes] {
            both[keyPath: figure] = [self[keyPath: figure], other[keyPath: figure]].compactMap { $0 }.max()
        }
        let blocks = [blockBytes, other.blockBytes].compactMap { $0 }
        both.blockBytes = blocks.isEmpty ? nil : blocks.reduce(0, greatestCommonDivisor)
        return both
    }
}

extension [PhoneRecord] {
    var widest: PhoneRecord? {
        first.map { dropFirst().reduce($0) { $0.widened(by: $1) } }
    }
}

private func greatestCommonDivisor(_ left: Int, _ right: Int) -> Int {
    right == 0 ? left : greatestCommonDivisor(right, left % right)
}
