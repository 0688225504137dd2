extension DeviceRequest {
    /// The token in the `Authorization` header.
    ///
    /// - Throws: A `Refusal` unless there is one such header, with `Bearer` and one token.
    public func bearerToken() throws(Refusal) -> String {
        guard var header = try singleHeader("Authorization"), header.utf8.count <= SizeLimits.header else {
            throw Refusal(.bearerTokenMissing, "the Authorization header is absent or too long")
        }
        let token: String? = header.withUTF8 { bytes in
            let words = bytes.split(separator: UInt8(ascii: " "))
            guard words.count == 2, words[0].elementsEqual("bearer".utf8, by: { $0.asciiLowercased == $1 }) else {
                return nil
            }
            return String(decoding: UnsafeBufferPointer(rebasing: words[1]), as: UTF8.self)
        }
        guard let token else {
            throw Refusal(.bearerTokenMissing, "the Authorization header is not \"Bearer\" and one token")
        }
        return token
    }

    /// The body as a JSON object, of which an empty body counts as `{}`.
    ///
    /// - Throws: A `Refusal` with the status 400 for any other body.
    public func jsonBody() throws(Refusal) -> JSONObject {
        do {
            return body.isEmpty ? [:] : try JSONObject(parsing: body)
        } catch {
            throw Refusal(.bodyNotAnObject, error.description)
        }
    }

    /// Refuses a body that is streamed or too long. Call it before the proof's check, which would hash a body of any
    /// length.
    package func requireWholeBody(upTo limit: Int) throws {
        guard streamedBodySHA256 == nil else {
            throw CouldNotCheck(.misuse, "this call needs the body itself, not its hash")
        }
        guard body.count <= limit else { throw Refusal(.bodyTooLarge, "\(body.count) bytes; the limit is \(limit)") }
    }
}
