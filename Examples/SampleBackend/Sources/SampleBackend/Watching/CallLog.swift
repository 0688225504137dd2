import Foundation
import NecessaryProtocol

/// What the verifier's observer heard during one call. Only that call's task touches it.
final class CallNotes: @unchecked Sendable {
    @TaskLocal static var current: CallNotes?

    var lastEvent: CheckEvent?
    var failure: (any CheckError)?

    func hear(_ event: CheckEvent) {
        lastEvent = event
        failure = event.outcome.error
    }
}

/// One line for each call: never a query, a header or a body.
struct CallLog: Sendable {
    func write(_ request: DeviceRequest, status: Int, notes: CallNotes) {
        var line = "\(request.method.printable(limit: 16)) \(request.path.printable()) "
        line += notes.failure?.description ?? String(status)
        if let event = notes.lastEvent {
            if let decision = event.decision { line += " decision=\(decision)" }
            if !event.findings.isEmpty { line += " findings=\(event.findings.joined(separator: ","))" }
            if let installation = event.installation { line += " installation=\(installation)" }
            if let account = event.account { line += " account=\(account)" }
        }
        FileHandle.standardOutput.writeLine(line)
    }
}

extension FileHandle {
    /// Writes a line at once, so that a script can wait for it. A log that cannot be written stops nothing.
    func writeLine(_ line: String) {
        try? write(contentsOf: Data((line.printable(limit: 2000) + "\n").utf8))
    }
}
