/// Where a page of the console is. IDs go in the query, since routers change paths.
struct Address: CustomStringConvertible, Sendable {
    private(set) var description: String

    init(_ path: String) {
        description = path
    }

    /// This address with one more value in its query, unless that value is `nil`.
    func with(_ name: String, _ value: (some CustomStringConvertible)?) -> Address {
        guard let value else { return self }
        let escaped = value.description.utf8.map {
            $0.isUnreserved ? String(Unicode.Scalar($0)) : "%" + Hex.encode([$0])
        }
        return Address(description + (description.contains("?") ? "&" : "?") + name + "=" + escaped.joined())
    }
}

extension Visit {
    var home: Address { Address(root) }

    func address(_ page: String, _ id: (any CustomStringConvertible)? = nil) -> Address {
        Address("\(root)/\(page)").with("id", id?.description)
    }

    func address(of account: AccountID) -> Address { address("account", account.text) }
    func address(of phone: KeyThumbprint) -> Address { address("phone", phone) }
    func address(of decision: DecisionID) -> Address { address("decision", decision) }

    func link(_ account: AccountID?) -> HTML {
        account.map { "<a class=\"id\" href=\"\(address(of: $0))\">\($0)</a>" } ?? "No account"
    }

    func link(_ phone: KeyThumbprint) -> HTML {
        "<a href=\"\(address(of: phone))\">\(phone.label)</a>"
    }

    /// A link to the host's own record of an action, if it names one that a browser would only go to.
    func hostLink(_ decision: RiskDecision) -> HTML? {
        guard let target = settings.recordAddress?(decision) else { return nil }
        let isPlain = target.utf8.allSatisfy { $0 > UInt8(ascii: " ") && $0 != UInt8(ascii: "\\") }
        let hasKnownStart = ["https://", "http://", "/"].contains { target.after($0) != nil }
        let isSafe = isPlain && hasKnownStart && target.after("//") == nil
        return isSafe ? "<a href=\"\(target)\" rel=\"noreferrer\">Our own record</a>" : nil
    }
}

extension KeyThumbprint {
    /// The key's short name, which is the one in the drawing of an account's links.
    var label: String { "key \(description.prefix(12))" }
}
