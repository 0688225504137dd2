import NecessaryCore

extension PhoneProfile {
    /// The profile as JSON, for a store. It identifies a phone, so keep it as personal data.
    public var json: JSONObject {
        var json: JSONObject = [
            "platform": .string(platform.rawValue), "signers": .array(signers.map(JSONValue.string)),
            "splits": .object(JSONObject(splits.sorted { $0.key < $1.key }.map { ($0.key, .string($0.value.hex)) })),
        ]
        let texts = [
            ("version_name", version?.name), ("version_code", version?.code), ("sha256", fileSHA256?.hex),
            ("system", systemVersion), ("patch", patchLevel), ("model", model),
        ]
        for (name, text) in texts { json[name] = text.map(JSONValue.string) }
        json["file_system"] = systemVersionOfFile == systemVersion ? nil : systemVersionOfFile.map(JSONValue.string)
        json["variant"] = isStoreVariant ? true : nil
        json["collector"] = collectorVersion.map { .integer(Int64($0)) }
        json["answered"] = answered.jsonIfAny(JSONValue.integer)
        json["sightings"] = sightings.jsonIfAny(\.json)
        return json
    }

    /// Reads a profile from its ``json``, or gives `nil` if that names no known platform.
    public init?(json: JSONObject) {
        guard let platform = json["platform"]?.string.flatMap(PhonePlatform.init) else { return nil }
        self.init(platform: platform)
        signers = json["signers"]?.array?.compactMap(\.string) ?? []
        version = json["version_code"]?.string.map { AppVersion(name: json["version_name"]?.string ?? "", code: $0) }
        fileSHA256 = json["sha256"]?.string.flatMap(Bytes32.init(hex:))
        for (name, hash) in json["splits"]?.object?.members ?? [] {
            splits[name] = hash.string.flatMap(Bytes32.init(hex:))
        }
        systemVersion = json["system"]?.string
        patchLevel = json["patch"]?.string
        model = json["model"]?.string
        systemVersionOfFile = json["file_system"]?.string ?? systemVersion
        isStoreVariant = json["variant"] == true
        collectorVersion = json["collector"]?.integer.flatMap(Int.init(exactly:))
        for (name, day) in json["answered"]?.object?.members ?? [] { answered[ProbeName(rawValue: name)] = day.integer }
        for (name, sighting) in json["sightings"]?.object?.members ?? [] {
            sightings[ScanFinding.Code(rawValue: name)] = Sighting(json: sighting)
        }
    }
}

extension Dictionary where Key: RawRepresentable<String> {
    fileprivate func jsonIfAny(_ json: (Value) -> JSONValue) -> JSONValue? {
        isEmpty ? nil : .object(JSONObject(map { ($0.key.rawValue, json($0.value)) }.sorted { $0.0 < $1.0 }))
    }
}
