import NecessarySQL

struct SchemaCommand: Subcommand {
    private static let prefix: CommandOption = CommandOption(
        name: "prefix", valueName: "TEXT", summary: "What table names begin with (\(StoreSchema.defaultTablePrefix)).")
    private static let after: CommandOption = CommandOption(
        name: "after", valueName: "N", summary: "Only what a database at version N lacks.")

    let name: String = "schema"
    let summary: String = "Print the SQL that makes the store's tables."
    let synopsis: String = "[--prefix TEXT] [--after N] sqlite|postgres"
    let options: [CommandOption] = [prefix, after]
    let discussion: String = """
        For a migration tool of your own. Run the statements in one transaction, and
        open the store with 'migrating: false'.
        """

    func run(_ arguments: Arguments, console: Console) throws -> ExitCode {
        guard let dialect = [StoreDialect.sqlite, .postgres].first(where: { arguments.operands == [$0.name] }) else {
            throw UsageError("name sqlite or postgres")
        }
        guard let version = Int(arguments.value(of: Self.after) ?? "0"),
            (0...StoreSchema.latestVersion).contains(version)
        else { throw UsageError("--after must be from 0 to \(StoreSchema.latestVersion)") }

        let schema = try StoreSchema(
            dialect, tablePrefix: arguments.value(of: Self.prefix) ?? StoreSchema.defaultTablePrefix)
        for statement in schema.statements(after: version) {
            console.print(lines: "\(statement);".split(separator: "\n").map(String.init) + [""])
        }
        return .success
    }
}
