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
    private static let store: CommandOption = CommandOption(
        name: "store", valueName: "ID", summary: "An Android installer to trust as a store.")
    private static let expectedWord: CommandOption = CommandOption(
        name: "expected-word", valueName: "WORD", summary: "A library's name that collectors take for a tool's.")

    let name: String = "release"
    let summary: String = "Record what your releases look like."
    let synopsis: String = "record --into FILE [OPTION...] [REPORT...]"
    let options: [CommandOption] = [into, package, signer, bundleID, team, appStore, store, expectedWord]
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
        let reportPaths = arguments.operands.dropFirst()
        let addsByOption = [Self.package, Self.bundleID, Self.store, Self.expectedWord].contains(where: arguments.has)
        guard !reportPaths.isEmpty || addsByOption else {
            throw UsageError("name a report, or an app with --package or --bundle-id")
        }

        // Reports are read before the lock is taken, since standard input may keep a run waiting for ever.
        let reports = try reportPaths.map { reportPath in
            try naming(reportPath) { try SavedReport(text: TextFile.read(reportPath, console: console)).judged }
        }
        let outcome = try updateRecords(at: path, console: console) { records in
            try addApps(named: arguments, to: &records)
            if let store = arguments.value(of: Self.store) { try records.addStore(package: store) }
            if let word = arguments.value(of: Self.expectedWord) { try records.addExpectedWord(word) }
            for (reportPath, report) in zip(reportPaths, reports) {
                try naming(reportPath) { try records.record(report) }
            }
        }
        console.print("\(path): \(outcome)")
        return .success
    }

    /// Changes the records in a file under its lock, and returns what became of the file, in words.
    private func updateRecords(
        at path: String, console: Console, change: (inout ReleaseRecords) throws -> Void
    ) throws -> String {
        let lock = try naming(path) { try FileLock(path) }
        defer { lock.release() }

        // An empty file counts as new, and one that exists but cannot be read does not.
        let contents = FileManager.default.contents(atPath: path)
        let isNew = contents?.isEmpty ?? !FileManager.default.fileExists(atPath: path)
        let old = isNew ? ReleaseRecords() : try ReleaseRecords(at: path, console: console)
        var records = old
        try change(&records)
        guard records != old else { return "holds all this already" }
        try naming(path) { try TextFile.write(records.fileContents, to: lock.destination) }
        return isNew ? "written" : "extended"
    }

    /// Puts `path` before any error that `work` throws.
    private func naming<Value>(_ path: String, work: () throws -> Value) throws(InputError) -> Value {
        do {
            return try work()
        } catch {
            throw InputError("\(path): \(error)")
        }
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
