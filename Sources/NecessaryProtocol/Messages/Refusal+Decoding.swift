extension Refusal {
    /// The 400 for an error that reading a body throws, or `nil` for any other error. It quotes no value.
    package init?(unreadableBody error: any Error) {
        switch error {
        case let error as JSONError:
            self.init(.bodyNotAnObject, error.description)
        case DecodingError.keyNotFound(let key, let context):
            self.init(member: context.codingPath + [key], problem: "is missing")
        case DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context),
            DecodingError.dataCorrupted(let context):
            self.init(member: context.codingPath, problem: "is malformed")
        default:
            return nil
        }
    }

    private init(member path: [any CodingKey], problem: String) {
        let names = path.map { $0.intValue.map(String.init) ?? $0.stringValue }
        let field = names.joined(separator: ".")
        if field.isEmpty {
            self.init(.memberMalformed, "the body or a member of it \(problem)")
        } else {
            self.init(.memberMalformed, "\(field) \(problem)", field: field.printable(limit: 100))
        }
    }
}
