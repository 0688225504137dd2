import NecessaryRisk
import NecessaryTesting

enum FraudPattern: String, CaseIterable {
    case phoneFarm = "phone_farm"
    case takeover, scam, mule
    case bonusAbuse = "bonus_abuse"
    case credentialStuffing = "credential_stuffing"
    case automation
    case sharedAccount = "shared_account"

    /// Whether the fraudster passes a second factor and carries on, as does whoever holds the account and sits at the
    /// phone.
    var passesSecondFactor: Bool { ![.takeover, .credentialStuffing, .automation].contains(self) }

    fileprivate var casesPer10000Accounts: Int {
        switch self {
        case .phoneFarm, .credentialStuffing: 6
        case .bonusAbuse, .automation: 12
        case .mule, .sharedAccount: 30
        case .takeover, .scam: 100
        }
    }
}

// Only the steps by which a fraudster gains something are attempts, and so count towards a pattern's share.
extension Population {
    mutating func add(_ pattern: FraudPattern, amongAccounts accounts: Int) {
        for _ in 0..<max(pattern.casesPer10000Accounts * accounts / 10_000, 1) {
            let person = newPerson(pattern)
            let start = dice.pick(0...(22 * Self.day))
            switch pattern {
            case .phoneFarm: addFarm(at: person.address, from: start)
            case .takeover: addTakeover(by: person, at: start)
            case .scam: addScam(at: start)
            case .mule: addMule(person, from: start)
            case .bonusAbuse: addBonusAbuse(by: person, from: start)
            case .credentialStuffing: addStuffing(by: person, from: start)
            case .automation: addScript(by: person, from: start)
            case .sharedAccount: addSharedAccount(from: start)
            }
        }
    }

    private mutating func someCustomer() -> Person { customers[dice.pick(0...(customers.count - 1))].person }

    /// Adds a phone farm, which opens its accounts in rounds and pays out of them days later. Half of all farms make up
    /// their hints.
    private mutating func addFarm(at address: Int, from start: Int) {
        let hints = (0..<dice.pick(4...10)).map { _ in number() }
        let makesUpHints = dice.chance(0.5)
        var time = start
        for index in 0..<(hints.count * dice.pick(5...15)) {
            var person = newPerson(.phoneFarm)
            person.address = address
            person.hint = makesUpHints ? person.hint : hints[index % hints.count]
            time += dice.around(5 * Self.minute, spread: 0.8)
            signUp(person, at: time)
            attemptEvasively(newPayout(person.usualAmount), by: person, at: time + dice.pick(Self.day...(4 * Self.day)))
        }
    }

    /// Adds the takeover of a customer's account. Some thieves copy the victim's hint, and one in ten waits for days
    /// before the payout.
    private mutating func addTakeover(by fraudster: Person, at start: Int) {
        var person = fraudster
        let victim = someCustomer()
        person.account = victim.account
        person.labels = dice.chance(0.5) ? [.vpn, .farFromHome] : []
        if dice.chance(0.3) { person.hint = victim.hint }
        for earlier in 0..<dice.pick(0...3) { record(.wrongPassword, by: person, at: start - 200 - earlier * 40) }
        if dice.chance(0.5) { record(.passwordReset, by: person, at: start - 60) }
        record(.signIn, by: person, at: start)
        let wait = dice.chance(0.1) ? 3 * Self.day : dice.around(10 * Self.minute, spread: 1)
        attemptEvasively(newPayout(victim.usualAmount * dice.pick(3...30)), by: person, at: start + wait)
    }

    /// Adds a customer who is talked into a payout. In one scam in seven, nothing on the phone shows that someone is
    /// watching.
    private mutating func addScam(at time: Int) {
        var victim = someCustomer()
        victim.pattern = .scam
        if dice.chance(6 / 7) { victim.findings = [dice.chance(0.6) ? .remoteControlApp : .screenCaptured] }
        attemptEvasively(newPayout(victim.usualAmount * dice.pick(3...40)), by: victim, at: time)
    }

    private mutating func addMule(_ person: Person, from start: Int) {
        signUp(person, at: start)
        var time = start
        for _ in 0..<dice.pick(1...3) {
            time += dice.pick(Self.hour...(2 * Self.day))
            let senders = dice.pick(5...25)
            receive(from: senders, by: person, at: time, within: 6 * Self.hour)
            time += 6 * Self.hour + dice.around(15 * Self.minute, spread: 1)
            attemptEvasively(newPayout(senders * 4000), by: person, at: time)
        }
    }

    /// Adds someone who claims many bonuses, with a reinstall for each. One in three makes up hints too.
    private mutating func addBonusAbuse(by abuser: Person, from start: Int) {
        var person = abuser
        var time = start
        let makesUpHints = dice.chance(1 / 3)
        for _ in 0..<dice.pick(15...80) {
            person.account = number()
            person.installation = number()
            if makesUpHints { person.hint = number() }
            time += dice.around(15 * Self.minute, spread: 1)
            signUp(person, at: time)
            attempt(.bonusClaim, by: person, at: time + dice.around(40, spread: 0.5))
        }
    }

    /// Adds a run of stolen passwords, of which one in fifty is right. Half of all runs come from behind a carrier's
    /// address.
    private mutating func addStuffing(by fraudster: Person, from start: Int) {
        var person = fraudster
        var time = start
        if dice.chance(0.5) { person.address = dice.pick(0...3) }
        for _ in 0..<dice.pick(50...250) {
            person.account = someCustomer().account
            if dice.chance(0.05) { person.installation = number() }
            time += dice.around(20, spread: 0.7)
            attempt(.signIn, endingIn: dice.chance(0.02) ? .signIn : .wrongPassword, by: person, at: time)
        }
    }

    private mutating func addScript(by person: Person, from start: Int) {
        customers.append((person, dice.pick(60...400)))
        let period = dice.pick(20...1800)
        for index in 0..<dice.pick(30...150) {
            let payout = RiskEvent.payout(Int64(person.usualAmount), to: "usual")
            attempt(payout, by: person, at: start + index * period + dice.pick(0...1))
        }
    }

    /// Adds an account that each of several people uses on most days of a week. The owner approves their phones when
    /// asked.
    private mutating func addSharedAccount(from start: Int) {
        let owner = newPerson(.sharedAccount)
        customers.append((owner, dice.pick(60...400)))
        record(.signIn, by: owner, at: -20 * Self.day)
        for _ in 0..<dice.pick(4...10) {
            var guest = newPerson(.sharedAccount)
            guest.account = owner.account
            guest.canGetApproval = true
            record(.signIn, by: guest, at: start + dice.pick(0...Self.day))
            for day in 1..<7 where dice.chance(0.7) {
                let payout = RiskEvent.payout(Int64(dice.around(owner.usualAmount, spread: 0.6)), to: "usual")
                attempt(payout, by: guest, at: start + day * Self.day + dice.pick(0...Self.day))
            }
        }
    }
}
