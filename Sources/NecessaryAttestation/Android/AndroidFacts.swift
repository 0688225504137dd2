// These types hold what an attestation showed, before any policy. They are stored, so that a later policy or revocation
// can be applied.

/// The versions that a chain and a token both give.
struct BuildFacts: Sendable {
    var package: String = ""
    var appVersion: Int?
    var systemVersion: Int?
}

/// What a chain showed.
struct KeyFacts: Sendable {
    var faults: [DegradedReason]
    var build: BuildFacts
    let patchLevel: Int?
    /// The boot key of a system that is not the maker's.
    let ownBootKey: Bytes32?
    /// Whether this is a factory's chain whose certificates have all begun, so that only expiry can make it invalid.
    let isFactoryChainThatBegan: Bool
    let isInStrongBox: Bool
    let isRemotelyProvisioned: Bool
    let serials: [String]
}

/// What a Play Integrity token showed.
struct TokenFacts: Sendable {
    let faults: [DegradedReason]
    let build: BuildFacts
    let signer: Bytes32
    let isTestVerdict: Bool

    var app: AndroidApp { AndroidApp(package: build.package, signerSHA256: signer) }
}

/// All that an Android phone showed for one challenge.
struct AndroidFacts: Sendable {
    var key: KeyFacts?
    var token: TokenFacts?
    var signals: PlaySignals?
}

extension AndroidFacts {
    var json: JSONValue {
        var json: JSONValue = [:]
        json["key"] = key?.json
        json["token"] = token?.json
        json["signals"] = signals?.json
        return json
    }

    /// Reads stored facts. A part that cannot be read is taken as not shown.
    init(json: JSONValue) {
        key = json["key"].flatMap(KeyFacts.init)
        token = json["token"].flatMap(TokenFacts.init)
        signals = json["signals"].flatMap(PlaySignals.init)
    }
}

extension KeyFacts {
    fileprivate var json: JSONValue {
        var json = build.json(with: faults)
        json["patch"] = patchLevel.json
        json["boot_key"] = ownBootKey.map { .string($0.hex) }
        json["factory"] = .bool(isFactoryChainThatBegan)
        json["strongbox"] = .bool(isInStrongBox)
        json["remote"] = .bool(isRemotelyProvisioned)
        json["serials"] = .array(serials.map(JSONValue.string))
        return json
    }

    fileprivate init?(json: JSONValue) {
        guard let faults = json.faults, let serials = json["serials"]?.elements(as: \.string) else { return nil }
        self.init(
            faults: faults, build: BuildFacts(json: json), patchLevel: json["patch"]?.wholeNumber,
            ownBootKey: json["boot_key"]?.string.flatMap(Bytes32.init(hex:)),
            isFactoryChainThatBegan: json["factory"] == true, isInStrongBox: json["strongbox"] == true,
            isRemotelyProvisioned: json["remote"] == true, serials: serials)
    }
}

extension TokenFacts {
    fileprivate var json: JSONValue {
        var json = build.json(with: faults)
        json["signer"] = .string(signer.hex)
        json["test"] = .bool(isTestVerdict)
        return json
    }

    fileprivate init?(json: JSONValue) {
        guard let faults = json.faults, let signer = json["signer"]?.string.flatMap(Bytes32.init(hex:)) else {
            return nil
        }
        self.init(faults: faults, build: BuildFacts(json: json), signer: signer, isTestVerdict: json["test"] != false)
    }
}

extension BuildFacts {
    fileprivate func json(with faults: [DegradedReason]) -> JSONValue {
        var json: JSONValue = ["faults": .array(faults.map { .string($0.rawValue) }), "package": .string(package)]
        json["app"] = appVersion.json
        json["system"] = systemVersion.json
        return json
    }

    fileprivate init(json: JSONValue) {
        self.init(
            package: json["package"]?.string ?? "", appVersion: json["app"]?.wholeNumber,
            systemVersion: json["system"]?.wholeNumber)
    }
}

extension JSONValue {
    fileprivate var faults: [DegradedReason]? { self["faults"]?.elements { $0.string.map(DegradedReason.init) } }

    /// An integer, from a number or from text, since Google writes some each way.
    var wholeNumber: Int? { integer.flatMap { Int(exactly: $0) } ?? string.flatMap { Int($0) } }
}

extension Int? {
    fileprivate var json: JSONValue? { map { .integer(Int64($0)) } }
}
