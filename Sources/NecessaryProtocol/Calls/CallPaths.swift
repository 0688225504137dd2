/// The three paths that an app can change. They must be the ones that it was built with.
public struct CallPaths: Sendable {
    /// The path of the call that sets the PIN, without the path prefix.
    public var setPIN: String = "/v1/account/app-pin"
    /// The path of the call that trades the PIN for a proof, without the path prefix.
    public var provePIN: String = "/v1/account/app-pin/proof"
    /// The path of the call that re-enrols a step-up key, without the path prefix.
    public var reenrolStepUpKey: String = "/v1/installations/stepup-key"

    /// Creates the paths that the SDKs use by default.
    public init() {}

    /// All eight paths, without the prefix, for a router. Each takes `POST` alone.
    public var all: [String] { Call.allCases.map(path(of:)) }

    func call(at path: String) -> Call? {
        Call.allCases.first { self.path(of: $0).hasSameBytes(as: path) }
    }

    package func path(of call: Call) -> String {
        switch call {
        case .register: "/v1/installations/register"
        case .keyChallenge: "/v1/installations/challenge"
        case .keyProof: "/v1/installations/verify"
        case .scanChallenge: "/v1/integrity/challenge"
        case .report: "/v1/integrity/report"
        case .setPIN: setPIN
        case .provePIN: provePIN
        case .reenrol: reenrolStepUpKey
        }
    }

    func validate() throws(ConfigurationError) {
        if let path = all.first(where: { !$0.isPlainPath }) {
            throw ConfigurationError("the path \(path.quoted) must begin with a slash and hold no query")
        }
        guard Set(all).count == all.count else { throw ConfigurationError("two of the eight calls have one path") }
    }
}

/// The SDK's calls.
package enum Call: CaseIterable, Sendable {
    case register, keyChallenge, keyProof, scanChallenge, report, setPIN, provePIN, reenrol

    var check: CheckName {
        switch self {
        case .register: .registration
        case .keyChallenge: .keyChallenge
        case .keyProof: .keyProof
        case .scanChallenge: .scanChallenge
        case .report: .report
        case .setPIN: .setPIN
        case .provePIN: .provePIN
        case .reenrol: .reenrolment
        }
    }
}
