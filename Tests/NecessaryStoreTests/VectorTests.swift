import Foundation
import NecessaryTesting
import TestSupport
import Testing

struct VectorTests {
    @Test(arguments: StoreKind.all) func everyVectorPasses(kind: StoreKind) async throws {
        let vectors = try files(in: "Vectors/cases", endingIn: ".json").flatMap { file in
            try #require(JSONValue(parsing: Array(Data(contentsOf: file)))["vectors"]?.array)
        }
        #expect(vectors.count >= 400)
        for vector in vectors {
            // A judgement needs no store, and tables are slow to make.
            let outcomes = try await run(["vectors": [vector]], over: vector["steps"] == nil ? .memory : kind)
            #expect(outcomes.map(\.failure) == [nil], "\(outcomes.map(\.name))")
        }
    }

    @Test func theLibraryHasExactlyTheRulesOfTheSpecification() throws {
        // No phone is told a receipt's rules, so they have a page of their own.
        let sources = try files(in: "Sources/NecessaryProtocol", endingIn: ".swift").filter {
            !$0.path.contains("/Receipts/")
        }
        let declared = try sources.flatMap { file in
            try String(contentsOf: file, encoding: .utf8).matches(of: /"([A-Z]+-[0-9]+)"/).map(\.output.1)
        }
        let table = try String(contentsOf: projectFile("docs/spec/refusals.md"), encoding: .utf8)
        let specified = table.matches(of: /\n\| `([A-Z]+-[0-9]+)` \|/).map(\.output.1)
        #expect(!specified.isEmpty)
        #expect(Set(declared).symmetricDifference(specified) == [])
        #expect(declared.count == specified.count, "an ID is used twice")
    }

    private func run(_ file: JSONValue, over kind: StoreKind) async throws -> [VectorRunner.Outcome] {
        try await kind.withStore { store in
            try await VectorRunner { DeviceStores(store) }.run(fileContents: file.serialized())
        }
    }

    private func files(in folder: String, endingIn suffix: String) throws -> [URL] {
        try FileManager.default.subpathsOfDirectory(atPath: projectFile(folder).path)
            .filter { $0.hasSuffix(suffix) }.sorted().map { projectFile("\(folder)/\($0)") }
    }
}
