import NecessaryCore

/// The readings that older measuring code gives on honest phones.
struct OldCollector {
    /// Whether the collector is from before the fix of these false alarms. The fix has no version number of its own, so
    /// it is told by a field that came later.
    private let predatesNameFix: Bool
    private let ownNames: [String]

    init(predatesNameFix: Bool, appID: String?, on platform: PhonePlatform, releases: ReleaseRecords) {
        self.predatesNameFix = predatesNameFix
        // Only a recorded name excuses anything, or an app called "frida" would excuse itself.
        let app = appID.flatMap { releases.app($0, on: platform) }
        ownNames = [app?.id, app?.name].compactMap { $0 }
    }

    /// Whether the word is part of the app's own name. Older collectors match words such as "flex" and "gadget" against
    /// the app's own path too.
    func matchedOwnName(_ word: String) -> Bool {
        predatesNameFix && ownNames.contains { $0.containsIgnoringASCIICase(word) }
    }

    /// Whether the path is really an error message. Older collectors take whatever the shell prints for a path, even
    /// its complaint that there is no `which`.
    func mistookForSu(_ path: String) -> Bool {
        let lines = path.split(whereSeparator: \.isNewline)
        return predatesNameFix && !lines.isEmpty && lines.allSatisfy { $0.split(separator: " ").count > 1 }
    }
}

extension ScanReport {
    /// Whether an older iOS collector compared code with the wrong bytes, as it does for encrypted images, universal
    /// frameworks and updated files. That makes whole pages differ, where a hook changes a few instructions.
    var wasMiscompared: Bool {
        collectorVersion < 8 && (ios?.codeIntegrity.app.diffBytes.evidence ?? 0) >= 4096
    }
}
