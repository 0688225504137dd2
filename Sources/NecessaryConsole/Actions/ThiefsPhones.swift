/// The part of a form that asks which of an account's phones a thief holds.
enum ThiefsPhones {
    /// How many of the earliest phones are listed, and how many of the latest. The rest are chosen together, so that a
    /// thief cannot hide one phone among many.
    private static let listedAtEachEnd: Int = 25

    @Sendable static func fields(_ visit: Visit) async throws -> HTML {
        let file = try await visit.records.file(of: visit.query.account("id")) { all in
            all.prefix(listedAtEachEnd) + all.dropFirst(listedAtEachEnd).suffix(listedAtEachEnd)
        }
        var boxes = file.phones.map { phone in
            box("phone-\(phone.file.identity.thumbprint)", visit.words.summary(of: phone, on: file.account))
        }
        let rest = file.phoneCount - file.phones.count
        if rest > 0 {
            let listed = file.phones.map(\.file.identity.thumbprint.description).joined(separator: " ")
            let title: HTML = "<strong>\(counted(rest, "more phone")), not listed here</strong>"
            boxes.append(box("all-but", value: listed, title))
        }
        let password =
            visit.records.hasHook
            ? "Make sure that the password is changed too, or the thief can sign in again."
            : "Our own system is not told. End the account's other sessions and change its password there."
        return """
            <fieldset><legend>Which phones does the thief hold?</legend>\(boxes)\(box("no-phone", "None of them"))</fieldset>
            \(HTML.warning(password))
            """
    }

    static func chosen(in sent: Action.Submission) async throws -> [KeyThumbprint] {
        let listed = sent.form["all-but"]?.split(separator: " ").map(String.init)
        let chosen = try await sent.visit.records.phoneKeys(of: sent.account).filter { key in
            sent.form["phone-\(key)"] != nil || listed?.contains(key.description) == false
        }
        let saysNone = sent.form["no-phone"] != nil
        guard chosen.isEmpty == saysNone else {
            throw PageError(status: 400, "Choose the thief's phones, or else say that he has none.")
        }
        return chosen
    }

    private static func box(_ name: String, value: String = "yes", _ title: HTML) -> HTML {
        "<label class=\"choice\"><input type=\"checkbox\" name=\"\(name)\" value=\"\(value)\"> \(title)</label>"
    }
}
