import CMeter
import Foundation

/// Prepares one round while the clock is stopped, and returns so many operations to time.
typealias Round = () async throws -> (count: Int, run: () async throws -> Void)

/// The medians over a case's rounds.
struct Timing {
    let microseconds: Double
    /// To the bare verifications just before and after each round.
    let ratio: Double
}

enum Meter {
    static func microseconds(_ clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return Double(time.tv_sec) * 1e6 + Double(time.tv_nsec) / 1e3
    }

    static func time(_ clock: clockid_t, _ work: () async throws -> Void) async rethrows -> Double {
        let start = microseconds(clock)
        try await work()
        return microseconds(clock) - start
    }

    /// The cases take turns, so that whatever else the machine does falls on all alike. The first round is a warm-up.
    static func compare(
        _ title: String, _ cases: [Round], rounds: Int, by clock: clockid_t = CLOCK_PROCESS_CPUTIME_ID
    ) async throws -> [Timing] {
        var samples: [[Timing]] = cases.map { _ in [] }
        for round in 0...rounds {
            showProgress("\(title): round \(round) of \(rounds)")
            for (index, prepare) in cases.enumerated() {
                let (count, run) = try await prepare()
                let before = try await bare()
                let each = try await time(clock, run) / Double(count)
                let floor = try await (before + bare()) / 2
                if round > 0 { samples[index].append(Timing(microseconds: each, ratio: each / floor)) }
            }
        }
        return samples.map { Timing(microseconds: $0.map(\.microseconds).median, ratio: $0.map(\.ratio).median) }
    }

    static func bare() async throws -> Double {
        try await time(CLOCK_THREAD_CPUTIME_ID) { try require(meter_verify(128), "a bare verification failed") } / 128
    }
}

extension [Double] {
    var median: Double { quantile(0.5) }

    func quantile(_ share: Double) -> Double { sorted()[Int(Double(count - 1) * share)] }
}

func show(_ name: String, _ timing: Timing) {
    show(name, "%8.1f µs %7.2fx", timing.microseconds, timing.ratio)
}

func measureFloor(_ scale: Scale) async throws {
    var times: [Double] = []
    for _ in 0..<scale.rounds { times.append(try await Meter.bare()) }
    show("A bare P-256 verification", Timing(microseconds: times.median, ratio: 1))
}
