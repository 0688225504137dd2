/// The error of a check that could not be made, through no fault of the request.
///
/// Such a check never passes, counts against nobody, and is answered with 503.
///
/// ```swift
/// throw CouldNotCheck(.init("ledger_unavailable"), "the ledger did not answer in time")
/// ```
public struct CouldNotCheck: CheckError {
    /// What kept the check from being made.
    public struct Cause: Hashable, Sendable {
        /// A name that never changes, fit for a metric's label.
        public let id: String
        let code: RefusalCode

        /// Creates a cause of your own, such as `ledger_unavailable`. Like the library's, it is answered with 503.
        public init(_ id: String) {
            self.init(id.printable(limit: 64), code: .unavailable)
        }

        package init(_ id: String, code: RefusalCode) {
            self.id = id
            self.code = code
        }

        /// A store or one of the host's own functions threw ``CouldNotCheck/underlyingError``.
        public static let dependencyFailed: Self = Self("dependency_failed")
        /// The store could not be reached, did not answer in time, or gave an answer that makes no sense.
        public static let storeFailed: Self = Self("store_failed")
        /// The store has no room for another record.
        public static let storeFull: Self = Self("store_full")
        /// A cryptographic operation could not run, or a stored PIN hash could not be read.
        public static let cryptographyFailed: Self = Self("cryptography_failed")
        /// The host passed something that cannot be used.
        public static let misuse: Self = Self("misuse")
        /// The task was cancelled. Only calls that do not throw give this cause. The others throw `CancellationError`.
        public static let cancelled: Self = Self("cancelled")
    }

    /// What kept the check from being made.
    public let cause: Cause
    /// What went wrong, in words for the operator. It is escaped, and cut after 600 Unicode scalars.
    public let detail: String
    public let reference: String = makeReference()
    private let underlying: Redacted<(any Error)?>

    /// Creates the error with a new reference. `detail` is for your log, so it must hold no secret.
    public init(_ cause: Cause, _ detail: String, underlyingError: (any Error)? = nil) {
        self.cause = cause
        self.detail = detail.printable(limit: 600)
        underlying = Redacted(underlyingError)
    }

    /// Why a check could not be made, given what was thrown.
    package static func because(_ error: any Error) -> CouldNotCheck {
        switch error {
        case let failure as CouldNotCheck: failure
        case is CancellationError: CouldNotCheck(.cancelled, "the task was cancelled")
        default: CouldNotCheck(.dependencyFailed, "an error was thrown", underlyingError: error)
        }
    }

    /// The error that a store or one of the host's functions threw, if any.
    ///
    /// Descriptions name only its type, since a foreign error may quote a token or a password.
    public var underlyingError: (any Error)? { underlying.value }

    public var answer: DeviceAnswer {
        DeviceAnswer(code: cause.code, next: cause.code.next, reference: reference, details: [:])
    }

    public var description: String {
        let origin = underlyingError.map { ": \(type(of: $0))" } ?? ""
        return "\(cause.code): \(cause.id) (\(detail)\(origin)) [\(reference)]"
    }
}
