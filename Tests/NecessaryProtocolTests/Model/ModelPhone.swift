import Fuzzing
import NecessaryTesting

/// A phone that keeps all that it is given, and uses any of it again at any time.
struct ModelPhone {
    enum Move {
        case pay, payWithScan, payWithPIN, resend, askForKeyChallenge, answerKeyChallenge, askForScan, report
        case enterPIN, enterWrongPIN, setPIN, setPINWithWrongPassword
    }

    private static let payment = AppRequest("/payouts")

    private var phone: SimulatedPhone
    private let token: String
    private let dice: Dice
    private var pin = 100_000
    private var sent: [Message] = []
    private var keyChallenges: [JSONObject] = []
    private var scanChallenges: [JSONObject] = []
    private var reports: [ReportID] = []
    private var unlocks: [Message.Unlock] = []

    init(_ phone: SimulatedPhone, token: String, dice: Dice) {
        self.phone = phone
        self.token = token
        self.dice = dice
    }

    /// `nil` if the phone has nothing yet to make that move with.
    mutating func message(for move: Move, at now: Timestamp) throws -> Message? {
        if move == .resend { return dice.pick(sent) }
        // A report may be less far off than a proof.
        let skew = dice.pick(move == .report ? [0] : [0, 0, -120, 120]) ?? 0
        phone.clock = ManualClock(now.adding(seconds: skew))
        let message = try make(move)
        if let message { sent.append(message) }
        return message
    }

    mutating func keep(answerTo attempt: Attempt) {
        let answer = attempt.answer
        switch attempt.message?.kind {
        case .keyChallenge: keyChallenges.append(answer)
        case .scanChallenge: scanChallenges.append(answer)
        case .report: reports += [try? ScanAnswer(answer).reportID].compactMap { $0 }
        case .pinEntry(_, let nonce):
            unlocks.append(.init(token: answer["app_pin_proof"]?.string ?? "", nonce: nonce, pin: attempt.settled))
        default: break
        }
    }

    private mutating func make(_ move: Move) throws -> Message? {
        let unlock = move == .payWithPIN || (move == .payWithScan && dice.chance(50)) ? dice.pick(unlocks) : nil
        let nonce = unlock?.nonce ?? dice.bytes32()
        let named = Spoil.member("nonce", of: .requestProof, to: .string(nonce.base64URL))
        let date = phone.clock.now
        func proved(_ kind: Message.Kind, _ request: DeviceRequest) -> Message {
            Message(kind: kind, request: request, proof: (nonce, date))
        }

        switch move {
        case .resend: return nil
        case .pay, .payWithScan, .payWithPIN:
            let report = move == .payWithScan ? dice.pick(reports) : nil
            var request = try phone.proved(Self.payment, token: token, nonce: nonce)
            request.setHeader("X-Integrity-Report", to: report?.description)
            request.setHeader("X-App-PIN-Proof", to: unlock?.token)
            return proved(.payment(report, unlock), request)
        case .askForKeyChallenge: return Message(kind: .keyChallenge, request: phone.keyChallengeCall())
        case .answerKeyChallenge:
            guard let challenge = dice.pick(keyChallenges), let id = challenge["challenge_id"]?.string else {
                return nil
            }
            return Message(kind: .keyAnswer(challenge: id), request: try phone.keyAnswerCall(to: challenge))
        case .askForScan:
            return proved(.scanChallenge, try phone.scanCall(token: token, approving: Self.payment, spoiling: named))
        case .report:
            guard let challenge = dice.pick(scanChallenges), let id = challenge["challenge_id"]?.string else {
                return nil
            }
            return proved(.report(challenge: id), try phone.reportCall(to: challenge, token: token, spoiling: named))
        case .enterPIN, .enterWrongPIN:
            let guess = move == .enterPIN ? "\(pin)" : "000000"
            let next = dice.bytes32()
            return proved(
                .pinEntry(guess, unlocking: next),
                try phone.provePINCall(guess, unlocking: Self.payment, nonce: next, token: token, spoiling: named))
        case .setPIN, .setPINWithWrongPassword:
            if move == .setPIN { pin += 1 }
            let password = JSONValue.string(move == .setPIN ? TestAccounts.password : "a guess")
            return proved(
                .newPIN("\(pin)", hasPassword: move == .setPIN),
                try phone.setPINCall("\(pin)", token: token, credentials: ["password": password], spoiling: named))
        }
    }
}
