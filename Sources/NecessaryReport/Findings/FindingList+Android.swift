import NecessaryCore

// The running Android app.
extension FindingList {
    /// The API level of Android 10, from which a build can be profileable. Android starts the debugger's thread in such
    /// a build too.
    private static let firstProfileableLevel: Int = 29
    private static let countsOfChangedCode: [String] =
        CodeRegion.onAndroid.map(\.differing) + ["core_diff_bytes", "ext_libs_diff", "app_libs_diff"]

    mutating func read(_ android: AndroidProbes, of release: [BuildRecord]) {
        let identity = android.appIdentity
        let host = android.appHost
        let oldCollector = OldCollector(
            predatesNameFix: host.answer.status == nil, appID: identity.packageName.evidence, on: .android,
            releases: releases)

        add(.appDebuggable, if: identity.debuggable, "debuggable")
        readDebuggers(android, records: release.flatMap(\.phones))
        readHooks(android, oldCollector: oldCollector)
        readHost(host)
        readRoot(android, oldCollector: oldCollector)
        readSystem(android)
        readOtherApps(android)
        readSurroundings(android.screenCapture, android.location, android.mockLocation)
        let addresses = android.localAddresses.addresses.evidence?.map(\.address)
        add(.emulatorAddress, ifAny: addresses?.filter { $0 == "10.0.2.15" || $0 == "10.0.2.16" }, "addresses")
    }

    private mutating func readDebuggers(_ android: AndroidProbes, records: [PhoneRecord]) {
        let state = android.debugState
        add(.debugger, if: state.debuggerConnected, "debugger_connected")
        add(.debugger, if: state.waitingForDebugger, "waiting_for_debugger")
        add(.debugger, ifAny: android.tracer.tracerPID, "tracer_pid")

        guard seen.hasDebuggerThread == true else { return }
        let mayBeProfileable = (seen.kind.system ?? .max) >= Self.firstProfileableLevel
        if mayBeProfileable, records.widest?.hasDebuggerThread == true { return }
        let isRuledOut = records.contains { $0.kind.system == seen.kind.system && $0.hasDebuggerThread == false }
        add(mayBeProfileable && !isRuledOut ? .unexplainedDebuggerThread : .debuggerThread, "jdwp_thread is true")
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
        for field in Self.countsOfChangedCode {
            add(.codeChanged, ifAny: code[field], field)
        }
    }

    private mutating func readHost(_ host: AndroidProbes.AppHost) {
        for field in ["loaded_from", "data_folder"] {
            let place: Measured<String> = host.answer[field]
            if place.evidence == "another_app" { add(.appCloner, "\(field) is another_app") }
            if place.evidence == "elsewhere" { add(.unusualAppLocation, "\(field) is elsewhere") }
        }
        if host.uidMatches.evidence == false { add(.appCloner, "uid_matches is false") }
        add(.appCloner, ifAnyIn: "preload_other_apps", of: host.answer)
        add(.appCloner, ifAnyIn: "other_app_code", of: host.answer)
        let strangers = host.uidOtherApps.evidence?.filter { releases.app($0, on: .android) == nil }
        add(.sharedUserID, ifAny: strangers, "uid_other_apps")
    }
}
