import NecessaryCore

/// When a scan asks for a probe, and what the standard policy makes of a report without it.
package enum ProbeRole: Equatable, Sendable {
    /// How much a probe that comes unasked is needed. No plan requires it, so the judgement misses its gaps.
    package enum Need: Sendable {
        /// A report without it, or with a gap in it, is incomplete.
        case essential
        /// A gap in it makes a report incomplete. Its absence does not, since older collectors do not have it.
        case wholeIfSent
        /// A report is no worse without it.
        case extra
    }

    /// Every scan requires it, and a saved report without it is incomplete whatever its plan was.
    case essential
    /// Every scan requires it.
    case alwaysAsked
    /// A scan requires it, unless the host leaves that to chance.
    case variable
    /// Phones send it unasked. Requiring one that a collector does not know would make all its reports incomplete.
    case volunteered(Need)
    /// It reveals a person's network, apps or whereabouts, so it is only ever optional.
    case personal

    package var canBeRequired: Bool {
        switch self {
        case .essential, .alwaysAsked, .variable: true
        case .volunteered, .personal: false
        }
    }
}

extension ReportContract {
    /// Every probe of a platform, in the order in which a challenge names them.
    package static func roles(on platform: PhonePlatform) -> [(probe: ProbeName, role: ProbeRole)] {
        probes(on: platform).roles
    }

    /// The probes that have a matching role on either platform.
    package static func probes(withRole matches: (ProbeRole) -> Bool) -> [ProbeName] {
        var seen: Set<ProbeName> = []
        return PhonePlatform.allCases.flatMap(roles(on:)).filter { matches($0.role) }.map(\.probe)
            .filter { seen.insert($0).inserted }
    }
}
