import NecessaryCore

// The app's signer and files against what its makers recorded.
extension FindingList {
    /// Compares the app with its record, and returns whether all was measured that the comparison needs.
    mutating func compare(
        _ phone: PhoneProfile, with app: AppRecord, release: [BuildRecord], lastAllowed: PhoneProfile?
    ) -> Bool {
        let isOwn = compareSigners(of: phone, with: app)
        compareInstaller(with: app)

        let build = phone.fileSHA256.flatMap(app.build(withFile:))
        var isFileKnown = phone.fileSHA256 != nil || app.builds.isEmpty
        if let build {
            compareSplitHashes(of: phone, with: build)
        } else if let file = phone.fileSHA256, !app.builds.isEmpty {
            let earlier = lastAllowed?.fileSHA256 == file ? lastAllowed : nil
            let code =
                isOwn == false
                ? .unknownBuild : unrecordedFileCode(of: phone, app: app, release: release, withSameFile: earlier)
            if let code { add(code, "version \(phone.version?.description ?? "unknown") with SHA-256 \(file)") }
            isFileKnown = code != nil
        }
        if build == nil, app.isOnAppStore, report.isExecutableEncrypted == false {
            add(.unencryptedStoreApp, "the executable is in the clear")
        }

        // A file that could not be hashed is held to what its version looks like.
        let buildsOfVersion = phone.fileSHA256 == nil ? release : []
        compareExecutableSize(with: build.map { [$0] } ?? buildsOfVersion)
        compareSplitNames(of: phone, with: release)
        compareRuntime(with: build.map { [$0] } ?? release)
        compareLoadedCode(with: release, isRecordedFile: build != nil)
        return isOwn != nil && isFileKnown && release.allSatisfy(measuresAsMuch)
    }

    /// Whether a store may have made the app's files for this phone, or `nil` if the report does not tell.
    func isFromStore(_ app: AppRecord) -> Bool? {
        if report.platform == .android { return report.installer.map(releases.isStoreOrTransferTool) }
        let isInTheClear = report.ios?.codeIntegrity.mainExecutableCompared.evidence == true && !report.wasMiscompared
        return app.isOnAppStore && !isInTheClear ? report.isExecutableEncrypted : false
    }

    /// Whether the report measured as much as a reference run of the build. One build has one collector, so an honest
    /// phone reports whatever all of those runs did.
    private func measuresAsMuch(as build: BuildRecord) -> Bool {
        let didRuntimeFail = report[.runtime] != nil && report.runtimeVersion == nil
        return (build.runtimeVersion == nil || !didRuntimeFail)
            && (build.phones.isEmpty || build.phones.contains(where: seen.saysAsMuch))
    }

    /// Whether the app is signed by its makers, or `nil` if its signer was not measured.
    private mutating func compareSigners(of phone: PhoneProfile, with app: AppRecord) -> Bool? {
        let signing = report.ios?.codeSigning
        if let signing, (signing.signatureParseError.evidence ?? "").isEmpty,
            signing.signed.evidence == false || signing.signatureAbsent.evidence == true
                || signing.teamIdentifier.value == ""
        {
            add(.foreignSigner, "no team signed the executable")
            return false
        }
        guard !phone.signers.isEmpty else { return nil }
        let strangers = phone.signers.filter { !app.signers.contains($0) }
        guard strangers.isEmpty else {
            let isRotated = !app.signers.isDisjoint(with: report.earlierSigners)
            add(isRotated ? .signerRotated : .foreignSigner, ifAny: strangers, "signed by")
            return isRotated
        }
        // The team is read from the entitlements, which whoever signs the app anew can keep.
        return signing?.signingIdentifier.evidence == "" ? nil : !has(.foreignSigningIdentifier)
    }

    private mutating func compareInstaller(with app: AppRecord) {
        guard let installer = report.installer, !app.installers.isEmpty, !app.installers.contains(installer),
            !releases.isExpectedInstaller(installer)
        else { return }
        add(.otherInstaller, "installer_package is \(installer.isEmpty ? "absent" : installer)")
    }

    /// The finding for a file that is not recorded, or `nil` if that turns on something that was not measured.
    private func unrecordedFileCode(
        of phone: PhoneProfile, app: AppRecord, release: [BuildRecord], withSameFile earlier: PhoneProfile?
    )
        -> ScanFinding.Code?
    {
        guard let version = phone.version else { return .unknownBuild }
        if app.builds.allSatisfy({ $0.version.isEarlier(than: version, on: app.platform) }) { return .newerBuild }
        guard !release.isEmpty else { return .unknownBuild }
        if earlier?.isStoreVariant == true { return .storeVariant }
        guard let isFromStore = isFromStore(app) else { return nil }
        guard isFromStore else { return .unknownBuild }

        // Play picks a base APK by the kind of phone that installs it, and the file then outlives a system update.
        let peers = release.filter { $0.phones.contains { $0.kind == seen.kind } }
        let isInherited = earlier.map { $0.systemVersionOfFile != phone.systemVersion } == true
        let isTransferred = report.installer.map(ReleaseRecords.transferTools.contains) == true
        if app.platform == .ios || peers.isEmpty || isInherited || isTransferred { return .storeVariant }
        return peers.contains { differsOnlyInBase(phone, from: $0) } ? .unknownBuild : .unexpectedVariant
    }

    /// Whether the phone is like a reference run in all but its base APK. A patched file that is mounted over the base
    /// APK keeps the signer, the installer and every split.
    private func differsOnlyInBase(_ phone: PhoneProfile, from build: BuildRecord) -> Bool {
        let hasSameSplits = phone.splits.allSatisfy { build.splits[$0.key]?.contains($0.value) != false }
        return hasSameSplits
            && build.phones.contains { $0.kind == seen.kind && !$0.models.isDisjoint(with: seen.models) }
    }

    private mutating func compareSplitHashes(of phone: PhoneProfile, with build: BuildRecord) {
        let changed = phone.splits.filter { build.splits[$0.key]?.contains($0.value) == false }
        add(.splitChanged, ifAny: changed.keys.sorted(), "split_apks")
    }

    /// Looks for unrecorded splits other than configuration splits. A store picks those for each phone's language,
    /// screen and processor, so no set of runs sees them all.
    private mutating func compareSplitNames(of phone: PhoneProfile, with release: [BuildRecord]) {
        guard !release.isEmpty else { return }
        let unknown = phone.splits.keys.filter { name in
            release.allSatisfy { $0.splits[name] == nil } && !name.split { $0 == "." || $0 == "_" }.contains("config")
        }
        add(.unknownSplit, ifAny: unknown.sorted(), "split_apks")
    }

    private mutating func compareRuntime(with builds: [BuildRecord]) {
        let recorded = builds.compactMap(\.runtimeVersion)
        guard let version = report.runtimeVersion, !recorded.isEmpty, !recorded.contains(version) else { return }
        add(.runtimeChanged, "runtime_version is \(version), not \(recorded[0])")
    }

    private mutating func compareExecutableSize(with builds: [BuildRecord]) {
        let sizes = builds.compactMap(\.fileBytes)
        guard let size = report.ios?.appIdentity.executableBytes.evidence, size > 0, !sizes.isEmpty,
            !sizes.contains(size)
        else { return }
        add(.executableSizeChanged, "executable_bytes is \(size), not \(sizes[0])")
    }
}
