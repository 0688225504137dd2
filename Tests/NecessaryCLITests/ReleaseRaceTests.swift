import Foundation
import NecessaryTesting
import Testing

@testable import NecessaryCLI

/// Runs of `release record` that meet at one file.
final class ReleaseRaceTests {
    let root = FileManager.default.temporaryDirectory.appendingPathComponent("releases-\(UUID())").path
    var folder: String { "\(root)/records" }
    var file: String { "\(folder)/releases.json" }
    var link: String { "\(root)/link" }

    init() throws {
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    }

    deinit { try? FileManager.default.removeItem(atPath: root) }

    static func record(app: String, into path: String) async -> Outcome {
        await Outcome(of: ["release", "record", "--into", path, "--bundle-id", app, "--team", "EXAMPLE001"])
    }

    func recordedApps() throws -> Set<String> {
        let records = try JSONObject(parsing: Array(Data(contentsOf: URL(fileURLWithPath: file))))
        return Set(records["apps"]?.array?.compactMap { $0["id"]?.string } ?? [])
    }

    @Test func runsAtOnceLoseNothingAndLeaveNoLitter() async throws {
        try FileManager.default.createSymbolicLink(atPath: link, withDestinationPath: file)
        let apps = (0..<64).map { "org.example.app\($0)" }
        await withTaskGroup { group in
            for (index, app) in apps.enumerated() {
                let path = index.isMultiple(of: 2) ? file : link
                group.addTask { #expect(await Self.record(app: app, into: path).code == .success) }
            }
        }
        #expect(try recordedApps() == Set(apps))
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder) == ["releases.json"])
    }

    @Test func aLinkToAMissingFileMakesThatFile() async throws {
        try FileManager.default.createSymbolicLink(atPath: link, withDestinationPath: "records/releases.json")
        #expect(await Self.record(app: "org.example.app", into: link) == Outcome(output: "\(link): written\n"))
        #expect(try recordedApps() == ["org.example.app"])
    }

    @Test func aPathMayClimbOutOfALinkedFolder() async throws {
        try FileManager.default.createDirectory(atPath: "\(folder)/inner", withIntermediateDirectories: false)
        try FileManager.default.createSymbolicLink(atPath: link, withDestinationPath: "records/inner")
        #expect(await Self.record(app: "org.example.app", into: "\(link)/../releases.json").code == .success)
        #expect(try recordedApps() == ["org.example.app"])
    }

    @Test func aMissingFolderAndALoopOfLinksAreRefused() async throws {
        try FileManager.default.createSymbolicLink(atPath: link, withDestinationPath: link)
        let complaints = [link: "too many symbolic links", "\(root)/missing/a.json": "its folder cannot be locked"]
        for (path, complaint) in complaints {
            let outcome = await Self.record(app: "org.example.app", into: path)
            #expect(outcome.code == .cannotRun)
            #expect(outcome.errors.contains("\(path): \(complaint)"))
        }
    }

    @Test func aSlashAfterTheNameLeavesTheFileAsItWas() async throws {
        #expect(await Self.record(app: "org.example.first", into: file).code == .success)
        #expect(await Self.record(app: "org.example.second", into: "\(file)/").code == .cannotRun)
        #expect(try recordedApps() == ["org.example.first"])
    }

    @Test func aRunThatWaitsForItsInputHoldsUpNoOther() async throws {
        let report = try #require(CleanMeasurements.judgedReport(on: .android).report).json.serialized()
        let console = Console(
            readInput: { [folder] in
                let descriptor = open(folder, O_RDONLY)
                defer { close(descriptor) }
                #expect(flock(descriptor, LOCK_EX | LOCK_NB) == 0)
                flock(descriptor, LOCK_UN)
                return report
            },
            writeOutput: { _ in },
            writeError: { _ in })
        #expect(await NecessaryTool().run(["release", "record", "--into", file, "-"], console: console) == .success)
    }
}
