import NecessaryCore

// A phone against its own last allowed report.
extension FindingList {
    mutating func compare(_ now: PhoneProfile, with before: PhoneProfile, app: AppRecord?) {
        guard now.platform == before.platform else { return }

        let isVouchedFor = !Set(now.signers + report.earlierSigners).isDisjoint(with: before.signers)
        let isRecorded = app.map { now.signers.allSatisfy($0.signers.contains) } == true
        if !now.signers.isEmpty, !before.signers.isEmpty, !isVouchedFor, !isRecorded {
            add(.signerChanged, "it was \(before.signers.joined(separator: ", "))")
        }
        if let version = now.version, let earlier = before.version {
            if version.isEarlier(than: earlier, on: now.platform) { add(.olderBuild, "\(version) after \(earlier)") }
            if version.isSame(as: earlier, on: now.platform) { compareFiles(now, with: before, app: app) }
        }

        for (value, earlier) in [(now.systemVersion, before.systemVersion), (now.patchLevel, before.patchLevel)] {
            if let value, let earlier, DottedNumber.isEarlier(value, than: earlier) {
                add(.olderSystem, "\(value) after \(earlier)")
            }
        }
        if let model = now.model, let earlier = before.model, model != earlier {
            add(.modelChanged, "\(model) after \(earlier)")
        }
    }

    private mutating func compareFiles(_ now: PhoneProfile, with before: PhoneProfile, app: AppRecord?) {
        guard let file = now.fileSHA256, let earlier = before.fileSHA256 else { return }
        if file == earlier {
            let changed = now.splits.filter { before.splits[$0.key] ?? $0.value != $0.value }
            add(.changedWithoutUpdate, ifAny: changed.keys.sorted(), "split_apks")
        } else if app?.build(withFile: file) == nil {
            let isFromStore = app?.isOnAppStore == true && report.skippedEncryptedImages
            add(isFromStore ? .storeVariant : .changedWithoutUpdate, "its SHA-256 was \(earlier)")
        }
    }
}
