import NecessaryCore

/// The most that a build loaded and mapped on one kind of phone. A figure that no run measured is `nil`.
struct PhoneRecord: Equatable, Sendable {
    struct Kind: Equatable, Sendable {
        /// The API level. iOS has none.
        var system: Int?
        /// The ABI on Android, the model on iOS.
        var hardware: String
        var pageBytes: Int?
    }

    var kind: Kind
    var codeBytes: Int?
    var images: Int?
    var writableBytes: Int?
    var unlabelledBytes: Int?
    /// What the size of every writable and executable mapping is a multiple of.
    var blockBytes: Int?
    /// Whether a run had the debugger's thread, as a profileable build does.
    var hasDebuggerThread: Bool?
    /// The models of the Android runs.
    var models: Set<String> = []
}

extension PhoneRecord {
    /// The block of the runtimes seen so far. Short runs may show only larger multiples of it.
    static let largestBlock: Int = 65_536

    /// What one report shows.
    init(of report: ScanReport) {
        let code = report.answer(to: .codeIntegrity)
        let device = report.answer(to: .device)
        let hardware: String? = device[report.platform == .android ? "abi" : "model_identifier"].evidence
        kind = Kind(
            system: device["sdk_int"].evidence, hardware: hardware?.printable(limit: 100) ?? "",
            pageBytes: device["page_size"].evidence)
        codeBytes = code["app_expected_bytes"].evidence
        images = report.ios?.codeIntegrity.namedImages

        guard let android = report.android else { return }
        hasDebuggerThread = android.isOpenToDebuggers == false ? android.debugState.jdwpThread.evidence : nil
        models = Set(android.device.model.evidence.map { [$0.printable(limit: 100)] } ?? [])

        let memory = android.execMappings
        writableBytes = memory.wxBytes.evidence ?? (memory.wxMappings.evidence == 0 ? 0 : nil)
        unlabelledBytes = memory.anonExecUnlabeledBytes.evidence
        let sizes = memory.writableSizes
        blockBytes = sizes.contains { $0 > 0 } ? sizes.reduce(Self.largestBlock, greatestCommonDivisor) : nil
    }

    func saysAsMuch(as other: PhoneRecord) -> Bool {
        (kind.system != nil || other.kind.system == nil)
            && (kind.pageBytes != nil || other.kind.pageBytes == nil)
            && (writableBytes != nil || other.writableBytes == nil)
            && (unlabelledBytes != nil || other.unlabelledBytes == nil)
            && (!kind.hardware.isEmpty || other.kind.hardware.isEmpty)
    }

    /// The bounds that hold for both.
    func widened(by other: PhoneRecord) -> PhoneRecord {
        var both = self
        for figure in [\Self.codeBytes, \.images, \.writableBytes, \.unlabelledBytes] {
            both[keyPath: figure] = [self[keyPath: figure], other[keyPath: figure]].compactMap { $0 }.max()
        }
        let blocks = [blockBytes, other.blockBytes].compactMap { $0 }
        both.blockBytes = blocks.isEmpty ? nil : blocks.reduce(0, greatestCommonDivisor)
        let threads = [hasDebuggerThread, other.hasDebuggerThread].compactMap { $0 }
        both.hasDebuggerThread = threads.isEmpty ? nil : threads.contains(true)
        both.models.formUnion(other.models)
        return both
    }
}

extension [PhoneRecord] {
    var widest: PhoneRecord? {
        first.map { dropFirst().reduce($0) { $0.widened(by: $1) } }
    }
}

extension IOSProbes.CodeIntegrity {
    /// How many of the app's images were expected, less those without a name. Collectors count an image that unloads
    /// during the scan as the app's, and call it "image" and its number.
    fileprivate var namedImages: Int? {
        let unnamed = appImagesNotCompared.evidence?.keys.count {
            $0.hasPrefix("image ") && Int($0.dropFirst(6)) != nil
        }
        let unloaded = min(unnamed ?? 0, appImagesUnreadable.evidence ?? 0)
        return appImagesExpected.evidence.map { $0 - min(unloaded, $0) }
    }
}

extension AndroidProbes.ExecMappings {
    /// Every size that the probe gives of writable and executable memory.
    var writableSizes: [Int] {
        [wxBytes, wxSmallestBytes, wxLargestBytes].compactMap(\.evidence) + (wxSizeClasses.evidence ?? []).map(\.bytes)
    }
}

private func greatestCommonDivisor(_ left: Int, _ right: Int) -> Int {
    right == 0 ? left : greatestCommonDivisor(right, left % right)
}
