import NecessaryCore

/// Notes, by their subjects.
struct RiskNoteTable {
    private struct Key: Hashable {
        let subject: RiskSubject
        let name: String
        let source: Bytes32

        init(_ note: RiskNote) {
            subject = note.subject
            name = note.name
            source = note.source
        }
    }

    private var rows: [RiskSubject: [RiskNote]] = [:]
    private var expiries: Timeline<Key> = Timeline()

    func notes(on subject: RiskSubject) -> [RiskNote] { rows[subject] ?? [] }

    func notes(where isWanted: (RiskNote) -> Bool) -> [RiskNote] { rows.values.flatMap { $0.filter(isWanted) } }

    /// The note that has the same key.
    func held(as note: RiskNote) -> RiskNote? { held(Key(note)) }

    mutating func set(_ note: RiskNote) {
        remove(note)
        rows[note.subject, default: []].append(note)
        expiries.insert(Key(note), at: note.keepUntil)
    }

    mutating func remove(_ note: RiskNote) {
        guard let held = held(as: note) else { return }
        rows.remove(held, under: held.subject)
        expiries.remove(Key(held), at: held.keepUntil)
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        removeEach(upTo: limit, next: { expiries.firstKey(before: time).flatMap(held) }, by: { remove($0) })
    }

    private func held(_ key: Key) -> RiskNote? { rows[key.subject]?.first { Key($0) == key } }
}
