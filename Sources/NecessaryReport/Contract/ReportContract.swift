import NecessaryCore

/// Report format 1, as sent by collectors from version 8 on Android and version 5 on iOS.
package enum ReportContract {
    /// The limit on a report's decoded bytes.
    package static let maximumPayloadBytes: Int = 65_536

    /// The oldest version of the measuring code that is accepted. Older collectors could pass a failed or partial read
    /// off as a clean one.
    package static func lowestCollector(on platform: PhonePlatform) -> Int {
        switch platform {
        case .android: 8
        case .ios: 5
        }
    }

    static let version: Int64 = 1

    /// The members that every report has.
    static let envelope: ProbeRule.Fields = [
        "version": .integer(.min ... .max),
        "installation_id": .boundedText(36...36, .uuid),
        "challenge_id": .boundedText(36...36, .uuid),
        "challenge_nonce": .boundedText(43...43, .base64URL),
        "platform": .cases(of: PhonePlatform.self),
        "collected_at": .integer(0 ... .max),
        "collector_version": .integer(1...1000),
        "probe_results": .anyObject,
    ]

    static func probes(on platform: PhonePlatform) -> ProbeTable {
        switch platform {
        case .android: androidRules
        case .ios: iosRules
        }
    }

    private static let androidRules: ProbeTable = ProbeTable(androidProbes)
    private static let iosRules: ProbeTable = ProbeTable(iosProbes)
}

// Rules that are the same on both platforms.
extension ProbeRule {
    static let runtime: ProbeRule = ProbeRule(
        .volunteered(.extra),
        needed: ["runtime_version": .text, "brotli_decoder_present": .flag],
        optional: ["brotli_decoder_version": .text])

    static let localAddresses: ProbeRule = ProbeRule(
        .personal,
        needed: [
            "addresses": .list(
                of: .record(required: ["interface": .boundedText(0...64), "address": .boundedText(0...64)]), atMost: 64)
        ],
        optional: ["truncated": .flag])

    static let screenCapture: ProbeRule = ProbeRule(
        .personal,
        needed: ["recording": .flag, "external_displays": .counter],
        optional: ["recording_status": .cases(of: SharedProbes.RecordingStatus.self)])

    static let locationNeeds: Fields = [
        "permission": .cases(of: SharedProbes.LocationPermission.self), "latitude": .number(-90...90),
        "longitude": .number(-180...180), "age_seconds": .counter,
    ]

    static let mockLocationNeeds: Fields = [
        "permission": .cases(of: SharedProbes.LocationPermission.self), "mock": .flag, "age_seconds": .counter,
    ]
}

extension Shape {
    static let accuracyInMetres: Shape = .number(0...10_000_000)
}
