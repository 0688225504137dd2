#if Postgres
    internal import CNecessaryPostgres
    import NecessaryCore

    /// Text that libpq can read, and of whose password no error will quote a part.
    struct ConnectionURL: Sendable {
        let text: Redacted<String>

        init(_ text: String) throws(ConfigurationError) {
            guard !text.isEmpty, !text.utf8.contains(0), Self.keepsItsPassword(text) else {
                throw ConfigurationError(
                    "libpq cannot read the database's URL; percent-encode any / or @ in its password")
            }
            self.text = Redacted(text)
        }

        /// Whether libpq can read the text, and takes no part of its password for something else. A password with a
        /// bare `/` or `@` is read in part as the port, host or database.
        private static func keepsItsPassword(_ text: String) -> Bool {
            // An escaped `@` was meant, and must not pass for a bare one once libpq has decoded it.
            guard let options = PQconninfoParse(text.replacing("%40", with: "_"), nil) else { return false }
            defer { PQconninfoFree(options) }
            let isURL = text.hasPrefix("postgres://") || text.hasPrefix("postgresql://")
            return sequence(first: options) { $0 + 1 }.prefix { $0.pointee.keyword != nil }.allSatisfy { option in
                let value = option.pointee.val.map { String(cString: $0) } ?? ""
                return switch String(cString: option.pointee.keyword) {
                case "port": value.allSatisfy { $0.isNumber || $0 == "," }
                case "host", "dbname": !isURL || !value.contains("@")
                default: true
                }
            }
        }
    }
#endif
