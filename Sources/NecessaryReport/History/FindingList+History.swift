import NecessaryCore

// A phone against its own last allowed report.
extension FindingList {
    mutating func compare(_ now: PhoneProfile, with before: PhoneProfile, app: AppRecord?, asked: [ProbeName]) {
        if !now.signers.isEmpty, !before.signers.isEmpty, !isVouchedFor(now.signers, by: before.signers),
            app.map({ now.signers.allSatisfy($0.signers.contains) }) != true
        {
            add(.signerChanged, "it was \(before.signers.joined(separator: ", "))")
        }
        if let version = now.version, let earlier = before.version {
            if version.isEarlier(than: earlier, on: now.platform) { add(.olderBuild, "\(version) after \(earlier)") }
            if version.isSame(as: earlier, on: now.platform) { compareFiles(now, with: before, app: app) }
        }
        // An update may move to another SDK, which counts its collectors anew, or switch a probe off.
        if !now.hasLaterApp(than: before) { compareCollector(with: before, asked: asked) }
        compareSystem(now, with: before)
    }

    private func isVouchedFor(_ signers: [String], by earlier: [String]) -> Bool {
        signers.contains(where: earlier.contains) || report.earlierSigners.contains(where: earlier.contains)
    }

    private mutating func compareFiles(_ now: PhoneProfile, with before: PhoneProfile, app: AppRecord?) {
        guard let file = now.fileSHA256, let earlier = before.fileSHA256 else { return }
        guard file != earlier else {
            let changed = now.splits.filter { name, hash in before.splits[name] != nil && before.splits[name] != hash }
            return add(.changedWithoutUpdate, ifAny: changed.keys.sorted(), "split_apks")
        }
        guard app?.build(withFile: file) == nil, let isFromStore = app.map(isFromStore) ?? false else { return }
        // Apple encrypts anew at any download. Play has cause to swap a base APK only after a system update.
        let mayBeSwapped = now.platform == .ios || now.systemVersion != before.systemVersionOfFile
        add(isFromStore && mayBeSwapped ? .storeVariant : .changedWithoutUpdate, "its SHA-256 was \(earlier)")
    }

    private mutating func compareCollector(with before: PhoneProfile, asked: [ProbeName]) {
        if let earlier = before.collectorVersion, report.collectorVersion < earlier {
            add(.olderCollector, "\(report.collectorVersion) after \(earlier)")
        }
        let silent = before.probesAnswered(before: report.collectedAt).filter { probe in
            guard let status = report[probe]?.fields.status else { return !probe.isPersonal || asked.contains(probe) }
            // A probe that is not enabled is not silent, since a person may withdraw their consent.
            return status != .ok && status != .notEnabled && ScanRules().dependsOn(probe)
        }
        add(.silentProbe, ifAny: silent, "no answer to")
    }

    private mutating func compareSystem(_ now: PhoneProfile, with before: PhoneProfile) {
        if let version = now.systemVersion, let earlier = before.systemVersion,
            DottedNumber.isEarlier(version, than: earlier)
        {
            add(.olderSystem, "\(version) after \(earlier)")
        }
        // A new version of Android is often built before the last patch of the old one.
        if let patch = now.patchLevel, let earlier = before.patchLevel, DottedNumber.isEarlier(patch, than: earlier),
            !DottedNumber.isEarlier(before.systemVersion, than: now.systemVersion)
        {
            add(.olderSystem, "\(patch) after \(earlier)")
        }
        if let model = now.model, let earlier = before.model, model != earlier {
            add(.modelChanged, "\(model) after \(earlier)")
        }
    }
}
