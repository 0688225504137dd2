import NecessaryCore

// What a report of either platform says of the app.
extension ScanReport {
    var appID: String? { answer(to: .appIdentity)[platform == .android ? "package_name" : "bundle_id"].evidence }

    /// The certificates that vouch for the current one. Android accepts a new key only on the old one's signature.
    var earlierSigners: [String] {
        guard let app = android?.appIdentity else { return [] }
        guard let current = app.currentSigners.evidence, !current.isEmpty else {
            return app.certSHA256.evidence?.map(\.hex) ?? []
        }
        let lineage = app.signingLineage.evidence ?? []
        return current == lineage.suffix(1) ? lineage.map(\.hex) : []
    }

    var runtimeVersion: String? {
        SharedProbes.Runtime(answer: answer(to: .runtime)).runtimeVersion.evidence?.printable(limit: 100)
    }

    /// The package that installed an Android app. It is empty if none is on record, and `nil` if it was not read.
    var installer: String? {
        guard let identity = android?.appIdentity, identity.answer.status == .ok else { return nil }
        // Some collectors send null for none, and others leave the field out.
        return identity.installerPackage.gap == .absent ? "" : identity.installerPackage.evidence.map { $0 ?? "" }
    }
}
