import NecessaryCore

// The Android system that the app runs on.
extension FindingList {
    /// What a sound system reports.
    private static let secureBuild: KeyValuePairs<String, Set<String>> = [
        "ro.secure": ["1"], "ro.debuggable": ["0"], "ro.build.type": ["user"], "ro.build.tags": ["release-keys"],
    ]
    /// Yellow is a locked phone with its owner's key. With `eio`, a block that fails its check cannot be read.
    private static let lockedBoot: KeyValuePairs<String, Set<String>> = [
        "ro.boot.verifiedbootstate": ["green", "yellow"], "ro.boot.flash.locked": ["1"],
        "ro.boot.vbmeta.device_state": ["locked"], "ro.boot.veritymode": ["enforcing", "eio"],
    ]

    mutating func readRoot(_ android: AndroidProbes, oldCollector: OldCollector) {
        let files = android.rootFiles
        let paths = files.answer.entries("found_paths")
        add(.rootFiles, ifAny: paths.filter { !$0.hasSuffix("/busybox") }, "found_paths")
        add(.busybox, ifAny: paths.filter { $0.hasSuffix("/busybox") }, "found_paths")
        add(.insecureBuild, if: files.testKeys, "test_keys")

        let shell = android.rootShell
        if shell.suFound.evidence == true {
            let path = shell.suPath.evidence ?? ""
            add(oldCollector.mistookForSu(path) ? .collectorFalseAlarm : .suCommand, "su_path is \"\(path)\"")
        }
    }

    mutating func readSystem(_ android: AndroidProbes) {
        let properties = android.systemProperties
        add(.insecureBuild, unless: properties, are: Self.secureBuild)
        add(.bootloaderUnlocked, unless: properties, are: Self.lockedBoot)
        if properties.words(in: "ro.boot.verifiedbootstate") == ["yellow"] {
            add(.ownerSignedSystem, "ro.boot.verifiedbootstate is yellow")
        }
        if let mode = android.selinux.mode.evidence, mode != .enforcing { add(.selinuxOff, "mode is \(mode)") }
        add(.writableSystem, ifAnyIn: "protected_rw_mounts", of: android.mounts.answer)

        let emulator = android.emulator
        if emulator.suspected.evidence == true {
            let code: ScanFinding.Code =
                emulator.formFactor.evidence ?? .phoneOrTablet == .phoneOrTablet ? .emulator : .virtualComputer
            add(code, "suspected is true")
            add(code, ifAnyIn: "reasons", of: emulator.answer)
        }

        let settings = android.developerSettings
        add(.developerOptions, if: settings.developerOptionsEnabled, "developer_options_enabled")
        add(.developerOptions, if: settings.adbEnabled, "adb_enabled")
        readNetwork(android.network.answer)
        readPatchLevel(android.device.securityPatch)
    }

    private mutating func add(
        _ code: ScanFinding.Code, unless properties: AndroidProbes.SystemProperties,
        are sound: KeyValuePairs<String, Set<String>>
    ) {
        for (name, expected) in sound where properties.words(in: name)?.isDisjoint(with: expected) == true {
            add(code, "\(name) is \(properties[name].evidence ?? "")")
        }
    }

    private mutating func readPatchLevel(_ patch: Measured<String>) {
        let twoYearsAgo = report.collectedAt.adding(seconds: -2 * 365 * 86_400)
        guard let patch = patch.evidence, let level = DottedNumber(patch),
            let limit = DottedNumber(String(twoYearsAgo.description.prefix(10)))
        else { return }
        if level < limit { add(.oldSecurityPatch, "security_patch is \(patch)") }
    }
}

extension AndroidProbes {
    /// Whether the app or the system lets any debugger in, or `nil` if that was not measured.
    var isOpenToDebuggers: Bool? {
        guard let isAppDebuggable = appIdentity.debuggable.evidence else { return nil }
        if isAppDebuggable { return true }
        if let flag = systemProperties.words(in: "ro.debuggable") { return flag != ["0"] }
        // Android 14 hides that property from apps, and only builds for engineers set it.
        if let type = systemProperties.words(in: "ro.build.type") {
            return !type.isDisjoint(with: ["userdebug", "eng"])
        }
        return systemProperties.answer.isWhole ? false : nil
    }
}

extension AndroidProbes.SystemProperties {
    /// Makers write values in either case, and list several tags with commas. `nil` if the property is not set.
    fileprivate func words(in name: String) -> Set<String>? {
        let words = self[name].evidence?.lowercased().split { $0 == "," || $0.isWhitespace } ?? []
        return words.isEmpty ? nil : Set(words.map(String.init))
    }
}
