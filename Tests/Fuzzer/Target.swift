import CFuzzer
import Fuzzing

/// A parser or an exchange, as libFuzzer drives it.
struct Target {
    /// A C callback can capture nothing. This is set once, before the first.
    private nonisolated(unsafe) static var running: Target?

    let seeds: () throws -> [[UInt8]]
    private let check: ([UInt8]) throws -> Bool

    init?(named name: String) throws {
        if let parser = try Parser(rawValue: name)?.target() {
            seeds = { try parser.seeds }
            check = parser.check
        } else if let exchange = try Exchange(rawValue: name)?.target() {
            seeds = { try blocking { try await exchange.seeds() } }
            check = { input in try blocking { try await exchange.check(input) } }
        } else {
            return nil
        }
    }

    /// The target's name takes the place of the program's, and libFuzzer reads the arguments after it.
    func fuzz() -> Int32 {
        Self.running = self
        return fuzzer_run(CommandLine.argc - 1, CommandLine.unsafeArgv + 1) { input, size in
            do {
                _ = try Target.running?.check(Array(UnsafeBufferPointer(start: input, count: size)))
                return 0
            } catch {
                fatalError("\(error)")
            }
        } _: { input, size, capacity, seed in
            let mutator = Mutator(Dice(seed: UInt64(seed)))
            let mutated = mutator.mutated(Array(UnsafeBufferPointer(start: input, count: size))).prefix(capacity)
            return UnsafeMutableBufferPointer(start: input, count: capacity).update(fromContentsOf: mutated)
        }
    }
}
