/// The patterns by which an association file says which links open an app. The first that matches decides.
struct LinkPatterns {
    let components: [JSONValue]

    /// Whether this path opens the app whatever its query is.
    func open(_ path: String) -> Bool {
        for component in components where Self.pattern(component["/"]?.string ?? "*", matches: path) {
            if component["exclude"] == true {
                // The callback has a query and no fragment, so only an exclusion by its fragment cannot touch it.
                if component["#"] == nil || component["#"] == "*" { return false }
            } else if component["?"] == nil, component["#"] == nil {
                return true
            }
        }
        return false
    }

    /// Whether a pattern matches the whole path. `*` stands for any characters, and `?` for one.
    private static func pattern(_ pattern: String, matches path: String) -> Bool {
        let path = Array(path.utf8)
        // These are the lengths of the path's beginnings that the pattern so far matches.
        var ends: [Int] = [0]
        for sign in pattern.utf8 {
            guard let first = ends.first else { return false }
            if sign == UInt8(ascii: "*") {
                ends = Array(first...path.count)
            } else {
                ends = ends.filter { $0 < path.count && (sign == UInt8(ascii: "?") || path[$0] == sign) }.map { $0 + 1 }
            }
        }
        return ends.contains(path.count)
    }
}
