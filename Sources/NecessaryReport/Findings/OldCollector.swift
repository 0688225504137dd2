import NecessaryCore

/// The readings that older measuring code gives on honest phones.
struct OldCollector {
    /// That fix has no version number of its own, so it is told by a field that came later.
    private let predatesNameFix: Bool
    private let ownNames: [String]

    init(predatesNameFix: Bool, appID: String?, on platform: PhonePlatform, releases: ReleaseRecords) {
        self.predatesNameFix = predatesNameFix
        // Only a recorded name excuses anything, or an app called "frida" would excuse itself.
        let app = appID.flatMap { releases.app($0, on: platform) }
        ownNames = [app?.id, app?.name].compactMap { $0 }
    }

    /// Words such as "flex" and "gadget" were matched against the app's own path too.
    func matchedOwnName(_ word: String) -> Bool {
        predatesNameFix && ownNames.contains { $0.containsIgnoringASCIICase(word) }
    }

    /// Whatever the shell printed was taken for a path, its complaint that there is no `which` included.
    func mistookForSu(_ path: String) -> Bool {
        let lines = path.split(whereSeparator: \.isNewline)
        return predatesNameFix && !lines.isEmpty && lines.allSatisfy { $0.split(separator: " ").count > 1 }
    }
}

extension ScanReport {
    /// Encrypted images, universal frameworks and updated files were compared with the wrong bytes. That makes whole
    /// pages differ, where a hook changes a few instructions.
    var wasMiscompared: Bool {
        collectorVersion < 8 && ios?.codeIntegrity.app.diffBytes.evidence ?? 0 >= 4096
    }
}
