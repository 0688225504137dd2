extension StoreSchema {
    static var auditAtVersion1: [SQL] { [] }
}
