import NecessaryTesting

/// The rules. It keeps its own books, from what was sent, answered and stored.
struct Referee {
    static let pinTries = 3
    static let wrongPasswords = 2
    static let scans = 4

    private(set) var breaches: [String] = []
    /// Second acceptances of the one kind that docs/production.md admits.
    private(set) var admittedReplays = 0

    /// For each thing that serves once: the clock when it served, and the clock's lowest reading since it was sent.
    private var used: [String: (at: Timestamp, lowestSince: Timestamp)] = [:]
    private var highestTime = Timestamp(unixSeconds: .min)
    private var hasFallenFar = false
    private var pins: [PINID: (digits: String, wrongInARow: Int)] = [:]
    private var decisions: [ReportID: ScanDecision] = [:]
    private var wrongPasswords = 0
    private var scans = 0

    mutating func require(_ holds: Bool, _ rule: @autoclosure () -> String) {
        if !holds { breaches.append(rule()) }
    }

    mutating func clockReads(_ time: Timestamp) {
        highestTime = max(highestTime, time)
        if highestTime.seconds(since: time) > 600 { hasFallenFar = true }
        used = used.mapValues { ($0.at, min($0.lowestSince, time)) }
    }

    mutating func policyDecided(_ decision: ScanDecision, on report: ReportID) {
        decisions[report] = decision
    }

    /// The order of these writes is the order in which guesses count.
    mutating func pinStored(_ record: PINRecord, by attempt: Attempt) {
        switch attempt.message?.kind {
        case .newPIN(let digits, let hasPassword):
            require(hasPassword, "a PIN was set without the password")
            pins[record.id] = (digits, 0)
        case .pinEntry(let guess, _):
            guard var pin = pins[record.id] else { return require(false, "a PIN appeared that nobody set") }
            if attempt.didCompare {
                require(pin.wrongInARow < Self.pinTries, "a guess counted after the last try")
                pin.wrongInARow = guess == pin.digits ? 0 : pin.wrongInARow + 1
                pins[record.id] = pin
                attempt.settled = record.id
            }
            require(record.wrongTries == pin.wrongInARow, "the stored count of wrong tries is not the true one")
            require(pin.wrongInARow + record.claims.count <= Self.pinTries, "more checks run than tries are left")
        default: require(false, "a \(attempt.name) changed the PIN")
        }
    }

    mutating func ended(_ attempt: Attempt) {
        let isAccepted = attempt.ending == Attempt.accepted
        require(!(isAccepted && attempt.hadFault), "a \(attempt.name) passed through a fault")
        guard let message = attempt.message else { return }

        if attempt.ending == RefusalReason.reauthenticationFailed.id { wrongPasswords += 1 }
        require(wrongPasswords <= Self.wrongPasswords, "too many passwords were tried")
        let wrongVerdicts = [RefusalReason.pinWrong.id, RefusalReason.pinWrongAndLocked.id]
        if case .pinEntry(let guess, _) = message.kind, isAccepted || wrongVerdicts.contains(attempt.ending) {
            let digits = attempt.settled.flatMap { pins[$0]?.digits }
            require(digits != nil, "a verdict on a PIN got out that was not stored")
            require(digits == nil || isAccepted == (guess == digits), "a verdict on a PIN was false")
        }
        if isAccepted { accepted(message, in: attempt) }
    }

    private mutating func accepted(_ message: Message, in attempt: Attempt) {
        if let (nonce, date) = message.proof {
            useOnce("a nonce", nonce.hex, in: attempt, isForgotten: true)
            let fresh = date.adding(seconds: -120)...date.adding(seconds: 120)
            require(fresh.overlaps(attempt.times), "a stale proof was accepted")
        }
        switch message.kind {
        case .keyAnswer(let challenge): useOnce("a key challenge", challenge, in: attempt, isForgotten: true)
        case .report(let challenge): useOnce("a scan challenge", challenge, in: attempt, isForgotten: false)
        case .scanChallenge:
            scans += 1
            require(scans <= Self.scans, "too many scans were started")
        case .payment(let report, let unlock):
            if let unlock { require(attempt.pinIDs.contains { $0 == unlock.pin }, "a replaced PIN unlocked a payment") }
            guard let report else { return }
            useOnce("a report", "\(report)", in: attempt, isForgotten: false)
            let approves = decisions[report] == .allow || (decisions[report] == .secondFactor && unlock != nil)
            require(approves, "a report approved more than its decision allows")
        case .keyChallenge, .newPIN, .pinEntry: break
        }
    }

    /// - Parameter isForgotten: Whether a sweep removes the trace of its use and leaves the thing itself good.
    private mutating func useOnce(_ kind: String, _ id: String, in attempt: Attempt, isForgotten: Bool) {
        let use = (at: attempt.times.upperBound, lowestSince: attempt.times.lowerBound)
        guard let other = used.updateValue(use, forKey: id) else { return }
        // Two requests that overlap can end in either order.
        let wasRewound = other.lowestSince < other.at || use.lowestSince < use.at
        if isForgotten, hasFallenFar, wasRewound {
            admittedReplays += 1
        } else {
            breaches.append("\(kind) was accepted twice")
        }
    }
}
