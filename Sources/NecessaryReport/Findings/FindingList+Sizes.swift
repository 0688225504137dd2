import NecessaryCore

// How much code and executable memory the running app has, against the reference runs of its release.
extension FindingList {
    /// How far code may exceed its record. Two handsets that were measured differ by 3.3%, and 16 KiB pages round every
    /// library up further.
    private static let codeSpreadPercent: Int = 10
    /// How far code may exceed its record when only other processors are recorded.
    private static let otherABISpreadPercent: Int = 50
    /// The further room that a .NET app gets. Its collector also counts the Java that Android compiles some time after
    /// the install.
    private static let compiledJavaBytes: Int = 6 << 20
    /// The factor by which executable memory may exceed its record. A runtime that compiles as it goes maps more with
    /// use, so no reference run shows the most.
    private static let runtimeGrowth: Double = 2

    mutating func compareLoadedCode(with release: [BuildRecord], isRecordedFile: Bool) {
        let records = release.flatMap(\.phones)
        guard report.platform == .android else {
            let widest = records.widest
            add(.extraCode, "app_images_expected", seen.images, over: widest?.images)
            // The App Store may thin an executable differently for each model.
            add(.extraCode, "app_expected_bytes", seen.codeBytes, over: widest?.codeBytes) {
                isRecordedFile ? 0 : $0 / 100 * Self.codeSpreadPercent
            }
            return
        }

        let sameABI = records.filter { $0.kind.hardware == seen.kind.hardware }.widest
        let nearest = sameABI ?? records.widest
        let percent = sameABI == nil ? Self.otherABISpreadPercent : Self.codeSpreadPercent
        let isDotNET = release.contains { $0.runtimeVersion != nil } || nearest?.blockBytes != nil
        add(.moreNativeCode, "app_expected_bytes", seen.codeBytes, over: nearest?.codeBytes) {
            $0 / 100 * percent + (isDotNET ? Self.compiledJavaBytes : 0)
        }
        compareExecutableMemory(with: records)
    }

    /// Compares with the reference runs on every kind of phone, since what a release maps depends on its runtime and
    /// its use, and not on the phone.
    private mutating func compareExecutableMemory(with records: [PhoneRecord]) {
        guard let widest = records.widest, widest.writableBytes != nil else {
            return addSizes(.unexplainedExecutableMemory, writableSizes, notMultiplesOf: PhoneRecord.largestBlock)
        }

        let block = widest.blockBytes ?? PhoneRecord.largestBlock
        addSizes(.oddExecutableMemory, writableSizes, notMultiplesOf: block)
        if let recorded = widest.unlabelledBytes, recorded > 0, recorded.isMultiple(of: block) {
            addSizes(.oddExecutableMemory, [seen.unlabelledBytes ?? 0], notMultiplesOf: block)
        }

        let isRecordedKind = records.contains { $0.kind == seen.kind }
        let excess: ScanFinding.Code = isRecordedKind ? .excessExecutableMemory : .unexplainedExecutableMemory
        let figures = [
            ("wx_bytes", seen.writableBytes, widest.writableBytes),
            ("anon_exec_unlabeled_bytes", seen.unlabelledBytes, widest.unlabelledBytes),
        ]
        for case (let field, let bytes?, let recorded?) in figures {
            let isGrowth = Double(bytes) <= Double(recorded) * Self.runtimeGrowth
            add(isGrowth ? .unvettedExecutableMemory : excess, field, bytes, over: recorded)
        }
    }

    private var writableSizes: [Int] { report.android?.execMappings.writableSizes ?? [] }

    private mutating func addSizes(_ code: ScanFinding.Code, _ sizes: [Int], notMultiplesOf block: Int) {
        let odd = sizes.filter { !$0.isMultiple(of: block) }
        if !odd.isEmpty { add(code, ifAny: Set(odd).sorted(), "sizes that are no multiple of \(block)") }
    }

    private mutating func add(
        _ code: ScanFinding.Code, _ field: String, _ value: Int?, over recorded: Int?,
        allowing margin: (_ recorded: Int) -> Int = { _ in 0 }
    ) {
        guard let value, let recorded, value - recorded > margin(recorded) else { return }
        add(code, "\(field) is \(value); the most recorded is \(recorded)")
    }
}
