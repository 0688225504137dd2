extension ReleaseRecords {
    /// The records of the app that a ``SimulatedPhone`` runs, on both platforms. With your own app's records instead,
    /// the standard scan policy holds that phone for running an unknown app.
    public static func simulated() throws -> ReleaseRecords {
        var records = ReleaseRecords()
        for platform in PhonePlatform.allCases { try records.record(CleanMeasurements.judgedReport(on: platform)) }
        return records
    }
}

extension CleanMeasurements {
    /// The Android app that a ``SimulatedPhone`` runs, for ``TestAttestations``.
    public static var androidApp: AndroidApp {
        AndroidApp(package: appID.string ?? "", signerSHA256: signer.string.flatMap(Bytes32.init(hex:)) ?? .zero)
    }

    /// The iOS app that a ``SimulatedPhone`` runs, for ``TestAppAttestKey``.
    public static var appleApp: AppleApp { AppleApp(teamID: team.string ?? "", bundleID: appID.string ?? "") }
}
