extension StoreSchema {
    static var handoffAtVersion1: [SQL] { [] }
}
