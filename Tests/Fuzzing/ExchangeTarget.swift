/// What must hold of a server, a client or a command, whatever one of its inputs is changed to.
package protocol ExchangeTarget: Sendable {
    /// Inputs that change nothing, and are therefore accepted.
    func seeds() async throws -> [[UInt8]]

    /// Returns whether the changed request was accepted.
    ///
    /// - Throws: ``BrokenProperty``, or why an honest call failed.
    func check(_ input: [UInt8]) async throws -> Bool
}

package enum Exchange: String, CaseIterable, Sendable {
    case calls, admission, gate, console, receipt, services, command, options

    package func target() throws -> any ExchangeTarget {
        switch self {
        case .calls: try CallsTarget()
        case .admission: try AdmissionTarget()
        case .gate: GateTarget()
        case .console: ConsoleTarget()
        case .receipt: ReceiptTarget()
        case .services: try ServicesTarget()
        case .command: CommandTarget()
        case .options: try OptionsTarget()
        }
    }
}

extension CallsTarget: ExchangeTarget {
    package func check(_ input: [UInt8]) async throws -> Bool { try await check(input) { _ in [] } }
}

extension AdmissionTarget: ExchangeTarget {}
