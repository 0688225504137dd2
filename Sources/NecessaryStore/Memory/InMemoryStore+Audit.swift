import NecessaryCore

struct AuditTables {
    init(_ capacity: InMemoryStore.Capacity) {}

    mutating func erase(_ account: AccountID) {}
}
