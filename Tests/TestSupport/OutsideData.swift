import Foundation

/// Data that others published, which the project does not hold. `NECESSARY_OUTSIDE_DATA` names its folder.
public enum OutsideData {
    public struct NotConfigured: Error {}

    private static let folder: URL? = ProcessInfo.processInfo.environment["NECESSARY_OUTSIDE_DATA"]
        .flatMap { $0.isEmpty ? nil : URL(fileURLWithPath: $0, isDirectory: true) }

    /// For `.enabled(if:)`. It is true for a folder that does not exist, so that a wrong path fails and does not skip.
    public static var isPresent: Bool { folder != nil }

    public static func bytes(at path: String) throws -> [UInt8] {
        Array(try Data(contentsOf: url(of: path)))
    }

    /// The files in a subfolder, sorted, as paths for ``bytes(at:)``.
    public static func files(in subfolder: String) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: url(of: subfolder).path).sorted().map {
            "\(subfolder)/\($0)"
        }
    }

    public static func url(of path: String) throws -> URL {
        guard let folder else { throw NotConfigured() }
        return folder.appendingPathComponent(path)
    }
}
