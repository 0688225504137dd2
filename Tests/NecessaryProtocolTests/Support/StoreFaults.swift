import NecessaryTesting
import TestSupport

struct Outage: Error {
    let secret = "postgres://user:hunter2@db"
}

extension InterceptedStore {
    /// Lets none of `count` racers make this call until all have done the reads before it: the worst interleaving.
    func holdAll(_ count: Int, at call: String) {
        let barrier = Barrier(count)
        hook(before: { if $0 == call { await barrier.arrive() } })
    }
}
