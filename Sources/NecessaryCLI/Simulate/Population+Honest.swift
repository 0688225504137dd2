import NecessaryRisk
import NecessaryTesting

extension Population {
    mutating func addHonestPeople(_ count: Int) {
        var previous: Person?
        for _ in 0..<count {
            var person = newPerson()
            if let relative = previous, dice.chance(0.25) {
                person.address = relative.address
                if dice.chance(0.4) {
                    person.installation = relative.installation
                    person.hint = relative.hint
                }
            } else if dice.chance(0.08) {
                person.address = dice.pick(4...Self.sharedAddresses.upperBound)
            }
            if dice.chance(0.015) { person.findings = [.remoteControlApp] }
            if dice.chance(0.04) { person.labels = [.vpn] }
            previous = person
            if dice.chance(0.08) { addNewcomer(person) } else { addCustomer(person) }
        }
    }

    private mutating func addNewcomer(_ person: Person) {
        let start = dice.pick(0...Self.month)
        signUp(somewhere(person), at: start)
        if dice.chance(0.6) {
            attempt(.bonusClaim, by: somewhere(person), at: start + dice.around(20 * Self.minute, spread: 1.5))
        }
        if dice.chance(0.03) {
            // The newcomer collects money for a shared present.
            let time = start + dice.pick(0...(3 * Self.day))
            receive(from: dice.pick(2...7), by: person, at: time, within: Self.day)
            attempt(newPayout(person.usualAmount * 3), by: somewhere(person), at: time + Self.day)
        }
        addActivity(from: start + dice.around(Self.hour, spread: 1.5)) { _, _ in person }
    }

    private mutating func addCustomer(_ person: Person) {
        customers.append((person, dice.pick(60...2000)))
        for _ in 0..<3 {
            let payout = RiskEvent.payout(Int64(dice.around(person.usualAmount, spread: 0.6)), to: "usual")
            record(payout, by: person, at: -dice.pick((10 * Self.day)...(50 * Self.day)))
        }
        if dice.chance(0.02) { receive(from: dice.pick(10...60), by: person, at: 0, within: Self.month) }

        var other = person
        other.installation = number()
        switch dice.fraction() {
        case ..<0.05:
            // The customer uses a tablet beside the phone.
            other.hint = number()
            record(.signIn, by: other, at: -5 * Self.day)
            addActivity(from: 0) { _, dice in dice.chance(0.3) ? other : person }
        case ..<0.105:
            // The customer reinstalls the app, which loses the key, or gets a new phone and may still have the old one.
            if dice.chance(0.45) {
                other.hint = number()
                other.canGetApproval = dice.chance(0.7)
            }
            let change = dice.pick(0...Self.month)
            signIn(other, at: change, forgetting: 0.3)
            if dice.chance(0.3) { pay(by: other, at: change + dice.around(10 * Self.minute, spread: 1)) }
            addActivity(from: 0) { time, _ in time < change ? person : other }
        default:
            addActivity(from: 0) { _, _ in person }
        }
    }

    private mutating func addActivity(from start: Int, on device: (_ time: Int, inout SeededDice) -> Person) {
        guard start < Self.month else { return }
        let actions = dice.around(4, spread: 0.7) * (Self.month - start) / Self.month
        for index in 0..<max(actions, 1) {
            var time = index == 0 && start > 0 ? start : dice.pick(start...Self.month)
            let person = device(time, &dice)
            guard dice.chance(0.7) else {
                signIn(person, at: time, forgetting: 0.08)
                continue
            }
            // Now and then, someone pays all the month's bills in one sitting.
            for _ in 0..<(dice.chance(0.03) ? dice.pick(3...8) : 1) {
                pay(by: person, at: time)
                time += dice.around(70, spread: 0.4)
            }
        }
    }

    private mutating func signIn(_ person: Person, at time: Int, forgetting share: Double) {
        let person = somewhere(person)
        if dice.chance(share) {
            for earlier in 1...dice.pick(1...3) {
                attempt(.signIn, endingIn: .wrongPassword, by: person, at: time - 120 - earlier * dice.pick(8...40))
            }
            if dice.chance(0.3) { record(.passwordReset, by: person, at: time - 30) }
        }
        attempt(.signIn, by: person, at: time)
    }

    private mutating func pay(by person: Person, at time: Int) {
        let amount = dice.around(person.usualAmount, spread: 0.6) * (dice.chance(0.015) ? dice.pick(4...15) : 1)
        let payout = dice.chance(0.2) ? newPayout(amount) : .payout(Int64(amount), to: "usual")
        attempt(payout, by: somewhere(person), at: time)
    }

    /// The person as they are for one action: at home, behind a carrier's address or travelling, and once in a while
    /// sharing the screen.
    private mutating func somewhere(_ person: Person) -> Person {
        var person = person
        if dice.chance(0.002) { person.findings.append(.screenCaptured) }
        if dice.chance(0.55) {
            person.address = person.account % 7 % 4
        } else if dice.chance(0.04) {
            person.address = number()
            person.labels.append(.farFromHome)
        }
        return person
    }
}
