import Foundation
import NecessaryServer

/// Answers through the latest gate, which is made anew whenever the release records are read.
final class Backend: HTTPResponder, @unchecked Sendable {
    private let setup: GateSetup
    private let lock: NSLock = NSLock()
    private var latest: Router
    private let gates: (stream: AsyncStream<DeviceGate>, continuation: AsyncStream<DeviceGate>.Continuation) =
        AsyncStream.makeStream()

    var controls: TestControls? { setup.controls }
    private var router: Router { lock.withLock { latest } }

    init(_ options: Options, environment: [String: String]) async throws {
        setup = try await GateSetup(options, environment: environment)
        latest = try await Router(setup)
        gates.continuation.yield(latest.gate)
    }

    func answer(_ request: DeviceRequest) async -> DeviceAnswer {
        await router.answer(request)
    }

    func refuse(_ request: DeviceRequest, for reason: RefusalReason) -> DeviceAnswer {
        router.refuse(request, for: reason)
    }

    /// Does the upkeep of the sessions and of the latest gate, until the task is cancelled.
    func runUpkeep() async {
        async let sessions: Void = setup.accounts.run()
        var upkeep: Task<Void, Never>?
        for await gate in gates.stream {
            upkeep?.cancel()
            upkeep = Task { await gate.run() }
        }
        upkeep?.cancel()
        await sessions
    }

    /// Reads the release records again, and returns what it did in words. It makes a new gate, since the records may
    /// name new apps, which `DeviceGate.replaceReleases` would refuse.
    func reloadReleases() async -> String {
        guard let file = setup.options.releases else { return "there are no release records to read again" }
        do {
            let next = try await Router(setup)
            lock.withLock { latest = next }
            gates.continuation.yield(next.gate)
            return "read \(file.path) again"
        } catch {
            return "kept the old release records: \(error)"
        }
    }
}
