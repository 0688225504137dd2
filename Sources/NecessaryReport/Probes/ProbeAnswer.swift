import NecessaryCore

/// Whether a probe ran. `ok` means that it measured, not that it found nothing.
@nonexhaustive public enum ProbeStatus: String, CaseIterable, Sendable {
    /// The probe measured, although some parts may be unread.
    case ok
    /// The probe failed. ``ProbeAnswer/error`` says how.
    case error
    /// This phone or collector cannot run the probe. ``ProbeAnswer/reason`` says why.
    case unsupported
    /// The app has not switched this personal probe on.
    case notEnabled = "not_enabled"
}

/// What every probe has in common. Its texts are the phone's own: pass them through `printable()` before logging.
public struct ProbeAnswer: Sendable {
    /// Whether the probe ran, or `nil` if the report does not have it.
    public let status: ProbeStatus?
    /// Whether the probe, required or not, measured all that it should and left nothing out of its lists.
    public let isWhole: Bool
    private let probe: Redacted<JudgedProbe?>

    init(_ probe: JudgedProbe?) {
        status = probe?.fields.status
        isWhole = probe?.isWhole ?? false
        self.probe = Redacted(probe)
    }

    /// Why the probe failed, in the phone's words, or `nil` if it gives no error.
    public var error: String? { member("error")?.string }
    /// The class of the exception behind ``error``, on Android.
    public var errorType: String? { member("error_type")?.string }
    /// Why the probe is unsupported, or why a code comparison did not run.
    public var reason: String? { member("reason")?.string }
    /// The parts that could not be read, each with its cause.
    public var unread: [String: String] { member("unread").flatMap([String: String].init(field:)) ?? [:] }

    subscript<Value: FieldValue>(field: String) -> Measured<Value> {
        raw(field).decoded(by: Value.init(field:))
    }

    /// A list keeps the entries that can be read, so that one odd entry hides no other.
    func list<Item: FieldValue>(_ field: String) -> Measured<[Item]> {
        let list = raw(field)
        let items = list.decoded { $0.elements?.compactMap(Item.init(field:)) }
        guard let readable = items.evidence, readable.count != list.evidence?.childCount else { return items }
        return .partial(readable)
    }

    func raw(_ field: String) -> Measured<JSONView> {
        switch status {
        case nil: return .notMeasured(.absent)
        case .error: return .notMeasured(.failed)
        case .unsupported: return .notMeasured(.unsupported)
        case .notEnabled: return .notMeasured(.notEnabled)
        case .ok: break
        }
        let value = member(field)
        // An unread list holds what was read before the failure. Any other unread value is a placeholder.
        if isUnread(field), value?.kind != .array || value?.hasChildren == false { return .notMeasured(.unread) }
        guard let value else { return .notMeasured(.absent) }
        return isWhole ? .whole(value) : .partial(value)
    }

    private func member(_ name: String) -> JSONView? {
        probe.value?.fields.members[name]
    }

    func isUnread(_ part: String) -> Bool {
        probe.value?.fields.unread?[part] != nil
    }
}
