import NecessaryCore

struct HandoffTables {
    init(_ capacity: InMemoryStore.Capacity) {}

    mutating func erase(_ account: AccountID) {}
}
