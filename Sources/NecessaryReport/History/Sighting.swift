import NecessaryCore

/// A finding that an earlier scan of the phone showed, whether or not that scan was allowed.
struct Sighting: Equatable, Sendable {
    /// How long a sighting stays fresh. It is long enough that scanning again gains nothing.
    private static let secondsAfterOne: Int = 3600
    private static let secondsRemembered: Int = 7 * 86_400

    var time: Timestamp
    /// Whether a later scan looked for it and did not find it.
    var isGone: Bool = false
    /// Whether it had been gone before.
    var hasReturned: Bool = false

    func isRemembered(at now: Timestamp) -> Bool { now < time.adding(seconds: Self.secondsRemembered) }

    func isFresh(at now: Timestamp) -> Bool { now < time.adding(seconds: Self.secondsAfterOne) }
}

extension Sighting {
    var json: JSONValue { ["at": .integer(time.unixSeconds), "gone": .bool(isGone), "returned": .bool(hasReturned)] }

    init?(json: JSONValue) {
        guard let seconds = json["at"]?.integer else { return nil }
        self.init(
            time: Timestamp(unixSeconds: seconds), isGone: json["gone"] == true, hasReturned: json["returned"] == true)
    }
}

/// The answer to a finding by itself, or `nil` if it does not count for this installation.
package typealias FindingAnswer = (ScanFinding.Code) -> ScanDecision?

extension FindingList {
    /// Brings `sightings` up to date, and adds a finding for those that are gone too soon or too often. Returns those.
    mutating func compare(
        with sightings: inout [ScanFinding.Code: Sighting], asked: [ProbeName], answer: FindingAnswer
    ) -> [ScanFinding.Code] {
        let now = report.collectedAt
        func isWorthKeeping(_ code: ScanFinding.Code) -> Bool {
            !code.followsTheRecords && answer(code).map { $0 > .allow || code.rulesOutPIN } == true
        }
        sightings = sightings.filter { isWorthKeeping($0.key) && $0.value.isRemembered(at: now) }
        for code in codes where isWorthKeeping(code) {
            // Counts of taps come and go by their nature, so findings about services that may type never count as
            // returned.
            let hasReturned = !code.rulesOutPIN && sightings[code].map { $0.isGone || $0.hasReturned } == true
            sightings[code] = Sighting(time: now, hasReturned: hasReturned)
        }

        var doubted: [ScanFinding.Code] = []
        for (code, sighting) in sightings.filter({ !has($0.key) }).sorted(by: { $0.key.rawValue < $1.key.rawValue }) {
            let probes = code.probes.filter { report[$0] != nil || asked.contains($0) }
            guard !probes.isEmpty else { continue }
            if probes.allSatisfy({ report[$0]?.isWhole == true }) { sightings[code]?.isGone = true }
            // A finding whose answer is stricter than a second factor has already put a hold on the installation.
            guard sighting.hasReturned || (answer(code) == .secondFactor && sighting.isFresh(at: now)) else { continue }
            add(code.whenGone, "\(code) at \(sighting.time)")
            doubted.append(code)
        }
        return doubted
    }
}

extension ScanFinding.Code {
    /// What stands for this finding in a later scan that lacks it.
    package var whenGone: Self { rulesOutPIN ? .recentlyDriven : .intermittentFinding }

    /// Whether the finding comes and goes with the release records, and with the app's updates.
    fileprivate var followsTheRecords: Bool { kind?.subject == .app || ReleaseRecords.needingBuilds.contains(self) }
}
