import Foundation

/// Lets one run at a time read, change and replace a file.
///
/// The lock is on the file's folder, since the file may be missing, and a lock on it would not outlast its replacement.
struct FileLock {
    /// The most symbolic links that are followed, which is as many as Linux follows.
    private static let mostLinks: Int = 40

    /// Why the last system call failed.
    private static var failure: InputError { InputError("its folder cannot be locked: \(InputError.system)") }

    /// Where the file is or will be, with every link on the way followed.
    let destination: String
    private let folderDescriptor: Int32

    /// Waits until no other run holds the lock.
    init(_ path: String) throws(InputError) {
        let file = try Self.followingLinks(from: path)
        let folder = try Self.realFolder(of: file)
        destination = "\(folder)/\(Self.name(of: file))"
        folderDescriptor = try Self.lock(folder: folder)
    }

    func release() {
        close(folderDescriptor)
    }

    private static func lock(folder: String) throws(InputError) -> Int32 {
        let descriptor = open(folder, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw failure }
        while flock(descriptor, LOCK_EX) != 0 {
            if errno == EINTR { continue }
            let error = failure
            close(descriptor)
            throw error
        }
        return descriptor
    }

    /// The path that a chain of symbolic links leads to. Foundation's own way does not follow a link to a file that is
    /// yet to be made.
    private static func followingLinks(from path: String) throws(InputError) -> String {
        var path = path
        for _ in 0...mostLinks {
            guard let target = try? FileManager.default.destinationOfSymbolicLink(atPath: path) else { return path }
            path = target.hasPrefix("/") ? target : "\(try realFolder(of: path))/\(target)"
        }
        throw InputError("too many symbolic links")
    }

    /// The real path of a file's folder. A URL would not do, since it takes `..` after a link for the folder that holds
    /// the link.
    private static func realFolder(of path: String) throws(InputError) -> String {
        let folder = path.dropLast(name(of: path).count)
        guard let resolved = realpath("\(folder).", nil) else { throw failure }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    private static func name(of path: String) -> Substring {
        path.split(separator: "/", omittingEmptySubsequences: false).last ?? ""
    }
}
