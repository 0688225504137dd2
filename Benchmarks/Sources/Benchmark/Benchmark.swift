import CMeter
import Foundation

/// Usage: benchmark [--quick] [GROUP...]
@main
enum Benchmark {
    private static let groups: KeyValuePairs<String, @Sendable (Scale) async throws -> Void> = [
        "floor": measureFloor, "proofs": measureProofs, "reports": measureReports, "threads": measureThreads,
        "nonces": measureNonces, "pin-queue": measurePINQueue, "oversize": measureOversize, "growth": measureGrowth,
        "postgres": measurePostgres, "payout": measurePayout, "risk": measureRisk, "year": measureYear,
        "upgrade": measureUpgrade, "http": measureHTTP,
    ]

    static func main() async {
        let words = CommandLine.arguments.dropFirst()
        let names = words.filter { $0 != "--quick" }
        do {
            try require(
                names.allSatisfy(groups.map(\.key).contains),
                "usage: benchmark [--quick] [\(groups.map(\.key).joined(separator: "|"))]...")
            try require(meter_prepare(), "OpenSSL could not make keys")
            // One group needs a running backend, and so runs only when it is named.
            for (name, measure) in groups where names.contains(name) || (names.isEmpty && name != "http") {
                try await measure(Scale(isQuick: words.contains("--quick")))
            }
        } catch {
            showProgress("")
            FileHandle.standardError.write(Data("benchmark: \(error)\n".utf8))
            exit(1)
        }
    }
}

/// How much is done. A quick run only shows that the benchmark works.
struct Scale {
    let isQuick: Bool

    var rounds: Int { isQuick ? 3 : 41 }
    var phones: Int { isQuick ? 300 : 10_000 }

    func rows(_ full: Int) -> Int { isQuick ? full / 200 : full }
}

struct BenchmarkError: Error, CustomStringConvertible {
    let description: String
}

func require(_ holds: Bool, _ complaint: @autoclosure () -> String) throws {
    guard holds else { throw BenchmarkError(description: complaint()) }
}

func showProgress(_ line: String) {
    if isatty(STDERR_FILENO) == 1 { FileHandle.standardError.write(Data("\r\u{1B}[K\(line)".utf8)) }
}

func show(_ name: String, _ format: String, _ figures: any CVarArg...) {
    showProgress("")
    let line = name.padding(toLength: 48, withPad: " ", startingAt: 0) + String(format: format, arguments: figures)
    FileHandle.standardOutput.write(Data("\(line)\n".utf8))
}
