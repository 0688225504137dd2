import NecessaryProtocol

/// Why the backend cannot start.
struct StartError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

struct Options {
    static let help: String = """
        Usage: sample-backend [OPTION...]

        A backend for the Necessary SDKs' example apps and end-to-end tests.

          --host ADDRESS      Where to listen (127.0.0.1).
          --port N            The port (8787); 0 picks a free one.
          --time-limit N      Seconds that a client has for a request's head, and again for its body (30).
          --path-prefix PATH  The path of the app's base URL, such as /api.
          --store STORE       Where records are kept: memory, sqlite:PATH or postgres://….
          --pooler            The PostgreSQL URL is that of PgBouncer or the like.
          --releases FILE     Use the standard scan policy with these records. SIGHUP reads them again.
          --ios-app ID        Accept App Attest for this TEAM.bundle.id, Xcode builds included.
          --android-app APP   Accept key attestation for this PACKAGE:FINGERPRINT.
          --revocations FILE  Google's revocation list, which --android-app needs.
          --sign-in ORIGIN    Offer browser-to-app sign-in to those apps, behind this HTTPS origin.
          --unbound-sessions  Let that sign-in serve apps that send no request proof.
          --rate-limits       Enforce the library's rate limits.
          --test-controls     Serve /test/*, to callers that know SAMPLE_TEST_TOKEN.
          --quiet             Log no calls.
          --schema PATH       Ignored: the contract is compiled in.
          --help              Show this help.

        Keys come from NECESSARY_KEYS, which a durable store needs, or else are made at start.
        With SAMPLE_OPERATOR_PASSWORD, the console is at /operator, for any user name and that password.
        """

    var host: String = "127.0.0.1"
    var port: UInt16 = 8787
    var timeLimitSeconds: UInt16 = 30
    var pathPrefix: String = ""
    var store: String = "memory"
    var isBehindPooler: Bool = false
    var releases: OptionFile?
    var appleApps: [String] = []
    var androidApps: [String] = []
    var revocations: OptionFile?
    var signInOrigin: String?
    var allowsUnboundSessions: Bool = false
    var hasRateLimits: Bool = false
    var hasTestControls: Bool = false
    var isQuiet: Bool = false
    var wantsHelp: Bool = false

    /// Parses the command line. Its errors name an option and never its value, which may hold a password.
    init(_ words: ArraySlice<String>) throws(StartError) {
        var remaining = words
        while let word = remaining.popFirst() {
            let name = String(word.prefix { $0 != "=" })
            var attached = name == word ? nil : String(word.dropFirst(name.count + 1))
            func value() throws(StartError) -> String {
                defer { attached = nil }
                guard let value = attached ?? remaining.popFirst() else { throw StartError("\(name) needs a value") }
                return value
            }

            switch name {
            case "--host": host = try value()
            case "--port":
                guard let number = UInt16(try value()) else { throw StartError("--port must be from 0 to 65535") }
                port = number
            case "--time-limit":
                guard let seconds = UInt16(try value()), seconds > 0 else {
                    throw StartError("--time-limit must be from 1 to 65535 seconds")
                }
                timeLimitSeconds = seconds
            case "--path-prefix":
                pathPrefix = try value()
                if pathPrefix.hasSuffix("/") { pathPrefix.removeLast() }
            case "--store": store = try value()
            case "--releases": releases = OptionFile(path: try value())
            case "--ios-app": appleApps.append(try value())
            case "--android-app": androidApps.append(try value())
            case "--revocations": revocations = OptionFile(path: try value())
            case "--sign-in": signInOrigin = try value()
            case "--unbound-sessions": allowsUnboundSessions = true
            case "--schema": _ = try value()
            case "--rate-limits": hasRateLimits = true
            case "--test-controls": hasTestControls = true
            case "--pooler": isBehindPooler = true
            case "--quiet": isQuiet = true
            case "--help", "-h": wantsHelp = true
            case _ where name.hasPrefix("-"): throw StartError("unknown option \(name); try --help")
            default: throw StartError("it takes only options; try --help")
            }
            guard attached == nil else { throw StartError("\(name) takes no value") }
        }
    }
}
