import NecessaryTesting
import TestSupport
import Testing

/// Synthetic phones, against the records of two reference phones. docs/findings.md gives the figures.
struct FleetTests {
    static let phones = 300

    @Test(arguments: FleetApp.allCases) func honestPhonesPassAndTheSamePhonesTamperedWithDoNot(app: FleetApp) throws {
        let releases = try ReleaseRecords(fileContents: ReleaseRecords(app.referenceRuns).fileContents)
        let kinds = Tampering.all(for: app)
        var dice = SeededDice(seed: 2026)
        var askedPhones = 0
        var scansAgain = 0
        var tampered = 0
        for index in 0..<Self.phones {
            var life = Life(phone: app.customersPhone(&dice), releases: releases)
            let steps =
                [life.scan(&dice)]
                + [0, 1, 0].map { update in
                    if update == 0 { life.phone.updateSystem(&dice) } else { life.phone.updateApp() }
                    return life.scan(&dice)
                }
            #expect(steps.allSatisfy { $0 <= .secondFactor }, "phone \(index): \(life.findings)")
            askedPhones += steps.contains(.secondFactor) ? 1 : 0
            scansAgain += life.scansAgain

            // A phone with two weak findings is asked every time, so tampering with it would show nothing.
            guard let allowed = life.lastAllowed else { continue }
            for kind in kinds {
                let past = kind.needsHistory ? life.profile : nil
                let tamperedWith = kind.apply(allowed)
                let assessment = ScanAssessment(tamperedWith.judged, releases: releases, lastAllowed: past)
                #expect(assessment.next != .allow && assessment.judgement < .invalid, "phone \(index): \(kind.name)")
                tampered += 1
            }
        }
        #expect(askedPhones * 100 < Self.phones)
        print("\(app): \(askedPhones) asked for a second factor, \(scansAgain) scans again, \(tampered) tampered")
    }
}

/// One phone's scans, a week apart. It scans again when it is told to.
private struct Life {
    var phone: any FleetPhone
    let releases: ReleaseRecords
    var profile: PhoneProfile?
    var lastAllowed: Draft?
    var findings: [ScanFinding] = []
    var scansAgain = 0
    var time: Int64 = 1_790_000_000

    mutating func scan(_ dice: inout SeededDice) -> ScanDecision {
        time += 7 * 86_400
        for _ in 0...ScanRules().scansBeforeSecondFactor {
            let draft = phone.scan(&dice).with("collected_at", .integer(time))
            let assessment = ScanAssessment(draft.judged, releases: releases, lastAllowed: profile)
            let next = ScanRules().decision(on: assessment, isForAction: true)
            profile = next == .allow ? assessment.profile : assessment.profile?.addingSightings(to: profile)
            findings += assessment.findings
            if next == .allow { lastAllowed = draft }
            guard next == .scanAgain else { return next }
            scansAgain += 1
        }
        return .secondFactor
    }
}
