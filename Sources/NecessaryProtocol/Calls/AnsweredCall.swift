/// One of the SDK's calls that succeeded, for a host that adds members to the answer.
public struct AnsweredCall: Sendable {
    /// Which of the eight calls it was.
    public let check: CheckName
    /// The installation that the call was about. At registration and for a key challenge, anyone can have named it.
    public let installation: InstallationID
    /// The signed-in account, or `nil` if the call did not come under an account session.
    public let account: AccountID?
    /// The outcome of a report, or `nil` for any other call. Tell the phone what to do next, and never what was found.
    public let scan: ScanResult?
    private let content: Redacted<JSONObject>

    init(_ call: Call, installation: InstallationID, json: JSONObject) {
        check = call.check
        self.installation = installation
        account = nil
        scan = nil
        content = Redacted(json)
    }

    init(_ call: Call, by caller: ProvedCaller, json: JSONObject, scan: ScanResult? = nil) {
        check = call.check
        installation = caller.installation.id
        account = caller.accountSession?.account
        self.scan = scan
        content = Redacted(json)
    }

    func answer(adding members: JSONObject) -> DeviceAnswer {
        DeviceAnswer(json: content.value.adding(members))
    }
}

extension JSONObject {
    /// This object with another's members. Objects under one name are joined, and nothing that is here already is
    /// replaced.
    fileprivate func adding(_ other: JSONObject) -> JSONObject {
        var joined = self
        for (name, value) in other.members {
            if let own = self[name]?.object, let theirs = value.object {
                joined[name] = .object(own.adding(theirs))
            } else if self[name] == nil {
                joined[name] = value
            }
        }
        return joined
    }
}
