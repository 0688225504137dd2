import NecessaryCore
import NecessaryStore

extension SQLStore {
    static func handoffErasure(of account: AccountID) -> [SQL] { [] }
}
