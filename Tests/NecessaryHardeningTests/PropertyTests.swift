import Fuzzing
import NecessaryCore
import Testing

/// The properties of `make fuzz`, on a few mutations that are the same in every run.
struct PropertyTests {
    @Test(arguments: Parser.allCases)
    func aParserKeepsItsProperties(parser: Parser) throws {
        let (target, dice) = (try parser.target(), Dice(seed: 0))
        let seeds = try target.seeds
        for seed in seeds { #expect(try target.check(seed)) }

        var verdicts: Set<Bool> = []
        for index in 0..<400 {
            let input = Mutator(dice).mutated(seeds[index % seeds.count])
            #expect(throws: Never.self, "\(Hex.encode(input))") { verdicts.insert(try target.check(input)) }
        }
        #expect(verdicts == [true, false])
    }

    @Test func theCallsKeepTheirProperties() async throws {
        let (target, dice) = (try CallsTarget(), Dice(seed: 0))
        var verdicts: Set<Bool> = []
        for seed in try await target.seeds() {
            #expect(try await target.check(seed), "tampering \(seed[0])")
            // A report's later values are all measurements, and slow to send.
            for input in CallsTarget.flips(of: seed).prefix(7) + (0..<3).map({ _ in Mutator(dice).mutated(seed) }) {
                await #expect(throws: Never.self, "\(Hex.encode(input))") {
                    verdicts.insert(try await target.check(input))
                }
            }
        }
        #expect(verdicts == [true, false])
    }
}
