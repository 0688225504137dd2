/// One region of code in memory, compared with its files.
public struct ComparedCode: Sendable {
    let answer: ProbeAnswer
    let region: CodeRegion

    /// How many bytes differ from the files. Any at all means that the code was changed after it was loaded.
    public var diffBytes: Measured<Int> { answer[region.differing] }
    /// How many bytes the collector set out to compare: the sum of those compared, skipped and unreadable.
    public var expectedBytes: Measured<Int> { answer[region.bytes.expected] }
    /// How many bytes were compared.
    public var comparedBytes: Measured<Int> { answer[region.bytes.compared] }
    /// How many bytes the collector chose to leave out.
    public var skippedBytes: Measured<Int> { answer[region.bytes.skipped] }
    /// How many bytes could not be read.
    public var unreadableBytes: Measured<Int> { answer[region.bytes.unreadable] }
    /// Whether the region holds code, and all of it was compared.
    public var complete: Measured<Bool> { answer[region.complete] }
}
