import NecessaryTesting

/// A verifier with its default checks and limits, and phones that are signed in. Each takes its turn, so no key is
/// seen again before all the others have been.
final class Fleet {
    struct Member {
        var phone: SimulatedPhone
        let token: String
    }

    static let pin: String = "918273"
    static let payout: AppRequest = AppRequest(
        "/v1/payouts", json: ["amount": 2500, "currency": "EUR", "note": .string(String(repeating: "n", count: 250))])

    let server: TestServer
    private var members: [Member] = []
    private var turn: Int = 0

    var verifier: DeviceVerifier { server.verifier }

    init(
        _ count: Int, store: some DeviceStore = InMemoryStore(), scans: ScanPolicy = .judgementOnly(),
        configure: (inout VerifierSettings) -> Void = { _ in }
    ) async throws {
        server = try TestServer(stores: DeviceStores(store), scans: scans) { settings in
            settings.observer = nil
            configure(&settings)
        }
        for start in stride(from: 0, to: count, by: 50) {
            showProgress("registering phone \(start) of \(count)")
            members += try await withThrowingTaskGroup(of: Member.self) { [server] group in
                for number in start..<min(start + 50, count) { group.addTask { try await Self.join(number, server) } }
                return try await group.reduce(into: []) { $0.append($1) }
            }
        }
    }

    private static func join(_ number: Int, _ server: TestServer) async throws -> Member {
        var phone = try server.newPhone()
        phone.address = "10.0.\(number / 250).\(number % 250)"
        try await phone.start()
        let token = try server.accounts.signIn(AccountID("account-\(number)"), on: phone.identity)
        _ = try await server.verifier.verify(phone.proved(payout, token: token), requiring: [])
        return Member(phone: phone, token: token)
    }

    func next(_ count: Int) -> [Member] {
        defer { turn += count }
        return (turn..<turn + count).map { members[$0 % members.count] }
    }

    func payouts(_ count: Int, spoiling spoil: Spoil = .nothing) throws -> [DeviceRequest] {
        try next(count).map { try $0.phone.proved(Self.payout, token: $0.token, spoiling: spoil) }
    }

    /// So many proved payouts, shared among so many tasks.
    func proofs(_ count: Int = 250, tasks: Int = 1) -> Round {
        { [self, verifier] in
            server.clock.advance(seconds: 1)
            let shares = try (0..<tasks).map { _ in try payouts(count / tasks) }
            return (count / tasks * tasks, running(shares) { _ = try await verifier.verify($0, requiring: []) })
        }
    }
}

/// Goes through each share in a task of its own. A single share needs none.
func running<Item: Sendable>(_ shares: [[Item]], _ work: @escaping @Sendable (Item) async throws -> Void)
    -> () async throws -> Void
{
    @Sendable func finish(_ share: [Item]) async throws {
        for item in share { try await work(item) }
    }
    guard shares.count > 1 else { return { try await finish(shares[0]) } }
    return {
        try await withThrowingDiscardingTaskGroup { group in
            for share in shares { group.addTask { try await finish(share) } }
        }
    }
}
