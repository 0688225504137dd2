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

    @Test(arguments: [
        (["mysql"], "name sqlite or postgres"), (["sqlite", "--after=99"], "--after must be"),
        (["sqlite", "--prefix=a;"], "a table prefix is"),
    ])
    func namesAMistake(words: [String], complaint: String) async {
        let outcome = await Outcome(of: ["schema"] + words)
        #expect(outcome.code == .cannotRun && outcome.output.isEmpty && outcome.errors.contains(complaint))
    }
}
