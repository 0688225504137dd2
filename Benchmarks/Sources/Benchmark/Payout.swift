import Foundation
import NecessaryTesting

/// A whole payout through the gate, on PostgreSQL: the scan's challenge, its report, the PIN, and the request itself under
/// attestation, a scan, step-up, the PIN and the risk rules. Only the server's time is counted, with a hash that is cheap.
func measurePayout(_ scale: Scale) async throws {
    let database = try Database()
    let bank = try await Bank(database, prefix: database.prefix)
    let needs: Requirements = [try bank.gate.attested(.hardware), .scan, .stepUp(.biometric), .appPIN]
    let stopwatch = Stopwatch()

    var apps: [SimulatedApp] = []
    for number in 0..<(scale.isQuick ? 4 : 100) {
        var app = try await bank.customer(
            AccountID("account-\(number)"), on: number.isMultiple(of: 2) ? .android : .ios)
        try await bank.bench.attest(app)
        try await bank.pay(from: app)
        let send = app.phone.transport
        app.phone.transport = { request in try await stopwatch.timing { try await send(request) } }
        apps.append(app)
    }

    var loads: Set<Database.Load> = []
    func milliseconds(adding delay: Duration) async throws -> [Double] {
        await database.delayCalls(by: delay)
        var times: [Double] = []
        for round in 0..<(scale.isQuick ? 1 : 5) {
            showProgress("payouts: round \(round)")
            bank.bench.clock.advance(seconds: 2 * 86_400)
            for app in apps {
                let load = try await database.load {
                    let request = try await app.sign(Fleet.payout, stepUp: true, pin: Bank.pin)
                    _ = try await stopwatch.timing { [gate = bank.gate] in
                        try await gate.approve(request, as: Payout.self, requiring: needs) {
                            .payout($0.amount, to: "landlord")
                        }
                    }
                }
                loads.insert(load)
                times.append(await stopwatch.take() / .milliseconds(1))
            }
        }
        return times
    }
    let near = try await milliseconds(adding: .zero)
    let far = try await milliseconds(adding: .milliseconds(1))
    let hash = try await Meter.time(CLOCK_MONOTONIC) { _ = try PINSettings().hasher.hash(Bytes32(sha256Of: Bank.pin)) }

    let load = try found(loads.count == 1 ? loads.first : nil)
    show("A whole payout", "%8d calls %4d commits", load.calls, load.commits)
    show("Its time on loopback", "%8.1f ms, p99 %.1f ms", near.median, near.quantile(0.99))
    show("With 1 ms added to each call", "%8.1f ms, p99 %.1f ms", far.median, far.quantile(0.99))
    show("Beside that, its PIN's hash", "%8.0f ms", hash / 1000)
}

private struct Payout: Decodable {
    let amount: Int64
}

/// Adds up the time of the steps that it is given.
private actor Stopwatch {
    private var total: Duration = .zero

    nonisolated func timing<Value>(_ step: () async throws -> Value) async rethrows -> Value {
        let start = ContinuousClock.now
        let value = try await step()
        await add(start.duration(to: .now))
        return value
    }

    /// Returns the total, and starts again.
    func take() -> Duration {
        defer { total = .zero }
        return total
    }

    private func add(_ time: Duration) { total += time }
}
