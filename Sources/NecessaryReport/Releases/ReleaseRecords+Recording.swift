import NecessaryCore

extension ReleaseRecords {
    /// Adds what a report shows of its app, its release and its kind of phone.
    ///
    /// Pass only reports from your own phones, each taken at the end of a session through the app's main features.
    /// One from the field would let the first modified copy say what is normal.
    ///
    /// - Throws: ``ReleaseError``, and changes nothing, if the report has gaps, shows tampering, or is signed by
    ///   someone whom the app's record does not name.
    public mutating func record(_ judged: JudgedReport) throws(ReleaseError) {
        guard let report = judged.report, judged.judgement != .invalid else {
            throw ReleaseError("the report is \(judged.judgement): \(judged.findings.first?.description ?? "")")
        }
        let phone = PhoneProfile(of: report)
        guard let id = report.appID, !id.isEmpty, let version = phone.version, let file = phone.fileSHA256,
            !phone.signers.isEmpty
        else { throw ReleaseError("the report lacks the app's ID, version, hash or signer") }
        if let known = app(id, on: report.platform),
            known.signers.isDisjoint(with: phone.signers + report.earlierSigners)
        {
            throw ReleaseError("\(id) is signed by \(phone.signers[0]), whom its record does not name")
        }

        var records = self
        if report.platform == .android {
            let installer = report.installer ?? ""
            try records.addAndroidApp(
                package: id, signers: phone.signers + report.earlierSigners,
                installers: installer.isEmpty ? [] : [installer.printable()])
        } else {
            try records.addIOSApp(bundleID: id, teamID: phone.signers[0], isOnAppStore: report.showsEncryption)
        }
        let build = BuildRecord(
            version: version, fileSHA256: file,
            fileBytes: report.ios?.appIdentity.executableBytes.evidence.flatMap { $0 > 0 ? $0 : nil },
            runtimeVersion: report.runtimeVersion, splits: phone.splits.mapValues { [$0] },
            phones: [PhoneRecord(of: report)])
        records.update(id, on: report.platform) { $0.add(build) }
        let words = report.answer(to: .dyldImages).entries("suspicious_tokens")
        records.expectedWords.formUnion(words.filter { FindingList.ambiguousWords.contains($0) && !expects(word: $0) })

        let assessment = ScanAssessment(judged, releases: records)
        if let finding = assessment.findings.first(where: { $0.weight == .strong }) {
            throw ReleaseError("a reference phone must be clean, and this one shows \(finding)")
        }
        guard assessment.coverage != .incomplete else {
            throw ReleaseError("the report has gaps: \(judged.findings.first?.description ?? "a probe is left out")")
        }
        self = records
    }
}
