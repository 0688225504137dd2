import NecessaryCore

// The app against what its makers recorded.
extension FindingList {
    /// Returns whether all was measured that the comparison needs.
    mutating func compare(_ phone: PhoneProfile, with app: AppRecord) -> Bool {
        let isOwn = compareSigners(of: phone, with: app)
        if let installer = report.android?.appIdentity.installerPackage.evidence, !app.installers.isEmpty,
            !app.installers.contains(installer ?? "")
        {
            add(.otherInstaller, "installer_package is \(installer ?? "absent")")
        }

        let build = phone.fileSHA256.flatMap(app.build(withFile:))
        let sameVersion = app.builds.filter { phone.version?.isSame(as: $0.version, on: app.platform) == true }
        if let build {
            compareSplits(of: phone, with: build)
            compareRuntime(with: build)
        } else if let file = phone.fileSHA256, !app.builds.isEmpty {
            let code = unrecordedBuildCode(of: phone, app: app, sameVersion: sameVersion, isOwn: isOwn == true)
            add(code, "version \(phone.version?.description ?? "unknown") with SHA-256 \(file)")
            // Encrypting a release anew adds no code to it.
            if code == .storeVariant {
                compareImages(with: sameVersion.flatMap(\.phones).filter { $0.kind.hardware == phone.model })
            }
        }
        if build == nil, app.isOnAppStore, report.ios?.appIdentity.executableEncrypted.evidence == false {
            add(.unencryptedStoreApp, "executable_encrypted is false")
        }
        // A file that could not be hashed is held to what its version looks like.
        compareSizes(with: build.map { [$0] } ?? (phone.fileSHA256 == nil ? sameVersion : []))
        return isOwn != nil && (phone.fileSHA256 != nil || app.builds.isEmpty)
            && (build.map { [$0] } ?? sameVersion).allSatisfy(measuresAsMuch)
    }

    /// One build has one collector, so what all its reference runs said of the phone, an honest one says too.
    private func measuresAsMuch(as build: BuildRecord) -> Bool {
        let seen = PhoneRecord(of: report).kind
        let didRuntimeFail = report[.runtime] != nil && report.runtimeVersion == nil
        return (build.runtimeVersion == nil || !didRuntimeFail)
            && (build.phones.isEmpty || build.phones.contains { seen.saysAsMuch(as: $0.kind) })
    }

    /// Whether the app is signed by its makers, or `nil` if its signer was not measured.
    private mutating func compareSigners(of phone: PhoneProfile, with app: AppRecord) -> Bool? {
        if let signing = report.ios?.codeSigning, signing.signatureParseError.evidence ?? "" == "",
            signing.signed.evidence == false || signing.signatureAbsent.evidence == true
                || signing.teamIdentifier.value == ""
        {
            add(.foreignSigner, "no team signed the executable")
            return false
        }
        guard !phone.signers.isEmpty else { return nil }
        let strangers = phone.signers.filter { !app.signers.contains($0) }
        guard !strangers.isEmpty else { return true }
        let isRotated = !app.signers.isDisjoint(with: report.earlierSigners)
        add(isRotated ? .signerRotated : .foreignSigner, ifAny: strangers, "signed by")
        return isRotated
    }

    private func unrecordedBuildCode(
        of phone: PhoneProfile, app: AppRecord, sameVersion: [BuildRecord], isOwn: Bool
    ) -> ScanFinding.Code {
        guard isOwn, let version = phone.version else { return .unknownBuild }
        if app.builds.allSatisfy({ $0.version.isEarlier(than: version, on: app.platform) }) { return .newerBuild }
        let isVariant = app.isOnAppStore && report.skippedEncryptedImages && !sameVersion.isEmpty
        return isVariant ? .storeVariant : .unknownBuild
    }

    /// A store picks splits for each phone's language, screen and processor, so no set of runs sees them all.
    private mutating func compareSplits(of phone: PhoneProfile, with build: BuildRecord) {
        let changed = phone.splits.filter { build.splits[$0.key]?.contains($0.value) == false }
        add(.splitChanged, ifAny: changed.keys.sorted(), "split_apks")
        let unknown = phone.splits.keys.filter { name in
            build.splits[name] == nil && !name.split { $0 == "." || $0 == "_" }.contains("config")
        }
        add(.unknownSplit, ifAny: unknown.sorted(), "split_apks")
    }

    private mutating func compareRuntime(with build: BuildRecord) {
        guard let recorded = build.runtimeVersion, let version = report.runtimeVersion, version != recorded else {
            return
        }
        add(.runtimeChanged, "runtime_version is \(version), not \(recorded)")
    }

    private mutating func compareSizes(with builds: [BuildRecord]) {
        let sizes = builds.compactMap(\.fileBytes)
        if let size = report.ios?.appIdentity.executableBytes.evidence, size > 0, !sizes.isEmpty, !sizes.contains(size)
        {
            add(.executableSizeChanged, "executable_bytes is \(size), not \(sizes[0])")
        }

        let records = builds.flatMap(\.phones)
        guard report.platform == .android else { return compareImages(with: records) }
        guard let widest = records.widest else { return }
        let seen = PhoneRecord(of: report)

        let sameABI = records.filter { $0.kind.hardware == seen.kind.hardware }.widest
        add(.moreNativeCode, if: seen.codeBytes, exceeds: sameABI?.codeBytes, "app_expected_bytes")
        let exact = records.first { $0.kind == seen.kind }
        let excess: ScanFinding.Code = exact == nil ? .unvettedExecutableMemory : .excessExecutableMemory
        add(excess, if: seen.writableBytes, exceeds: (exact ?? widest).writableBytes, "wx_bytes")
        add(excess, if: seen.unlabelledBytes, exceeds: (exact ?? widest).unlabelledBytes, "anon_exec_unlabeled_bytes")
        if let exact { compareBlocks(of: seen, with: exact) }
    }

    private mutating func compareImages(with records: [PhoneRecord]) {
        let (seen, widest) = (PhoneRecord(of: report), records.widest)
        add(.extraCode, if: seen.images, exceeds: widest?.images, "app_images_expected")
        add(.extraCode, if: seen.codeBytes, exceeds: widest?.codeBytes, "app_expected_bytes")
    }

    private mutating func compareBlocks(of seen: PhoneRecord, with record: PhoneRecord) {
        guard let block = record.blockBytes, let memory = report.android?.execMappings else { return }
        var sizes = [seen.writableBytes, memory.wxSmallestBytes.evidence, memory.wxLargestBytes.evidence]
        sizes += (memory.wxSizeClasses.evidence ?? []).map(\.bytes)
        if record.unlabelledBytes?.isMultiple(of: block) == true { sizes.append(seen.unlabelledBytes) }
        let odd = Set(sizes.compactMap { $0 }.filter { !$0.isMultiple(of: block) })
        add(.oddExecutableMemory, ifAny: odd.sorted(), "sizes that are no multiple of \(block)")
    }

    private mutating func add(_ code: ScanFinding.Code, if value: Int?, exceeds limit: Int?, _ field: String) {
        if let value, let limit, value > limit { add(code, "\(field) is \(value); the most recorded is \(limit)") }
    }
}

extension ScanReport {
    var runtimeVersion: String? {
        SharedProbes.Runtime(answer: answer(to: .runtime)).runtimeVersion.evidence?.printable(limit: 100)
    }
}
