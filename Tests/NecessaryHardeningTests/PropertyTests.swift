import Fuzzing
import NecessaryCore
import Testing

/// The properties of `make fuzz`, on a few mutations that are the same in every run.
struct PropertyTests {
    @Test(arguments: Parser.allCases)
    func aParserKeepsItsProperties(parser: Parser) throws {
        let target = try parser.target()
        let dice = Dice(seed: 0)
        let seeds = try target.seeds
        for seed in seeds { #expect(try target.check(seed), "the seed \(Hex.encode(seed.prefix(20)))") }

        var verdicts: Set<Bool> = []
        for index in 0..<400 {
            let input = Mutator(dice).mutated(seeds[index % seeds.count])
            #expect(throws: Never.self, "\(Hex.encode(input))") { verdicts.insert(try target.check(input)) }
        }
        #expect(verdicts == [true, false])
    }

    @Test func theCallsKeepTheirProperties() async throws {
        let target = try CallsTarget()
        // A report's later values are all measurements, and slow to send.
        try await mutate(target.seeds(), flips: { Array(CallsTarget.flips(of: $0).prefix(7)) }) {
            try await target.check($0)
        }
    }

    @Test func admissionKeepsItsProperties() async throws {
        let target = try AdmissionTarget()
        try await mutate(target.seeds(), flips: AdmissionTarget.flips, check: target.check)
    }

    @Test(arguments: [Exchange.gate, .console, .receipt, .services, .command, .options])
    func anExchangeKeepsItsProperties(exchange: Exchange) async throws {
        let target = try exchange.target()
        try await mutate(target.seeds(), flips: { [$0] }) { try await target.check($0) }
    }

    @Test func aCookieTooLongForAnAccountCausesNoFault() async throws {
        let target = try Exchange.gate.target()
        let seed = try #require(try await target.seeds().first { $0.dropFirst().starts(with: "GET\n/native/".utf8) })
        let input = seed.replacing("Cookie:".utf8, with: "Cookie:\(String(repeating: "a", count: 256))".utf8)
        #expect(input != seed)
        await #expect(throws: Never.self) { try await target.check(input) }
    }

    @Test func theConsolesSeedsIncludeItsForms() async throws {
        let seeds = try await Exchange.console.target().seeds().map { String(decoding: $0, as: UTF8.self) }
        #expect(seeds.contains { $0.hasPrefix("POST\n/desk/act?id=ann&do=freeze\n") })
    }

    private func mutate(_ seeds: [[UInt8]], flips: ([UInt8]) -> [[UInt8]], check: ([UInt8]) async throws -> Bool)
        async throws
    {
        let mutator = Mutator(Dice(seed: 0))
        var verdicts: Set<Bool> = []
        for seed in seeds {
            #expect(try await check(seed), "the seed \(Hex.encode(seed))")
            for input in flips(seed) + (0..<3).map({ _ in mutator.mutated(seed) }) {
                await #expect(throws: Never.self, "\(Hex.encode(input))") { verdicts.insert(try await check(input)) }
            }
        }
        #expect(verdicts == [true, false])
    }
}
