import NecessaryCore

/// How the standard scan policy answers what a scan found.
///
/// ```swift
/// var rules = ScanRules()
/// rules.responses[.rootFiles] = .secondFactor
/// let decision = rules.decision(on: ScanAssessment(judged, releases: releases), isForAction: true)
/// ```
public struct ScanRules: Sendable {
    /// Answers of your own, in place of those that the weights give. A finding set to `allow` is still recorded, and
    /// counts for nothing, not even beside another.
    public var responses: [ScanFinding.Code: ScanDecision] = [:]
    /// The decision on a report whose code was only partly compared, other than because it is encrypted. The default is
    /// to scan again.
    public var partlyCompared: ScanDecision = .scanAgain
    /// The decision on a report that contradicts itself. The default is a review.
    public var contradictory: ScanDecision = .review
    /// How many answers of "scan again" may come in a row before a second factor is asked for instead. The default is
    /// 2.
    public var scansBeforeSecondFactor: Int = 2
    /// How long a decision to review stays on an installation. The default is a day.
    public var reviewSeconds: Int = 86_400
    /// How long a decision to block stays on an installation. The default is a week.
    public var blockSeconds: Int = 7 * 86_400
    /// Whether decisions take effect, as they do by default. If not, every report that the contract does not refuse is
    /// allowed, and what would have been decided is recorded beside it.
    public var isEnforced: Bool = true

    /// Creates the default rules.
    public init() {}

    /// The decision on one report by itself. A verifier adds what it remembers of the installation.
    ///
    /// - Parameters:
    ///   - assessment: What the report found.
    ///   - isForAction: Whether the scan is to approve a request. Only then do findings add up to a block.
    ///   - exempt: Findings that do not count for this installation.
    public func decision(
        on assessment: ScanAssessment, isForAction: Bool, exempting exempt: Set<ScanFinding.Code> = []
    ) -> ScanDecision {
        let codes = assessment.findings.map(\.code).filter { !exempt.contains($0) }
        var decisions = [decision(onFindings: codes, isForAction: isForAction)]
        if assessment.judgement == .invalid {
            decisions.append(contradictory)
        } else if assessment.coverage == .incomplete {
            decisions.append(.scanAgain)
        } else if assessment.coverage == .partial {
            decisions.append(partlyCompared)
        }
        return decisions.max() ?? .allow
    }

    /// The decision on some findings, whatever the report's coverage is.
    package func decision(onFindings codes: [ScanFinding.Code], isForAction: Bool) -> ScanDecision {
        var decisions = codes.map(response(to:))
        let byWeight = codes.filter { responses[$0] == nil }
        if !corroborated(among: codes).isEmpty { decisions.append(.secondFactor) }
        let strongSubjects = byWeight.filter { $0.weight == .strong }.map(\.kind?.subject)
        if isForAction, Set(strongSubjects).count > 1 {
            decisions.append(.block)
        }
        return decisions.max() ?? .allow
    }

    /// The findings that lead to more than `allow`, alone or beside another.
    package func stopping(among codes: [ScanFinding.Code]) -> [ScanFinding.Code] {
        codes.filter { response(to: $0) > .allow } + corroborated(among: codes)
    }

    /// The weak findings, if they come from more than one probe.
    private func corroborated(among codes: [ScanFinding.Code]) -> [ScanFinding.Code] {
        let weak = codes.filter { responses[$0] == nil && $0.weight == .weak }
        return Set(weak.map(\.probes.first)).count > 1 ? weak : []
    }

    /// The answer to one finding alone: your own from ``responses``, or else the one that its weight gives.
    public func response(to code: ScanFinding.Code) -> ScanDecision {
        if let own = responses[code] { return own }
        return switch code.weight {
        case .common, .weak: .allow
        case .moderate: .secondFactor
        case .strong: .review
        }
    }

    /// Whether leaving `probe` out of a scan could change its decision.
    package func dependsOn(_ probe: ProbeName) -> Bool {
        ScanFinding.Code.all.contains { code in
            code.probes.contains(probe) && (responses[code].map { $0 != .allow } ?? (code.weight > .common))
        }
    }
}
