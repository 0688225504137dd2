import NecessaryCore

// Figures that cannot all be true: the causes of `invalid`. They count in any probe, required or not.
extension ScanReport {
    /// Android 15, the first that tells an app when it is recorded.
    private static let firstAPILevelWithRecording: Int64 = 35

    var contradictions: [ContractFinding] {
        let withinProbes = [ProbeName.codeIntegrity, .execMappings].compactMap { self[$0] }
            .flatMap { $0.fields.status == .ok ? $0.contradictions : [] }
        return withinProbes + [deniedRecordingSupport, twoLocationFixes].compactMap { $0 }
    }

    private var deniedRecordingSupport: ContractFinding? {
        guard let capture = measured(.screenCapture),
            capture.members["recording_status"]?.isString("unsupported") == true
        else {
            return nil
        }
        let apiLevel = self[.device]?.fields.count("sdk_int") ?? 0
        guard platform == .ios || apiLevel >= Self.firstAPILevelWithRecording else { return nil }
        return capture.finding(.recordingContradicted, "recording_status", "denies a feature that this system has")
    }

    private var twoLocationFixes: ContractFinding? {
        guard let time = measured(.location)?.count("fix_time"), let mock = measured(.mockLocation),
            let mockTime = mock.count("fix_time"), time != mockTime
        else { return nil }
        return mock.finding(.twoLocationFixes, "fix_time", "differs from that of location")
    }

    private func measured(_ probe: ProbeName) -> ProbeFields? {
        self[probe].flatMap { $0.fields.status == .ok ? $0.fields : nil }
    }
}

// Every figure summed here is a checked counter, at most 2^53, so no sum overflows.
extension ProbeFields {
    var contradictions: [ContractFinding] {
        switch (platform, probe) {
        case (.android, .codeIntegrity): CodeRegion.onAndroid.flatMap(contradictions(in:))
        case (.android, .execMappings): sizesWithoutMappings
        case (.ios, .codeIntegrity): imageContradictions
        default: []
        }
    }

    private func contradictions(in region: CodeRegion) -> [ContractFinding] {
        guard let expected = count(region.bytes.expected) else { return [] }
        guard let bytes = figures(of: region.bytes) else {
            return [finding(.coverageSumWrong, region.bytes.expected, "is \(expected), but a term of it is missing")]
        }
        var findings = wrongSum(of: bytes, in: region.bytes)
        if let claim = flag(region.complete), claim != bytes.isComplete {
            let detail = "is \(claim), with \(bytes.compared) of \(expected) bytes compared"
            findings.append(finding(.coverageContradicted, region.complete, detail))
        }
        return findings
    }

    private var imageContradictions: [ContractFinding] {
        guard let images = figures(of: .images), let bytes = figures(of: CodeRegion.app.bytes),
            let isComplete = flag("app_complete"), let hasMain = flag("main_executable_compared")
        else { return [] }
        var findings = wrongSum(of: images, in: .images) + wrongSum(of: bytes, in: CodeRegion.app.bytes)
        func require(_ holds: Bool, of field: String) {
            guard !holds else { return }
            let detail = "does not fit \(images.expected) images expected, \(images.terms)"
            findings.append(finding(.coverageContradicted, field, detail))
        }
        // Completeness goes by images, since one of unknown size adds no bytes.
        require(isComplete == images.isComplete, of: "app_complete")
        require(hasMain ? images.compared > 0 : !isComplete, of: "main_executable_compared")
        require(bytes.unreadable == 0 || images.unreadable > 0, of: "app_unreadable_bytes")
        require(bytes.skipped == 0 || images.skipped > 0, of: "app_skipped_bytes")
        require((bytes.compared > 0) == (images.compared > 0), of: "app_compared_bytes")
        if let checked = flag("checked") {
            require(checked == (images.compared > 0), of: "checked")
        }
        if let named = members["app_images_not_compared"]?.childCount {
            // The map has room for 64, so it may name fewer than were left out.
            let leftOut = images.skipped + images.unreadable
            require(named <= leftOut && (named > 0 || leftOut == 0), of: "app_images_not_compared")
        }
        return findings
    }

    private var sizesWithoutMappings: [ContractFinding] {
        guard count("wx_mappings") == 0 else { return [] }
        let hasSize = ["wx_bytes", "wx_smallest_bytes", "wx_largest_bytes"].contains { (count($0) ?? 0) > 0 }
        let classes = members["wx_size_classes"]?.string.flatMap(AndroidProbes.SizeClass.list(from:)) ?? []
        guard hasSize || !classes.isEmpty else { return [] }
        return [finding(.mappingsContradicted, "wx_mappings", "is 0, yet sizes of such mappings are given")]
    }

    private func wrongSum(of figures: Figures, in tally: Tally) -> [ContractFinding] {
        guard figures.expected != figures.compared + figures.skipped + figures.unreadable else { return [] }
        return [finding(.coverageSumWrong, tally.expected, "is \(figures.expected), not the sum of \(figures.terms)")]
    }

    private func figures(of tally: Tally) -> Figures? {
        guard let expected = count(tally.expected), let compared = count(tally.compared),
            let skipped = count(tally.skipped), let unreadable = count(tally.unreadable)
        else { return nil }
        return Figures(expected: expected, compared: compared, skipped: skipped, unreadable: unreadable)
    }
}

private struct Figures {
    let expected: Int64
    let compared: Int64
    let skipped: Int64
    let unreadable: Int64

    var isComplete: Bool { expected > 0 && compared == expected }
    var terms: String { "\(compared) compared, \(skipped) skipped and \(unreadable) unreadable" }
}
