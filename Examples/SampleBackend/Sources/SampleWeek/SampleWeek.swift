import Foundation
import NecessarySQLite
import NecessaryTesting

/// Fills an empty folder with a synthetic week that ends now, for the sample backend's console to show.
@main
enum SampleWeek {
    static func main() async throws {
        guard CommandLine.arguments.count == 2 else {
            print("Usage: sample-week FOLDER")
            exit(2)
        }
        let folder = URL(fileURLWithPath: CommandLine.arguments[1])
        let keys = try Keyring.generate()
        let files = [
            "keys": try Array(keys.secretLine.utf8),
            "releases.json": try ReleaseRecords.simulated().fileContents,
            "revocations.json": Array(#"{"entries": {}}"#.utf8),
        ]
        for (name, bytes) in files {
            try Data(bytes).write(to: folder.appendingPathComponent(name), options: .withoutOverwriting)
        }
        let store = try await SQLStore(SQLiteStoreDriver(path: folder.appendingPathComponent("store.db").path))
        var week = try await Week(keys: keys, store: store)
        try await week.run()
    }
}
