import NecessaryCore

extension ReleaseRecords {
    /// One recorded file of an app, as an operator sees it.
    package struct Build: Sendable {
        package let platform: PhonePlatform
        package let app: String
        package let version: String
        package let fileSHA256: Bytes32
        /// On how many kinds of phone it has been recorded.
        package let phones: Int
    }

    package var builds: [Build] {
        apps.flatMap { app in
            app.builds.map {
                Build(
                    platform: app.platform, app: app.id, version: $0.version.description, fileSHA256: $0.fileSHA256,
                    phones: $0.phones.count)
            }
        }
    }

    /// What ``record(_:)`` would add to these records, as records of their own that can be merged into later ones.
    package func addition(from judged: JudgedReport) throws(ReleaseError) -> ReleaseRecords {
        // Only the whole records can tell that a signer is a stranger.
        var whole = self
        try whole.record(judged)

        var addition = self
        addition.apps = []
        try addition.record(judged)
        addition.stores = []
        addition.expectedWords.subtract(expectedWords)
        return addition
    }

    package mutating func merge(_ other: ReleaseRecords) {
        stores.formUnion(other.stores)
        expectedWords.formUnion(other.expectedWords)
        for added in other.apps {
            update(added.id, on: added.platform) { app in
                app.signers.formUnion(added.signers)
                app.installers.formUnion(added.installers)
                app.isOnAppStore = app.isOnAppStore || added.isOnAppStore
                for build in added.builds { app.add(build) }
            }
        }
    }
}

extension AppRecord {
    /// Adds a build. A file that is here already gains what the new runs show.
    mutating func add(_ build: BuildRecord) {
        guard let index = builds.firstIndex(where: { $0.fileSHA256 == build.fileSHA256 }) else {
            return builds.append(build)
        }
        builds[index].extend(by: build)
    }
}

extension BuildRecord {
    fileprivate mutating func extend(by other: BuildRecord) {
        fileBytes = fileBytes ?? other.fileBytes
        runtimeVersion = runtimeVersion ?? other.runtimeVersion
        splits.merge(other.splits) { $0.union($1) }
        for seen in other.phones {
            if let index = phones.firstIndex(where: { $0.kind == seen.kind }) {
                phones[index] = phones[index].widened(by: seen)
            } else {
                phones.append(seen)
            }
        }
    }
}
