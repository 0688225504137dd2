import Foundation
import NecessaryServer

/// Answers through the latest gate, which is made anew whenever the release records are read.
final class Backend: HTTPResponder, @unchecked Sendable {
    private let setup: GateSetup
    private let lock: NSLock = NSLock()
    private var latest: Router

    var controls: TestControls? { setup.controls }
    private var router: Router { lock.withLock { latest } }

    init(_ options: Options, environment: [String: String]) async throws {
        setup = try await GateSetup(options, environment: environment)
        latest = try await Router(setup)
    }

    func answer(_ request: DeviceRequest) async -> DeviceAnswer {
        await router.answer(request)
    }

    func refuse(_ request: DeviceRequest, for reason: RefusalReason) -> DeviceAnswer {
        router.refuse(request, for: reason)
    }

    /// Lasts until it is cancelled.
    func runUpkeep() async {
        async let sessions: Void = setup.accounts.run()
        repeat {
            _ = try? await router.gate.sweep()
        } while (try? await Task.sleep(for: .seconds(60))) != nil
        await sessions
    }

    /// Says what it did. The records may name new apps, which `DeviceGate.replaceReleases` would refuse.
    func reloadReleases() async -> String {
        guard let file = setup.options.releases else { return "there are no release records to read again" }
        do {
            let next = try await Router(setup)
            lock.withLock { latest = next }
            return "read \(file.path) again"
        } catch {
            return "kept the old release records: \(error)"
        }
    }
}
