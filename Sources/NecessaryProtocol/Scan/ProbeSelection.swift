/// Which probes each scan asks for. Every probe that is not personal is required every time, unless it is ``varied``.
public struct ProbeSelection: Sendable {
    /// The probes that are each required in only half of the scans, so that an app cannot prepare its answers.
    ///
    /// A probe that catches tampering cannot be varied, since a tampered app would scan again until it was left out.
    /// The standard policy takes such a probe off this list, and under any other policy a verifier refuses it.
    public var varied: [ProbeName]
    /// The personal probes that every scan asks for. The app must enable them too.
    public var personal: [ProbeName]
    /// More personal probes, for a scan that approves a request.
    public var personalForActions: [ProbeName]

    /// Creates a selection. By default it varies three probes, and asks for no personal one.
    public init(
        varied: [ProbeName] = [.developerSettings, .emulator, .simulator], personal: [ProbeName] = [],
        personalForActions: [ProbeName] = []
    ) {
        self.varied = varied
        self.personal = personal
        self.personalForActions = personalForActions
    }

    func validate() throws(ConfigurationError) {
        let variable = ReportContract.probes { $0 == .variable }
        if let probe = varied.first(where: { !variable.contains($0) }) {
            guard ReportContract.probes(withRole: \.canBeRequired).contains(probe) else {
                throw ConfigurationError("\(probe) is not a probe that a scan can require")
            }
            throw ConfigurationError("\(probe) catches tampering, so it cannot be varied")
        }
        if let probe = (personal + personalForActions).first(where: { !$0.isPersonal }) {
            throw ConfigurationError("\(probe) is not a personal probe")
        }
    }

    /// The plan of one challenge. `coins` decides which of the varied probes are in it.
    func plan(for platform: PhonePlatform, isForAction: Bool, coins: Bytes32) -> ProbePlan {
        let requirable = ReportContract.roles(on: platform).filter(\.role.canBeRequired)
        let required = zip(requirable, coins.bytes).filter { entry, coin in
            entry.role != .variable || !varied.contains(entry.probe) || coin & 1 == 1
        }
        let asked = isForAction ? personal + personalForActions : personal
        return ProbePlan(required: required.map(\.0.probe), optional: ProbeName.personal.filter(asked.contains))
    }
}
