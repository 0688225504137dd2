/// Which probes each scan asks for. Every probe that is not personal is required every time, unless it is ``varied``.
public struct ProbeSelection: Sendable {
    /// Each is required in half of the scans, so that an app cannot prepare its answers. A probe that catches
    /// tampering is refused here: a tampered app would scan again until it was left out.
    public var varied: [ProbeName]
    /// The personal probes that every scan asks for. The app must enable them too.
    public var personal: [ProbeName]
    /// More personal probes, for a scan that approves a request.
    public var personalForActions: [ProbeName]

    public init(
        varied: [ProbeName] = [.developerSettings, .emulator, .simulator], personal: [ProbeName] = [],
        personalForActions: [ProbeName] = []
    ) {
        self.varied = varied
        self.personal = personal
        self.personalForActions = personalForActions
    }

    private static let catchTampering: [ProbeName] = [
        .runtimeMaps, .fridaPorts, .instrumentationThreads, .execMappings, .tracer, .debugState, .dyldImages,
        .environment, .debugger, .codeIntegrity, .appIdentity, .codeSigning, .rootFiles, .rootShell, .jailbreakFiles,
        .sandbox,
    ]

    /// The probes that every collector knows. Requiring a newer one would make older apps' reports incomplete.
    private static func requirable(on platform: PhonePlatform) -> [ProbeName] {
        let others: [ProbeName] = [.systemProperties, .selinux, .mounts, .developerSettings, .emulator, .simulator]
        return (catchTampering + others).filter { $0.exists(on: platform) }
    }

    func validate() throws(ConfigurationError) {
        for probe in varied {
            guard !Self.catchTampering.contains(probe) else {
                throw ConfigurationError("\(probe) catches tampering, so it cannot be varied")
            }
            guard PhonePlatform.allCases.contains(where: { Self.requirable(on: $0).contains(probe) }) else {
                throw ConfigurationError("\(probe) is not a probe that a scan can require")
            }
        }
        if let probe = (personal + personalForActions).first(where: { !$0.isPersonal }) {
            throw ConfigurationError("\(probe) is not a personal probe")
        }
    }

    /// `coins` decides which of the varied probes are in.
    func plan(for platform: PhonePlatform, isForAction: Bool, coins: Bytes32) -> ProbePlan {
        let required = zip(Self.requirable(on: platform), coins.bytes).filter { probe, coin in
            !varied.contains(probe) || Self.catchTampering.contains(probe) || coin & 1 == 1
        }
        let asked = isForAction ? personal + personalForActions : personal
        return ProbePlan(required: required.map(\.0), optional: ProbeName.personal.filter(asked.contains))
    }
}
