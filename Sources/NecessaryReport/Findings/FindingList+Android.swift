import NecessaryCore

extension FindingList {
    /// What a sound system reports. A property that is empty is not set, and says nothing.
    private static let secureBuild: KeyValuePairs<String, String> = [
        "ro.secure": "1", "ro.debuggable": "0", "ro.build.type": "user", "ro.build.tags": "release-keys",
    ]
    private static let lockedBoot: KeyValuePairs<String, String> = [
        "ro.boot.verifiedbootstate": "green", "ro.boot.flash.locked": "1", "ro.boot.vbmeta.device_state": "locked",
        "ro.boot.veritymode": "enforcing",
    ]

    mutating func read(_ android: AndroidProbes, releases: ReleaseRecords) {
        let identity = android.appIdentity
        let host = android.appHost
        let properties = android.systemProperties
        let oldCollector = OldCollector(
            predatesNameFix: host.answer.status == nil, appID: identity.packageName.evidence, on: .android,
            releases: releases)

        add(.appDebuggable, if: identity.debuggable, "debuggable")
        readDebuggers(android, isDebuggable: identity.debuggable, properties: properties)
        readHooks(android, oldCollector: oldCollector)
        readHost(host, releases: releases)
        readRoot(android, oldCollector: oldCollector)
        readSystem(android, properties: properties)
        readOtherApps(android)
        readSurroundings(android.screenCapture, android.location, android.mockLocation)
        let addresses = android.localAddresses.addresses.evidence?.map(\.address)
        add(.emulatorAddress, ifAny: addresses?.filter { $0 == "10.0.2.15" || $0 == "10.0.2.16" }, "addresses")
    }

    private mutating func readDebuggers(
        _ android: AndroidProbes, isDebuggable: Measured<Bool>, properties: AndroidProbes.SystemProperties
    ) {
        let state = android.debugState
        add(.debugger, if: state.debuggerConnected, "debugger_connected")
        add(.debugger, if: state.waitingForDebugger, "waiting_for_debugger")
        add(.debugger, ifAny: android.tracer.tracerPID, "tracer_pid")
        if isDebuggable.evidence == false, properties["ro.debuggable"].evidence == "0" {
            add(.debuggerThread, if: state.jdwpThread, "jdwp_thread")
        }
    }

    private mutating func readHooks(_ android: AndroidProbes, oldCollector: OldCollector) {
        add(.hookLibrary, forWordsIn: "suspicious_tokens", of: android.runtimeMaps.answer, unless: oldCollector)
        add(.fridaPort, ifAnyIn: "open_ports", of: android.fridaPorts.answer)
        let threads = android.instrumentationThreads.answer
        add(.hookThread, ifAnyIn: "frida_threads", of: threads)
        add(.hookThread, forWordsIn: "token_threads", of: threads, unless: oldCollector)
        add(.glibThread, ifAnyIn: "glib_threads", of: threads)
        add(.deletedCode, ifAny: android.execMappings.deletedExecMappings, "deleted_exec_mappings")

        let code = android.codeIntegrity.answer
        for field in CodeRegion.onAndroid.map(\.differing) + ["core_diff_bytes", "ext_libs_diff", "app_libs_diff"] {
            add(.codeChanged, ifAny: code[field], field)
        }
    }

    private mutating func readHost(_ host: AndroidProbes.AppHost, releases: ReleaseRecords) {
        let places = [("loaded_from", host.answer.raw("loaded_from")), ("data_folder", host.answer.raw("data_folder"))]
        for (field, place) in places {
            if place.evidence == "another_app" { add(.appCloner, "\(field) is another_app") }
            if place.evidence == "elsewhere" { add(.unusualAppLocation, "\(field) is elsewhere") }
        }
        if host.uidMatches.evidence == false { add(.appCloner, "uid_matches is false") }
        add(.appCloner, ifAnyIn: "preload_other_apps", of: host.answer)
        add(.appCloner, ifAnyIn: "other_app_code", of: host.answer)
        let strangers = host.uidOtherApps.evidence?.filter { releases.app($0, on: .android) == nil }
        add(.sharedUserID, ifAny: strangers, "uid_other_apps")
    }

    private mutating func readRoot(_ android: AndroidProbes, oldCollector: OldCollector) {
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

    private mutating func readSystem(_ android: AndroidProbes, properties: AndroidProbes.SystemProperties) {
        for (code, sound) in [
            (ScanFinding.Code.insecureBuild, Self.secureBuild), (.bootloaderUnlocked, Self.lockedBoot),
        ] {
            for (name, expected) in sound {
                if let value = properties[name].evidence, !value.isEmpty, value != expected {
                    add(code, "\(name) is \(value)")
                }
            }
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

    private mutating func readPatchLevel(_ patch: Measured<String>) {
        guard let patch = patch.evidence, let level = DottedNumber(patch),
            let seconds = report.json["collected_at"]?.integer,
            let limit = DottedNumber(
                String(Timestamp(unixSeconds: seconds).adding(seconds: -2 * 365 * 86_400).description.prefix(10)))
        else { return }
        if level < limit { add(.oldSecurityPatch, "security_patch is \(patch)") }
    }
}
