import NecessaryProtocol

// The refusals that are the host's own.
extension RefusalReason {
    static let noSuchPath: Self = Self(
        "SAMPLE-1", RefusalCode("no_such_path", status: 404, next: .stop, message: "There is no such path."),
        "no route has this method and path")
    static let passwordWrong: Self = Self("SAMPLE-2", .reauthenticationFailed, "the password is wrong")
    static let sessionExpired: Self = Self("SAMPLE-3", .expiredToken, next: .signIn, "the session has expired")
    static let serverStopping: Self = Self("SAMPLE-4", .unavailable, "the server is stopping")
    static let formCrossSite: Self = Self("SAMPLE-5", .badRequest, "the form was not posted from this origin")
}

extension DeviceRequest {
    /// An empty body counts as `{}`.
    func jsonBody() throws(Refusal) -> JSONObject {
        do {
            return body.isEmpty ? [:] : try JSONObject(parsing: body)
        } catch {
            throw Refusal(.bodyNotAnObject, error.description)
        }
    }

    var path: String { String(decoding: target.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self) }
}

extension JSONObject {
    func member<Value>(_ name: String, as read: (JSONValue) -> Value?) throws(Refusal) -> Value {
        guard let value = self[name].flatMap(read) else {
            throw Refusal(.memberMalformed, name, detailsForPhone: ["field": .string(name)])
        }
        return value
    }

    /// Text that is not empty.
    func text(_ name: String) throws(Refusal) -> String {
        try member(name) { $0 == "" ? nil : $0.string }
    }
}
