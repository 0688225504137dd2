import NecessarySQL
import Testing

@testable import NecessaryCLI

struct SchemaCommandTests {
    @Test(arguments: [StoreDialect.sqlite, .postgres]) func printsEveryStatementOfTheSchema(dialect: StoreDialect)
        async throws
    {
        let outcome = await Outcome(of: ["schema", dialect.name, "--prefix", "bank_"])
        #expect(
            try outcome
                == Outcome(
                    output: StoreSchema(dialect, tablePrefix: "bank_").statements().map { "\($0);\n\n" }.joined()))
        #expect(await Outcome(of: ["schema", dialect.name, "--after", "\(StoreSchema.latestVersion)"]) == Outcome())
    }

    @Test func buildsIndexesOfOldTablesConcurrentlyWhenOnline() async throws {
        let outcome = await Outcome(of: ["schema", "--after", "1", "--online", "postgres"])
        let statements = try StoreSchema(.postgres).onlineStatements(after: 1)
        #expect(outcome == Outcome(output: statements.map { "\($0);\n\n" }.joined()))
        // The indexes before the commit are of a table that is new, and so empty.
        let indexes = statements.drop { $0 != "COMMIT" }.filter { $0.contains("INDEX") }
        #expect(!indexes.isEmpty && indexes.allSatisfy { $0.contains("CONCURRENTLY") })
    }

    @Test(arguments: [
        (["mysql"], "name sqlite or postgres"), (["sqlite", "--after=99"], "--after must be"),
        (["sqlite", "--prefix=a;"], "a table prefix is"),
        (["sqlite", "--after=1", "--online"], "--online is for postgres"), (["postgres", "--online"], "needs --after"),
    ])
    func namesAMistake(words: [String], complaint: String) async {
        let outcome = await Outcome(of: ["schema"] + words)
        #expect(outcome.code == .cannotRun && outcome.output.isEmpty && outcome.errors.contains(complaint))
    }
}
