extension ReleaseRecords {
    /// The records of the app that a ``SimulatedPhone`` runs, on both platforms. With your own app's records, the
    /// standard scan policy holds it as an unknown app.
    public static func simulated() throws -> ReleaseRecords {
        var records = ReleaseRecords()
        for platform in PhonePlatform.allCases { try records.record(CleanMeasurements.judgedReport(on: platform)) }
        return records
    }
}
