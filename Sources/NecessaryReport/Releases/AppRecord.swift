import NecessaryCore

struct AppRecord: Equatable, Sendable {
    let platform: PhonePlatform
    let id: String
    /// The name in the app's path on iOS, which older collectors can mistake for a tool's.
    var name: String?
    /// Certificate fingerprints in hex, or team IDs.
    var signers: Set<String> = []
    var installers: Set<String> = []
    var isOnAppStore: Bool = false
    var builds: [BuildRecord] = []

    func build(withFile sha256: Bytes32) -> BuildRecord? {
        builds.first { $0.fileSHA256 == sha256 }
    }

    /// The builds of the phone's release. A store makes several files of one, so the runs of each say what is normal.
    func release(on phone: PhoneProfile) -> [BuildRecord] {
        builds.filter {
            $0.fileSHA256 == phone.fileSHA256 || phone.version?.isSame(as: $0.version, on: platform) == true
        }
    }
}

/// One base APK or one executable.
struct BuildRecord: Equatable, Sendable {
    var version: AppVersion
    var fileSHA256: Bytes32
    var fileBytes: Int?
    var runtimeVersion: String?
    var splits: [String: Set<Bytes32>] = [:]
    var phones: [PhoneRecord] = []
}
