import NecessaryCore

/// A finding that an earlier scan of the phone showed, whether or not that scan was allowed.
struct Sighting: Equatable, Sendable {
    /// Long enough that scanning again gains nothing.
    private static let secondsAfterOne: Int = 3600
    private static let secondsRemembered: Int = 7 * 86_400

    var time: Timestamp
    /// Whether a later scan looked for it and did not find it.
    var isGone: Bool = false
    /// Whether it had been gone before.
    var hasReturned: Bool = false

    func isRemembered(at now: Timestamp) -> Bool { now < time.adding(seconds: Self.secondsRemembered) }

    /// Whether a scan without the finding is still in doubt. A strong one that came only once has had its hold.
    func castsDoubt(as weight: ScanFinding.Weight, at now: Timestamp) -> Bool {
        hasReturned || (weight < .strong && now < time.adding(seconds: Self.secondsAfterOne))
    }
}

extension Sighting {
    var json: JSONValue { ["at": .integer(time.unixSeconds), "gone": .bool(isGone), "returned": .bool(hasReturned)] }

    init?(json: JSONValue) {
        guard let seconds = json["at"]?.integer else { return nil }
        self.init(
            time: Timestamp(unixSeconds: seconds), isGone: json["gone"] == true, hasReturned: json["returned"] == true)
    }
}

extension FindingList {
    /// Adds a finding for those of `earlier` that are gone too soon or too often. Returns what to remember.
    mutating func compare(withSightings earlier: [ScanFinding.Code: Sighting], asked: [ProbeName])
        -> [ScanFinding.Code: Sighting]
    {
        let now = report.collectedAt
        var sightings = earlier.filter { $0.value.isRemembered(at: now) }
        let shown = codes.filter(\.isWorthRemembering)
        for code in shown {
            sightings[code] = Sighting(
                time: now, hasReturned: sightings[code].map { $0.isGone || $0.hasReturned } == true)
        }

        for (code, sighting) in sightings.sorted(by: { $0.key.rawValue < $1.key.rawValue }) where !shown.contains(code)
        {
            let probes = code.probes.filter { report[$0] != nil || asked.contains($0) }
            guard !probes.isEmpty else { continue }
            if probes.allSatisfy({ report[$0]?.isWhole == true }) { sightings[code]?.isGone = true }
            guard sighting.castsDoubt(as: code.weight, at: now) else { continue }
            add(code.rulesOutPIN ? .recentlyDriven : .intermittentFinding, "\(code) at \(sighting.time)")
        }
        return sightings
    }
}

extension ScanFinding.Code {
    /// A finding that rests on the release records comes and goes with them, and with the app's updates.
    fileprivate var isWorthRemembering: Bool {
        weight >= .moderate && kind?.subject != .app && !ReleaseRecords.needingBuilds.contains(self)
    }
}
