import NecessaryCore
import Testing

struct SavedJSONTests {
    @Test(arguments: [
        (" \r\n", "empty"),
        ("{\"a\": 1,\n}", "not JSON: a comma before the closing bracket on line 2"),
        ("[1,\r2,\r]", "not JSON: a comma before the closing bracket on line 3"),
        ("{\"a\":\r\n}", "not JSON: unexpected character on line 2"),
        ("// why\n{}", "not JSON: a comment on line 1"), ("{}\n# why", "not JSON: a comment on line 2"),
        ("```json\n{}\n```", "not JSON: a Markdown fence on line 1"),
        ("{'a': 1}", "not JSON: a single or curly quote on line 1"),
        ("{“a”: 1}", "not JSON: a single or curly quote on line 1"),
        ("{\n\u{A0}\"a\": 1}", "not JSON: a no-break space on line 2"),
        ("{\"a\": 1\n\"b\": 2}", "not JSON: a missing comma or colon on line 2"),
        ("[-Infinity]", "not JSON: a bare Infinity on line 1"), ("[None]", "not JSON: a bare None on line 1"),
        ("{}\n{}", "not JSON: text after the value on line 2"),
        (#"["\'"]"#, "not JSON: an invalid escape on line 1"),
    ])
    func namesTheCauseAndItsLine(text: String, cause: String) {
        #expect(throws: ConfigurationError(cause)) {
            try JSONValue(savedAs: Array(text.utf8), else: ConfigurationError.init)
        }
    }
}
