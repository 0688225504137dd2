import NecessaryCore

// The Android system that the app runs on.
extension FindingList {
    /// What a sound system reports.
    private static let secureBuild: KeyValuePairs<String, [String]> = [
        "ro.secure": ["1"], "ro.debuggable": ["0"], "ro.build.type": ["user"], "ro.build.tags": ["release-keys"],
    ]
    /// What a phone with a locked, verified boot reports. Yellow is a locked phone with its owner's key. With `eio`, a
    /// block that fails its check cannot be read.
    private static let lockedBoot: KeyValuePairs<String, [String]> = [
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
        if properties.words(in: "ro.boot.verifiedbootstate")?.allSatisfy({ $0 == "yellow" }) == true {
            add(.ownerSignedSystem, "ro.boot.verifiedbootstate is yellow")
        }
        if let mode = android.selinux.mode.evidence, mode != .enforcing { add(.selinuxOff, "mode is \(mode)") }
        add(.writableSystem, ifAnyIn: "protected_rw_mounts", of: android.mounts.answer)

        let emulator = android.emulator
        if emulator.suspected.evidence == true {
            let formFactor = emulator.formFactor.evidence ?? .phoneOrTablet
            let code: ScanFinding.Code = formFactor == .phoneOrTablet ? .emulator : .virtualComputer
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
        are sound: KeyValuePairs<String, [String]>
    ) {
        for (name, expected) in sound where properties.words(in: name)?.contains(where: expected.contains) == false {
            add(code, "\(name) is \(properties[name].evidence ?? "")")
        }
    }

    private mutating func readPatchLevel(_ patch: Measured<String>) {
        let twoYearsAgo = report.collectedAt.adding(seconds: -2 * 365 * 86_400)
        guard let patch = patch.evidence, let level = DottedNumber(patch) else { return }
        if level < DottedNumber(dateOf: twoYearsAgo) { add(.oldSecurityPatch, "security_patch is \(patch)") }
    }
}

extension AndroidProbes {
    /// Whether the app or the system lets any debugger in, or `nil` if that was not measured.
    var isOpenToDebuggers: Bool? {
        guard let isAppDebuggable = appIdentity.debuggable.evidence else { return nil }
        if isAppDebuggable { return true }
        if let flag = systemProperties.words(in: "ro.debuggable") { return flag.contains { $0 != "0" } }
        // Android 14 hides that property from apps, and only builds for engineers set it.
        if let type = systemProperties.words(in: "ro.build.type") {
            return type.contains { $0 == "userdebug" || $0 == "eng" }
        }
        return systemProperties.answer.isWhole ? false : nil
    }
}

extension AndroidProbes.SystemProperties {
    /// The property's words in lower case, or `nil` if it is not set. Makers write values in either case, and list
    /// several tags with commas.
    fileprivate func words(in name: String) -> [String]? {
        guard let value = self[name].evidence, !value.isEmpty else { return nil }
        // Nearly every value is one word in lower case already, and Unicode's tables are slow.
        if value.utf8.allSatisfy({ $0 > UInt8(ascii: ",") && $0 < 0x7F && $0 == $0.asciiLowercased }) { return [value] }
        let words = value.lowercased().split { $0 == "," || $0.isWhitespace }
        return words.isEmpty ? nil : words.map(String.init)
    }
}
