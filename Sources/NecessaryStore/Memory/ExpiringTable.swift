import NecessaryCore

/// A bounded table whose rows may be dropped once their time has passed, and never before.
struct ExpiringTable<Key: Hashable, Value> {
    private struct Row {
        var value: Value
        let owner: KeyThumbprint?
        let keepUntil: Timestamp
    }

    private let name: String
    private let capacity: Int
    /// The most rows of one owner.
    private let share: Int
    private var rows: [Key: Row] = [:]
    private var expiries: Timeline<Key> = Timeline()
    private var rowsByOwner: [KeyThumbprint: Int] = [:]

    init(_ name: String, capacity: Int, share: Int = .max) {
        self.name = name
        self.capacity = capacity
        self.share = share
    }

    subscript(key: Key) -> Value? { rows[key]?.value }

    var isFull: Bool { rows.count >= capacity }
    var values: some Sequence<Value> { rows.values.lazy.map(\.value) }

    /// Changes a row in place. Returns `nil` if there is none.
    @discardableResult
    mutating func update<Result>(_ key: Key, _ change: (inout Value) -> Result) -> Result? {
        rows.index(forKey: key).map { change(&rows.values[$0].value) }
    }

    /// Inserts a row. Returns false, and changes nothing, if the key is taken.
    mutating func insert(
        _ value: Value, for key: Key, owner: KeyThumbprint?, now: Timestamp, keepUntil: Timestamp
    ) throws -> Bool {
        guard rows[key] == nil else { return false }
        // Dropping more than is added keeps the table small even if nobody sweeps it.
        _ = sweep(before: now, limit: 2)
        while !hasRoom(for: owner) {
            guard sweep(before: now, limit: 1) == 1 else {
                throw CouldNotCheck(fullTable: rows.count < capacity ? "\(name) of this installation" : name)
            }
        }
        rows[key] = Row(value: value, owner: owner, keepUntil: keepUntil)
        expiries.insert(key, at: keepUntil)
        if let owner { rowsByOwner[owner, default: 0] += 1 }
        return true
    }

    /// Inserts or replaces a row that has no owner.
    mutating func set(_ value: Value, for key: Key, keepUntil: Timestamp) throws {
        guard rows[key] != nil || hasRoom(for: nil) else { throw CouldNotCheck(fullTable: name) }
        remove(key)
        rows[key] = Row(value: value, owner: nil, keepUntil: keepUntil)
        expiries.insert(key, at: keepUntil)
    }

    mutating func sweep(before time: Timestamp, limit: Int) -> Int {
        removeEach(upTo: limit, next: { expiries.firstKey(before: time) }, by: { remove($0) })
    }

    mutating func removeAll(where isErased: (Value) -> Bool) {
        for key in rows.compactMap({ isErased($0.value.value) ? $0.key : nil }) { remove(key) }
    }

    private func hasRoom(for owner: KeyThumbprint?) -> Bool {
        let owned = owner.flatMap { rowsByOwner[$0] } ?? 0
        return rows.count < capacity && owned < share
    }

    mutating func remove(_ key: Key) {
        guard let row = rows.removeValue(forKey: key) else { return }
        expiries.remove(key, at: row.keepUntil)
        if let owner = row.owner, let count = rowsByOwner[owner] { rowsByOwner[owner] = count > 1 ? count - 1 : nil }
    }
}
