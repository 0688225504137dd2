import NecessaryTesting

/// A request, with what its maker knows about it. It can be sent any number of times.
struct Message: Sendable {
    enum Kind {
        case payment(ReportID?, Unlock?)
        case keyChallenge
        case keyAnswer(challenge: String)
        case scanChallenge
        case report(challenge: String)
        case newPIN(String, hasPassword: Bool)
        case pinEntry(String, unlocking: Bytes32)
    }

    /// A PIN proof.
    struct Unlock {
        let token: String
        let nonce: Bytes32
        let pin: PINID?
    }

    let kind: Kind
    let request: DeviceRequest
    /// Those of its request proof, if it has one.
    var proof: (nonce: Bytes32, date: Timestamp)?

    var name: String {
        switch kind {
        case .payment(let report, let unlock):
            "payment" + (report == nil ? "" : "+scan") + (unlock == nil ? "" : "+PIN")
        case .keyChallenge: "key challenge"
        case .keyAnswer: "key answer"
        case .scanChallenge: "scan challenge"
        case .report: "report"
        case .newPIN: "new PIN"
        case .pinEntry: "PIN entry"
        }
    }
}

/// One sending of a message, or one sweep, and what befell it. The scheduler keeps its users apart.
final class Attempt: @unchecked Sendable {
    static let accepted = "accepted"

    let number: Int
    /// `nil` for a sweep.
    let message: Message?
    /// The earliest and the latest that the server's clock read while it ran.
    var times: ClosedRange<Timestamp>
    /// The IDs that the account's PIN had while it ran.
    var pinIDs: [PINID] = []
    var hadFault = false
    var didCompare = false
    /// The PIN against which its comparison was stored.
    var settled: PINID?

    /// ``accepted``, or the ID of a refusal's reason or of a failure's cause.
    var ending = "unknown"
    var answer: JSONObject = [:]

    init(_ number: Int, _ message: Message?, at time: Timestamp) {
        self.number = number
        self.message = message
        times = time...time
    }

    var name: String { message?.name ?? "sweep" }
}

extension Attempt {
    /// Only what the caller gets back counts as acceptance.
    func send(to verifier: DeviceVerifier) async {
        if case .payment(let report, let unlock) = message?.kind, let request = message?.request {
            let requirements: Requirements = (report == nil ? [] : [.scan]) + (unlock == nil ? [] : [.appPIN])
            if (try? await verifier.verify(request, requiring: requirements)) != nil { ending = Self.accepted }
        } else if let request = message?.request {
            guard let reply = await verifier.answer(request), reply.status == 200 else { return }
            ending = Self.accepted
            answer = (try? JSONObject(parsing: reply.body)) ?? [:]
        } else if (try? await verifier.sweep()) != nil {
            ending = Self.accepted
        }
    }

    func hear(_ outcome: CheckOutcome) {
        switch outcome {
        case .accepted: break
        case .refused(let refusal): ending = refusal.reason.id
        case .couldNotCheck(let failure): ending = failure.cause.id
        }
    }
}
