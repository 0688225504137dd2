import NecessaryProtocol

// These refusals are the host's own.
extension RefusalReason {
    static let noSuchPath: Self = Self(
        "SAMPLE-1", RefusalCode("no_such_path", status: 404, next: .stop, message: "There is no such path."),
        "no route has this method and path")
    static let passwordWrong: Self = Self("SAMPLE-2", .reauthenticationFailed, "the password is wrong")
    static let sessionExpired: Self = Self("SAMPLE-3", .expiredToken, next: .signIn, "the session has expired")
    static let serverStopping: Self = Self("SAMPLE-4", .unavailable, "the server is stopping")
    static let formCrossSite: Self = Self("SAMPLE-6", .badRequest, "the form was not posted from this origin")
}

extension DeviceRequest {
    var path: String { String(decoding: target.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self) }
}

extension Refusal {
    init(malformed member: String) {
        self.init(.memberMalformed, member, detailsForPhone: ["field": .string(member)])
    }
}

extension JSONObject {
    func member<Value>(_ name: String, as read: (JSONValue) -> Value?) throws(Refusal) -> Value {
        guard let value = self[name].flatMap(read) else { throw Refusal(malformed: name) }
        return value
    }

    /// The text of a member, which must not be empty.
    func text(_ name: String) throws(Refusal) -> String {
        try member(name) { $0 == "" ? nil : $0.string }
    }
}
