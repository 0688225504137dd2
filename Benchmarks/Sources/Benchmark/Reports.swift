import Foundation
import NecessaryTesting

func measureReports(_ scale: Scale) async throws {
    let (name, report) = try sampleReport()
    let measurements = report["probe_results"]?.object ?? [:]
    var releases = ReleaseRecords()
    try releases.record(JudgedReport(report, plan: ProbePlan(required: [], optional: [])))
    let fleet = try await Fleet(scale.phones, scans: .standard(releases))
    let verifier = fleet.verifier

    func reports(paddedTo bytes: Int?, count: Int) -> Round {
        {
            fleet.server.clock.advance(seconds: 10)
            var scans: [(SignedReport, ProvedCaller)] = []
            for var member in fleet.next(count) {
                member.phone.measurements = measurements
                member.phone.collectorVersion = Int(report["collector_version"]?.integer ?? 0)
                let caller = try await verifier.prove(member.phone.proved(Fleet.payout, token: member.token)).caller
                let challenge = try await verifier.scanChallenge(for: caller, approving: nil).json
                let payload = try member.phone.report(for: challenge).padded(to: bytes).serialized()
                let signature = try member.phone.key.signature(for: payload)
                scans.append(
                    (SignedReport(payload: Base64URL.encode(payload), signature: signature), caller))
            }
            try await fleet.proofs()().run()
            return (
                count,
                {
                    for (report, caller) in scans {
                        let result = try await verifier.acceptReport(report, from: caller)
                        try require(
                            result.decision == .allow && result.evidence.judged.judgement == .complete,
                            "\(result.decision): \(result.findings) \(result.evidence.judged.findings)")
                    }
                }
            )
        }
    }

    // These rounds give each phone an earlier report to be compared with.
    for _ in 0..<scale.phones / 100 { try await reports(paddedTo: nil, count: 100)().run() }
    let cases = [
        reports(paddedTo: nil, count: 200), reports(paddedTo: 6554, count: 100), reports(paddedTo: 65_536, count: 25),
    ]
    let timings = try await Meter.compare("reports", cases, rounds: scale.rounds)
    show(name, timings[0])
    show("A report of 6.4 KiB", timings[1])
    show("A report of 64 KiB", timings[2])
    show("64 KiB against 6.4 KiB", "%8.2f times the time", timings[2].ratio / timings[1].ratio)
}

private func sampleReport() throws -> (name: String, report: JSONObject) {
    guard let folder = ProcessInfo.processInfo.environment["NECESSARY_OUTSIDE_DATA"] else {
        return ("A clean Android report", CleanMeasurements.judgedReport(on: .android).report?.json ?? [:])
    }
    let file = try Data(contentsOf: URL(fileURLWithPath: "\(folder)/necessary/samples/android-8-complete.json"))
    return try ("The vendor's complete Android report", JSONValue(parsing: Array(file))["report"]?.object ?? [:])
}

extension JSONObject {
    /// With probes of a later SDK, which are copies of real ones, until one more might not fit.
    fileprivate func padded(to bytes: Int?) -> JSONObject {
        guard let bytes, var probes = self["probe_results"]?.object else { return self }
        let originals = probes.members
        var room = bytes - serialized().count
        for number in 0..<2000 {
            let name = "later_\(number)"
            let value = originals[number % originals.count].value
            guard case let size = name.utf8.count + value.serialized().count + 4, size <= room else { continue }
            probes[name] = value
            room -= size
        }
        var report = self
        report["probe_results"] = .object(probes)
        return report
    }
}
