import NecessaryCore

/// Keys in the order of a time, so that the earliest is found without a search.
struct Timeline<Key: Hashable> {
    /// The times that have a key, the earliest first. It is a slice, which drops its first without moving the rest.
    private var times: ArraySlice<Timestamp> = []
    private var keys: [Timestamp: Set<Key>] = [:]

    func earliest(before end: Timestamp? = nil, where isWanted: (Key) -> Bool = { _ in true }) -> Key? {
        for time in times {
            if let end, time >= end { break }
            if let key = keys[time]?.first(where: isWanted) { return key }
        }
        return nil
    }

    func firstKey(before time: Timestamp) -> Key? {
        times.first.flatMap { $0 < time ? keys[$0]?.first : nil }
    }

    mutating func insert(_ key: Key, at time: Timestamp) {
        if keys[time] == nil { times.insert(time, at: position(of: time)) }
        keys[time, default: []].insert(key)
    }

    mutating func remove(_ key: Key, at time: Timestamp) {
        keys[time]?.remove(key)
        guard keys[time]?.isEmpty == true else { return }
        keys[time] = nil
        if times.first == time { times.removeFirst() } else { times.remove(at: position(of: time)) }
    }

    /// The index of the first time that is not earlier than this one.
    private func position(of time: Timestamp) -> Int {
        var low = times.startIndex
        var high = times.endIndex
        while low < high {
            let middle = (low + high) / 2
            if times[middle] < time { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
