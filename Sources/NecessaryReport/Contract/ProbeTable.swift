import NecessaryCore

/// The probes of one platform, each at a fixed place.
final class ProbeTable: Sendable {
    let rows: [(probe: ProbeName, rule: ProbeRule)]
    let roles: [(probe: ProbeName, role: ProbeRole)]
    private let names: NameList

    init(_ probes: KeyValuePairs<ProbeName, ProbeRule>) {
        rows = probes.map { ($0.key, $0.value) }
        roles = probes.map { ($0.key, $0.value.role) }
        names = NameList(probes.map(\.key.rawValue))
    }

    subscript(probe: ProbeName) -> ProbeRule? { place(of: probe).map { rows[$0].rule } }

    func place(of probe: ProbeName) -> Int? { names.place(of: probe.rawValue) }

    /// The place of the probe that a member of `probe_results` answers.
    func place(of answer: JSONView) -> Int? { names.place(of: answer) }
}
