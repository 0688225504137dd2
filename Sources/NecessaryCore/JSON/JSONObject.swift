/// The members of a JSON object, in order. Names are unique, and compared as UTF-8 bytes.
///
/// ```swift
/// var payout = try JSONObject(parsing: request.body)
/// let amount = payout["amount"]?.integer
/// payout["status"] = "accepted"
/// let body = payout.serialized()
/// ```
public struct JSONObject: Sendable {
    /// A name and its value.
    public typealias Member = (name: String, value: JSONValue)

    /// The names and values, in the order in which they were read or first set.
    public private(set) var members: [Member]

    /// Creates an object from names and values. Of members that share a name, the last value is kept.
    public init(_ members: some Sequence<(String, JSONValue)>) {
        self.members = []
        for (name, value) in members {
            self[name] = value
        }
    }

    package init(uniqueMembers: [Member]) {
        members = uniqueMembers
    }

    /// The value of the member with this name, or `nil` if there is none.
    ///
    /// Setting a member keeps its place, or puts a new one last. Setting `nil` removes it.
    public subscript(name: String) -> JSONValue? {
        get { members.index(of: name).map { members[$0].value } }
        set {
            switch (members.index(of: name), newValue) {
            case (let index?, let value?): members[index].value = value
            case (let index?, nil): members.remove(at: index)
            case (nil, let value?): members.append((name, value))
            case (nil, nil): break
            }
        }
    }
}

extension [JSONObject.Member] {
    fileprivate func index(of name: String) -> Int? {
        // Most names differ in length, which is cheap to see without retaining each.
        let length = name.utf8.count
        return withUnsafeBufferPointer { members in
            members.indices.first { members[$0].name.utf8.count == length && members[$0].name.hasSameBytes(as: name) }
        }
    }
}

extension JSONObject: Equatable {
    /// Whether two objects have the same members, in whatever order.
    public static func == (left: JSONObject, right: JSONObject) -> Bool {
        left.members.count == right.members.count && left.members.allSatisfy { right[$0.name] == $0.value }
    }
}

extension JSONObject: ExpressibleByDictionaryLiteral {
    public init(dictionaryLiteral elements: (String, JSONValue)...) {
        self.init(elements)
    }
}
