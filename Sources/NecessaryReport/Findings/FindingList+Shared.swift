// The probes that read the same on both platforms.
extension FindingList {
    /// The names of tools that common frameworks have in their paths too. Collectors look for a tool's name in any part
    /// of a path.
    static let ambiguousWords: Set<String> = ["flex", "shadow"]

    mutating func add(
        _ code: ScanFinding.Code, forWordsIn field: String, of answer: ProbeAnswer, unless collector: OldCollector
    ) {
        let words = answer.entries(field).filter { !releases.expects(word: $0) }
        let foreign = words.filter { !collector.matchedOwnName($0) }
        add(code, ifAny: foreign.filter { !Self.ambiguousWords.contains($0) }, field)
        add(.ambiguousLibrary, ifAny: foreign.filter(Self.ambiguousWords.contains), field)
        add(.collectorFalseAlarm, ifAny: words.filter(collector.matchedOwnName), field)
    }

    mutating func readNetwork(_ network: ProbeAnswer) {
        add(.vpn, if: network["vpn_active"], "vpn_active")
        add(.httpProxy, if: network["http_proxy_configured"], "http_proxy_configured")
    }

    mutating func readSurroundings(
        _ capture: SharedProbes.ScreenCapture, _ location: SharedProbes.Location, _ mock: SharedProbes.MockLocation
    ) {
        add(.screenCaptured, if: capture.recording, "recording")
        add(.externalDisplay, ifAny: capture.externalDisplays, "external_displays")
        add(.fakedLocation, if: mock.mock, "mock")
        add(.locationAccessory, if: mock.accessory, "accessory")
        if let age = location.ageSeconds.evidence, age > 86_400 { add(.staleLocation, "age_seconds is \(age)") }
    }
}
