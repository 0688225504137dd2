import Foundation
import NecessaryTesting
import Testing

/// A SQLite file or a PostgreSQL server that belongs to one test.
final class DurableStore: Sendable {
    enum Kind: CaseIterable { case sqlite, postgres }

    private static let script = URL(fileURLWithPath: #filePath).deletingLastPathComponent()
        .appendingPathComponent("../../../../Scripts/postgres.sh").standardized

    private let folder = FileManager.default.temporaryDirectory.appendingPathComponent("sample-store-\(UUID())").path
    private let keys: String
    private let kind: Kind
    private let url: String

    init(_ kind: Kind) throws {
        self.kind = kind
        keys = try Keyring.generate().secretLine
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: false)
        try Data(ReleaseRecords.simulated().fileContents).write(to: URL(fileURLWithPath: folder + ".releases"))
        try Data(#"{"entries": {}}"#.utf8).write(to: URL(fileURLWithPath: folder + ".revoked"))
        url = kind == .sqlite ? "sqlite:\(folder)/store.db" : try Self.postgres("create", in: folder)
    }

    deinit {
        if kind == .postgres { try? postgres("crash") }
        for end in ["", ".releases", ".revoked"] { try? FileManager.default.removeItem(atPath: folder + end) }
    }

    /// It has every module on.
    func backend() async throws -> RunningBackend {
        let arguments = ["--releases", folder + ".releases", "--revocations", folder + ".revoked", "--sign-in", origin]
        // A busy machine can keep the first start from making its tables in time.
        for _ in 0..<5 {
            let backend = try await RunningBackend(
                ["--quiet", "--store", url] + arguments, environment: ["NECESSARY_KEYS": keys])
            if backend.port != 0 { return backend }
        }
        throw Connection.Closed()
    }

    func postgres(_ action: String) throws {
        _ = try Self.postgres(action, in: folder)
    }

    private static func postgres(_ action: String, in folder: String) throws -> String {
        let process = Process()
        let output = folder + ".out"
        defer { try? FileManager.default.removeItem(atPath: output) }
        try Data().write(to: URL(fileURLWithPath: output))
        process.executableURL = script
        process.arguments = [action, folder]
        process.standardOutput = FileHandle(forWritingAtPath: output)
        // Foundation waits for every descendant, and the server outlives the script, so the script's own end is polled.
        try process.run()
        while kill(process.processIdentifier, 0) == 0, !isZombie(process.processIdentifier) { usleep(10_000) }
        return try String(contentsOfFile: output, encoding: .utf8).trimmingCharacters(in: .newlines)
    }

    private static func isZombie(_ process: pid_t) -> Bool {
        var info = siginfo_t()
        return waitid(P_PID, id_t(process), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_signo == SIGCHLD
    }
}
