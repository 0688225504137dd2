import Foundation
import NecessaryProtocol

@main
enum SampleBackend {
    static func main() async {
        do {
            let options = try Options(CommandLine.arguments.dropFirst())
            guard !options.wantsHelp else { return print(Options.help) }
            exit(try await serve(options) ? 0 : 1)
        } catch {
            FileHandle.standardError.writeLine("sample-backend: \(error)")
            exit(2)
        }
    }

    /// Serves until a signal stops it, and returns whether every answer went out before that.
    private static func serve(_ options: Options) async throws -> Bool {
        signal(SIGPIPE, SIG_IGN)
        let backend = try await Backend(options, environment: ProcessInfo.processInfo.environment)
        let signals = signals([SIGTERM, SIGINT, SIGHUP])
        let server = try HTTPServer(
            host: options.host, port: options.port, timeLimitSeconds: options.timeLimitSeconds, responder: backend)
        let enforcement = Task { await server.deadlines.enforce() }
        defer { enforcement.cancel() }
        let upkeep = Task { await backend.runUpkeep() }
        let host = options.host.contains(":") ? "[\(options.host)]" : options.host
        FileHandle.standardOutput.writeLine("listening on http://\(host):\(server.port)")

        for await signal in signals {
            guard signal == SIGHUP else { break }
            FileHandle.standardOutput.writeLine(await backend.reloadReleases())
        }
        upkeep.cancel()
        backend.controls?.pinGate.release(failing: true)
        return await server.stop()
    }

    private static func signals(_ numbers: [Int32]) -> AsyncStream<Int32> {
        AsyncStream { continuation in
            nonisolated(unsafe) let sources = numbers.map { number in
                signal(number, SIG_IGN)
                let source = DispatchSource.makeSignalSource(signal: number)
                source.setEventHandler { continuation.yield(number) }
                source.resume()
                return source
            }
            continuation.onTermination = { _ in for source in sources { source.cancel() } }
        }
    }
}
