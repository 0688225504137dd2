import NecessarySQL

struct SchemaCommand: Subcommand {
    private static let prefix: CommandOption = CommandOption(
        name: "prefix", valueName: "TEXT", summary: "What table names begin with (\(StoreSchema.defaultTablePrefix)).")
    private static let after: CommandOption = CommandOption(
        name: "after", valueName: "N", summary: "Only what a database at version N lacks.")
    private static let online: CommandOption = CommandOption(
        name: "online", summary: "For a PostgreSQL database that goes on serving.")

    let name: String = "schema"
    let summary: String = "Print the SQL that makes the store's tables."
    let synopsis: String = "[--prefix TEXT] [--after N [--online]] sqlite|postgres"
    let options: [CommandOption] = [prefix, after, online]
    let discussion: String = """
        For a migration tool of your own. Run the statements in one transaction, and
        open the store with 'migrating: false'.

        With --online, run them one by one outside any transaction, with no pooler, and
        stop at the first error. If an index fails, drop it and go on from its statement.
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
        let isOnline = arguments.has(Self.online)
        guard !isOnline || (dialect == .postgres && version > 0) else {
            throw UsageError("--online is for postgres, and needs --after with the database's version")
        }
        for statement in isOnline ? schema.onlineStatements(after: version) : schema.statements(after: version) {
            console.print(lines: "\(statement);".split(separator: "\n").map(String.init) + [""])
        }
        return .success
    }
}
