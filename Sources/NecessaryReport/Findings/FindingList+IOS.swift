import NecessaryCore

extension FindingList {
    /// The paths on the SDK's list of jailbreak files that macOS has.
    static let macPaths: Set<String> = [
        "/bin/bash", "/bin/sh", "/usr/bin/ssh", "/usr/libexec/ssh-keysign", "/usr/sbin/sshd",
    ]

    mutating func read(_ ios: IOSProbes) {
        let identity = ios.appIdentity
        let oldCollector = OldCollector(
            predatesNameFix: identity.executableEncrypted.gap == .absent, appID: identity.bundleID.evidence, on: .ios,
            releases: releases)

        if let signed = ios.codeSigning.signingIdentifier.evidence, let bundle = identity.bundleID.evidence,
            !signed.isEmpty, !signed.hasSameBytes(as: bundle)
        {
            add(.foreignSigningIdentifier, "signing_identifier is \(signed)")
        }
        add(.appDebuggable, if: ios.codeSigning.getTaskAllow, "get_task_allow")
        add(.debugger, if: ios.debugger.traced, "traced")
        add(.hookLibrary, forWordsIn: "suspicious_tokens", of: ios.dyldImages.answer, unless: oldCollector)
        if let libraries = ios.environment.dyldInsertLibraries.evidence, !libraries.isEmpty {
            add(.insertedLibrary, libraries)
        }
        if let differing = ios.codeIntegrity.app.diffBytes.evidence, differing > 0 {
            add(report.wasMiscompared ? .collectorFalseAlarm : .codeChanged, "app_diff_bytes is \(differing)")
        }

        readJailbreakFiles(ios)
        add(.sandboxBroken, if: ios.sandbox.writeOutsideSandboxSucceeded, "write_outside_sandbox_succeeded")
        add(.emulator, if: ios.simulator.isSimulator, "is_simulator")
        readNetwork(ios.network.answer)
        readSurroundings(ios.screenCapture, ios.location, ios.mockLocation)
    }

    /// Tells a Mac's files from a jailbreak's. A Mac often calls itself an iPad, so the whole set of a Mac's files
    /// counts as a Mac whatever the model is. Any path that a Mac lacks counts as a jailbreak.
    private mutating func readJailbreakFiles(_ ios: IOSProbes) {
        let paths = ios.jailbreakFiles.answer.entries("found_paths")
        guard !paths.isEmpty else { return }
        let claimsMac = ios.device.modelIdentifier.evidence?.containsIgnoringASCIICase("Mac") == true
        let isMac = claimsMac ? Self.macPaths.isSuperset(of: paths) : Self.macPaths == Set(paths)
        add(isMac ? .macFiles : .jailbreakFiles, ifAny: paths, "found_paths")
    }
}
