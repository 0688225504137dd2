/// Looks for tampering. Whatever it finds locks the app for good, so it must report only what it is sure of.
public protocol TamperDetector: Sendable {
    /// Returns the reasons to lock the app. The set is empty if nothing was found, even where something could not be
    /// measured.
    ///
    /// - Throws: Any error locks the app too, apart from `CancellationError`, which blocks it until the next check.
    func detect() async throws -> Set<TamperReason>
}
