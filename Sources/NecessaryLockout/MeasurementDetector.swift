/// A detector that reads the SDK's iOS measurements.
///
/// It acts on far less than a server's scan does, since nobody can undo a lockout.
///
/// ```swift
/// let detector = try MeasurementDetector(teams: ["EXAMPLE001"], ownNames: ["Wallet"], jailbreakFiles: .ignore) {
///     try await measure(MeasurementDetector.probes)
/// }
/// ```
public struct MeasurementDetector: TamperDetector {
    /// What the files of a jailbreak mean when nothing else shows one.
    public enum JailbreakFiles: Sendable {
        /// The files lock the app, even on a phone that only keeps the leftovers of an earlier jailbreak.
        case lock
        /// The files do not lock the app. That misses a jailbreak that leaves the app's sandbox and libraries alone.
        case ignore
    }

    /// The probes to measure. None is personal.
    public static let probes: [ProbeName] = [
        .appIdentity, .codeSigning, .jailbreakFiles, .sandbox, .dyldImages, .environment,
    ]

    /// The names that prove a tool. The SDK also lists everyday words, such as "flex", "shadow" and "gadget", which
    /// prove nothing.
    private static let tools: [(name: String, reason: TamperReason)] = [
        ("frida", .frida), ("cycript", .frida), ("substrate", .jailbreak), ("ellekit", .jailbreak),
        ("libhooker", .jailbreak), ("tweakinject", .jailbreak),
    ]

    private let teams: Set<String>
    private let ownNames: [String]
    private let jailbreakFiles: JailbreakFiles
    private let measure: @Sendable () async throws -> [UInt8]

    /// Creates a detector for an app that these teams sign.
    ///
    /// - Parameters:
    ///   - teams: The ID of every Apple team that signs the app. One that is left out locks all its builds.
    ///   - ownNames: The names of the app and its frameworks. A word in them, as "frida" is in "Friday", is no tool.
    ///   - jailbreakFiles: Whether such files are enough.
    ///   - measure: Gives the JSON of a report's `probe_results`, for ``probes``. It must not need the network, since
    ///     an error locks the app.
    /// - Throws: `ConfigurationError` unless there is a team, and each is ten letters and digits.
    public init(
        teams: Set<String>, ownNames: [String], jailbreakFiles: JailbreakFiles,
        measure: @escaping @Sendable () async throws -> [UInt8]
    ) throws {
        guard !teams.isEmpty, teams.allSatisfy({ TeamID.parse($0) != nil }) else {
            throw ConfigurationError("teams must hold a team ID or more, each of ten letters and digits")
        }
        self.teams = Set(teams.compactMap(TeamID.parse))
        self.ownNames = ownNames
        self.jailbreakFiles = jailbreakFiles
        self.measure = measure
    }

    public func detect() async throws -> Set<TamperReason> {
        let ios = IOSProbes(Self.probes, in: try JSONObject(parsing: await measure()))
        var reasons = loadedTools(ios)
        if ios.sandbox.writeOutsideSandboxSucceeded.evidence == true { reasons.insert(.jailbreak) }
        if jailbreakFiles == .lock, ios.jailbreakFiles.hasPathUnknownToMacs { reasons.insert(.jailbreak) }
        // Xcode inserts libraries too, but only into a build that lets a debugger attach.
        if ios.environment.dyldInsertLibraries.evidence?.isEmpty == false,
            ios.codeSigning.getTaskAllow.evidence == false, wasRead(ios.codeSigning)
        {
            reasons.insert(.frida)
        }
        if isForeign(ios.codeSigning) { reasons.insert(.codeSignature) }
        return reasons
    }

    private func loadedTools(_ ios: IOSProbes) -> Set<TamperReason> {
        let own = ownNames + [ios.appIdentity.bundleID.evidence ?? ""]
        let words = (ios.dyldImages.suspiciousTokens.evidence ?? []).filter { word in
            !own.contains { $0.containsIgnoringASCIICase(word) }
        }
        let loaded = Self.tools.filter { tool in words.contains { $0.containsIgnoringASCIICase(tool.name) } }
        return Set(loaded.map(\.reason))
    }

    /// Whether the executable is unsigned, or signed by another team. An empty team does not count, since the SDK may
    /// have failed to find it in the signature.
    private func isForeign(_ signing: IOSProbes.CodeSigning) -> Bool {
        guard wasRead(signing) else { return false }
        if signing.signed.evidence == false || signing.signatureAbsent.evidence == true { return true }
        guard let team = signing.teamIdentifier.evidence else { return false }
        return TeamID.parse(team) == team && !teams.contains(team)
    }

    /// Whether the SDK could parse the signature. After an error in parsing the signature, its other fields are only
    /// defaults.
    private func wasRead(_ signing: IOSProbes.CodeSigning) -> Bool {
        signing.signatureParseError.gap == .absent || signing.signatureParseError.evidence == ""
    }

}
