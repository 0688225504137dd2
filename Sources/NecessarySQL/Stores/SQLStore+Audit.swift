import NecessaryCore
import NecessaryStore

extension SQLStore {
    static func auditErasure(of account: AccountID) -> [SQL] { [] }
}
