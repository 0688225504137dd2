import Foundation
import NecessaryCore
import NecessaryReport

struct ReleaseCommand: Subcommand {
    private static let into: CommandOption = CommandOption(
        name: "into", valueName: "FILE", summary: "The records to write or extend.")
    private static let package: CommandOption = CommandOption(
        name: "package", valueName: "ID", summary: "An Android app's package name.")
    private static let signer: CommandOption = CommandOption(
        name: "signer", valueName: "SHA256", summary: "The fingerprint of its signing certificate.")
    private static let bundleID: CommandOption = CommandOption(
        name: "bundle-id", valueName: "ID", summary: "An iOS app's bundle ID.")
    private static let team: CommandOption = CommandOption(name: "team", valueName: "ID", summary: "Its team ID.")
    private static let appStore: CommandOption = CommandOption(
        name: "app-store", summary: "It ships through the App Store or TestFlight.")

    let name: String = "release"
    let summary: String = "Record what your releases look like."
    let synopsis: String = "record --into FILE [OPTION...] [REPORT...]"
    let options: [CommandOption] = [into, package, signer, bundleID, team, appStore]
    let discussion: String = """
        Adds each REPORT to the records in FILE, which is made if it is missing. A
        REPORT is in any form that 'necessary judge' reads. Take reports only from your
        own phones, at the end of a session through the app's main features.

        With no report yet, name the app and its signer: --package with --signer, or
        --bundle-id with --team.

        If any report has gaps or shows tampering, nothing is written.
        """

    func run(_ arguments: Arguments, console: Console) throws -> ExitCode {
        guard arguments.operands.first == "record" else { throw UsageError("the only action is 'record'") }
        guard let path = arguments.value(of: Self.into), path != "-" else {
            throw UsageError("name a file with --into")
        }
        let reports = arguments.operands.dropFirst()
        guard !reports.isEmpty || arguments.has(Self.package) || arguments.has(Self.bundleID) else {
            throw UsageError("name a report, or an app with --package or --bundle-id")
        }

        let isNew = FileManager.default.contents(atPath: path)?.isEmpty ?? !FileManager.default.fileExists(atPath: path)
        let old = isNew ? ReleaseRecords() : try ReleaseRecords(at: path, console: console)
        var records = old
        try addApps(named: arguments, to: &records)
        for report in reports {
            do {
                try records.record(SavedReport(text: TextFile.read(report, console: console)).judged)
            } catch {
                throw InputError("\(report): \(error)")
            }
        }

        do {
            if records != old { try TextFile.write(records.fileContents, to: path) }
        } catch {
            throw InputError("\(path): \(error)")
        }
        console.print("\(path): \(isNew ? "written" : records == old ? "holds all this already" : "extended")")
        return .success
    }

    private func addApps(named arguments: Arguments, to records: inout ReleaseRecords) throws {
        switch (arguments.value(of: Self.package), arguments.value(of: Self.signer)) {
        case (let package?, let signer?): try records.addAndroidApp(package: package, signers: [signer])
        case (nil, nil): break
        default: throw UsageError("--package and --signer go together")
        }
        switch (arguments.value(of: Self.bundleID), arguments.value(of: Self.team), arguments.has(Self.appStore)) {
        case (let bundleID?, let team?, let isOnAppStore):
            try records.addIOSApp(bundleID: bundleID, teamID: team, isOnAppStore: isOnAppStore)
        case (nil, nil, false): break
        default: throw UsageError("--bundle-id and --team go together, and --app-store needs both")
        }
    }
}

extension ReleaseRecords {
    init(at path: String, console: Console) throws(InputError) {
        do {
            try self.init(fileContents: Array(TextFile.read(path, console: console).utf8))
        } catch {
            throw InputError("\(path): \(error)")
        }
    }
}
