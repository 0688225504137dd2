/// One region of code in memory, compared with its files.
public struct ComparedCode: Sendable {
    let answer: ProbeAnswer
    let region: CodeRegion

    /// Any at all means that the code was changed after it was loaded.
    public var diffBytes: Measured<Int> { answer[region.differing] }
    public var expectedBytes: Measured<Int> { answer[region.bytes.expected] }
    public var comparedBytes: Measured<Int> { answer[region.bytes.compared] }
    public var skippedBytes: Measured<Int> { answer[region.bytes.skipped] }
    public var unreadableBytes: Measured<Int> { answer[region.bytes.unreadable] }
    public var complete: Measured<Bool> { answer[region.complete] }
}
