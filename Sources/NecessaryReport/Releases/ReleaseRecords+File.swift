import NecessaryCore

extension ReleaseRecords {
    private static let format: Int = 1

    /// Reads a file of records, as an editor may have saved it: UTF-8 or UTF-16, with or without a byte-order mark.
    ///
    /// - Throws: ``ReleaseError``, which names the mistake. An unknown member is one.
    public init(fileContents bytes: [UInt8]) throws(ReleaseError) {
        let json = try JSONValue(savedAs: bytes, else: ReleaseError.init)
        guard let format = json["format"]?.integer else {
            throw ReleaseError("not release records: format is missing or no whole number")
        }
        guard format == Self.format else {
            throw ReleaseError("the records are in format \(format), and this version reads only \(Self.format)")
        }
        let top = try RecordReader(json, at: "", members: ["format", "apps", "stores", "expected_words"])
        for app in try top.list("apps") { try add(app) }
        for store in try top.texts("stores") { try addStore(package: store) }
        for word in try top.texts("expected_words") { try addExpectedWord(word) }
    }

    /// The records as a file: indented JSON in a fixed order, for version control.
    public var fileContents: [UInt8] {
        var json: JSONValue = ["format": .integer(Int64(Self.format)), "apps": .array(apps.map(\.json))]
        json["stores"] = stores.jsonIfAny
        json["expected_words"] = expectedWords.jsonIfAny
        return json.indented()
    }

    private mutating func add(_ entry: RecordReader.Entry) throws(ReleaseError) {
        let platform = entry.value["platform"]?.string.flatMap(PhonePlatform.init)
        guard let platform else { throw ReleaseError("\(entry.place).platform must be \"android\" or \"ios\"") }
        let own = platform == .android ? ["signers", "installers"] : ["teams", "app_store"]
        let app = try RecordReader(entry.value, at: entry.place, members: ["platform", "id", "name", "builds"] + own)
        let id = try app.text("id")
        guard self.app(id, on: platform) == nil else { throw ReleaseError("\(entry.place) names \(id) a second time") }

        if platform == .android {
            try addAndroidApp(package: id, signers: app.texts("signers"), installers: app.texts("installers"))
        } else {
            let teams = try app.texts("teams")
            let isOnAppStore = try app.flag("app_store")
            guard !teams.isEmpty else { throw ReleaseError("\(id) needs a team") }
            for team in teams { try addIOSApp(bundleID: id, teamID: team, isOnAppStore: isOnAppStore) }
        }
        let name = try app.textIfPresent("name")
        let builds = try app.list("builds").map(BuildRecord.init)
        update(id, on: platform) { record in
            record.name = name
            record.builds = builds
        }
    }
}

extension AppRecord {
    fileprivate var json: JSONValue {
        var json: JSONValue = ["platform": .string(platform.rawValue), "id": .string(id)]
        json["name"] = name.map(JSONValue.string)
        json[platform == .android ? "signers" : "teams"] = .array(signers.sorted().map(JSONValue.string))
        if platform == .android {
            json["installers"] = .array(installers.sorted().map(JSONValue.string))
        } else {
            json["app_store"] = .bool(isOnAppStore)
        }
        json["builds"] = .array(builds.map(\.json))
        return json
    }
}

extension BuildRecord {
    fileprivate init(_ entry: RecordReader.Entry) throws(ReleaseError) {
        let members = ["version_name", "version_code", "sha256", "bytes", "runtime_version", "splits", "phones"]
        let build = try RecordReader(entry.value, at: entry.place, members: members)
        version = AppVersion(name: try build.textIfPresent("version_name") ?? "", code: try build.text("version_code"))
        fileSHA256 = try build.digestInEitherCase("sha256")
        fileBytes = try build.count("bytes")
        runtimeVersion = try build.textIfPresent("runtime_version")
        for entry in try build.list("splits") {
            let split = try RecordReader(entry.value, at: entry.place, members: ["name", "sha256"])
            splits[try split.text("name"), default: []].insert(try split.digestInEitherCase("sha256"))
        }
        phones = try build.list("phones").map(PhoneRecord.init)
    }

    fileprivate var json: JSONValue {
        var json: JSONValue = [
            "version_name": .string(version.name), "version_code": .string(version.code),
            "sha256": .string(fileSHA256.hex),
        ]
        json["bytes"] = fileBytes.map { .integer(Int64($0)) }
        json["runtime_version"] = runtimeVersion.map(JSONValue.string)
        let pairs = splits.flatMap { name, hashes in hashes.map { (name, $0.hex) } }.sorted(by: <)
        json["splits"] = pairs.isEmpty ? nil : .array(pairs.map { ["name": .string($0), "sha256": .string($1)] })
        json["phones"] = .array(phones.map(\.json))
        return json
    }
}

extension PhoneRecord {
    private static var figures: KeyValuePairs<String, WritableKeyPath<PhoneRecord, Int?>> {
        [
            "api_level": \.kind.system, "page_bytes": \.kind.pageBytes, "most_code_bytes": \.codeBytes,
            "most_images": \.images, "most_writable_executable_bytes": \.writableBytes,
            "most_unlabelled_executable_bytes": \.unlabelledBytes, "block_bytes": \.blockBytes,
        ]
    }

    fileprivate init(_ entry: RecordReader.Entry) throws(ReleaseError) {
        let members = ["hardware", "models", "debugger_thread"] + Self.figures.map(\.key)
        let phone = try RecordReader(entry.value, at: entry.place, members: members)
        self.init(kind: Kind(hardware: try phone.text("hardware")))
        for (name, figure) in Self.figures { self[keyPath: figure] = try phone.count(name) }
        models = Set(try phone.texts("models"))
        hasDebuggerThread = try phone.readIfPresent("debugger_thread", "true or false", \.bool)
        guard blockBytes != 0 else { throw ReleaseError("\(entry.place).block_bytes must be above 0") }
    }

    fileprivate var json: JSONValue {
        var json: JSONValue = ["hardware": .string(kind.hardware)]
        json["debugger_thread"] = hasDebuggerThread.map(JSONValue.bool)
        json["models"] = models.jsonIfAny
        for (name, figure) in Self.figures { json[name] = self[keyPath: figure].map { .integer(Int64($0)) } }
        return json
    }
}

extension Set<String> {
    fileprivate var jsonIfAny: JSONValue? { isEmpty ? nil : .array(sorted().map(JSONValue.string)) }
}
