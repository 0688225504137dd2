import NecessaryTesting
import TestSupport
import Testing

@testable import NecessaryConsole

/// Roles, forms from other sites, and text that must stay text.
struct ConsoleGuardTests {
    private static let roles: [ConsoleOperator.Role: Set<TrailEntry.Action>] = [
        .support: [.lostPhone, .restorePhone, .stolenAccount, .approvePhone, .freeze, .voidPIN, .askToConfirm],
        .review: [
            .unfreeze, .release, .reject, .withdraw, .outcome, .markAccount, .markPhone, .clearAccountMark,
            .clearPhoneMark, .reopenPayee,
            .exempt, .clearScanHold, .viewMeasurements, .exportReceipt,
        ],
        .administer: [
            .export, .eraseAccount, .erasePhone, .liftLegalHold, .setRule, .setFinding, .recordRelease, .removeRelease,
        ],
    ]

    @Test(arguments: ConsoleOperator.Role.allCases) func eachRoleIsRefusedEachActionAboveIt(role: ConsoleOperator.Role)
        async throws
    {
        #expect(Set(Self.roles.values.joined()) == Set(Action.all.map(\.kind)))
        let allowed = Set(Self.roles.filter { $0.key <= role }.values.joined())
        for action in Action.all {
            let bench = try await TestGate()
            let app = try await bench.customer("ann")
            let asked = try await bench.ask()
            try await app.approve(asked)
            let ids: [Action.Target: String] = try await [
                .confirmation: "\(asked.id)",
                .account: "ann", .phone: "\(app.key)", .scan: "\(bench.lastScan(of: app))",
                .decision: "\(bench.hold(for: app))",
                .rule: "scam", .finding: "root_files",
            ]
            let id = try #require(ids[action.target])
            let desk = try Desk(bench, role)
            let fields = [
                "no-phone": "1", "years": "1", "days": "1", "finding": "vpn", "outcome": "fraud", "reference": "1",
                "request": "x",
            ]
            let form = await desk.get("/act", ["do": action.kind.rawValue, "id": id, "account": "ann"])
            let answer = try await desk.act(action.kind, id, query: ["account": "ann"], fields)
            let recorded = try await bench.gate.records.trail().map(\.action)
            if allowed.contains(action.kind) {
                #expect(form.status == 200 && [200, 303, 409].contains(answer.status) && recorded == [action.kind])
            } else {
                #expect(form.status == 403 && answer.status == 403 && recorded.isEmpty, "\(action.kind)")
            }
        }
    }

    @Test func whatCannotBeUndoneNeedsAConfirmationAndAllNeedAReason() async throws {
        let bench = try await TestGate()
        _ = try await bench.customer("ann")
        let desk = try Desk(bench)
        let unconfirmed = try await desk.act(.voidPIN, "ann", ["confirm": "", "reason": "Ticket 9"])
        #expect(
            unconfirmed.status == 400 && unconfirmed.words.contains("must be confirmed")
                && unconfirmed.text.contains("Ticket 9"))
        #expect(try await desk.act(.freeze, "ann", ["reason": "  "]).words.contains("A reason is needed."))
        #expect(try await desk.act(.stolenAccount, "ann").words.contains("Choose the thief's phones"))
        #expect(try await desk.act(.eraseAccount, "ann").words.contains(#""years" is missing"#))
        #expect(try await desk.act(.setRule, "scam", ["limit": "1,000"]).words.contains("no commas"))
        #expect(try await bench.gate.records.trail().isEmpty)
    }

    @Test func aFormServesOnlyItsOperatorFromThisSiteForTwelveHours() async throws {
        let bench = try await TestGate()
        let desk = try Desk(bench)
        var other = desk
        other.staff = ConsoleOperator("op-2", may: .administer)
        let own = try await desk.token()
        let later = "\(bench.clock.now.unixSeconds + 1).\(own.suffix(64))"
        for token in ["", "1.2", later, try await other.token()] {
            #expect(try await desk.act(.freeze, "ann", ["token": token]).words.contains("is not yours"))
        }
        for header in [
            ("Sec-Fetch-Site", "cross-site"), ("Sec-Fetch-Site", "same-site"), ("Origin", "https://example.net"),
        ] {
            var foreign = desk
            foreign.headers = [header, ("Host", "example.org")]
            #expect(try await foreign.act(.freeze, "ann", ["token": own]).words.contains("from another site"))
        }
        _ = await desk.get("/act", ["do": "freeze", "id": "ann", "token": own, "reason": "x"])
        bench.clock.advance(seconds: 12 * 3600)
        #expect(try await desk.act(.freeze, "ann", ["token": own]).status == 403)
        #expect(try await bench.gate.records.trail().isEmpty)

        var near = desk
        near.headers = [("Origin", "https://example.org"), ("Host", "example.org")]
        #expect(try await near.act(.freeze, "ann").status == 303)
    }

    @Test(arguments: StoreKind.all) func markedTextStaysTextAndNoSecretIsShown(kind: StoreKind) async throws {
        let mark = "<b x='\"&\u{202E}\r\n"
        let keys = try Keyring.generate()
        try await kind.withStore { store in
            let bench = try await TestGate(keys: keys, store: store) {
                $0.risk?.ownRules = [.exact("own\(mark)", above: 0, answer: .hold) { $0.amount == 45_000 ? 1 : nil }]
            }
            let account = AccountID("ann\(mark)")
            var app = try await bench.customer(account)
            let browsed = try await bench.appSignedInFromBrowser(account, on: app.phone)
            app.phone.measurements["device"]?["model"] = .string("m\(mark)")
            var second = try await bench.signedInApp(account)
            second.phone.measurements["device"]?["model"] = .string("m\(mark)")
            second.phone.measurements["app_identity"]?["version_name"] = .string("v\(mark)")
            second.phone.measurements["root_files"]?["found_paths"] = [.string("/su\(mark)")]
            _ = await bench.paying(second)
            _ = try await bench.signedInApp(AccountID("bob\(mark)"), on: second.phone)
            let hold = try await bench.hold(for: browsed, Payout(amount: 45_000, payee: "secret-payee"))
            try await bench.gate.record(RiskEvent(.init(rawValue: "kind\(mark)")), for: account)
            var stray = try browsed.phone.proved(AppRequest("/a"), token: browsed.token)
            stray.target = "/\(mark)"
            _ = try? await bench.gate.verify(stray)
            try await bench.gate.sweep()

            var desk = try Desk(bench) { settings in
                settings.currency = "c\(mark)"
                settings.recordAddress = { _ in "https://example.org/\"><b>" }
                settings.explanations["own\(mark)"] = { _ in "why\(mark)" }
            }
            desk.staff = ConsoleOperator("op\(mark)", may: .administer)
            var answers = [
                try await desk.act(.freeze, account.text, ["reason": "r\(mark)"]),
                try await desk.act(.viewMeasurements, bench.lastScan(of: second), ["reason": "r\(mark)"]),
                try await desk.act(.withdraw, hold, ["reason": "r\(mark)"]), await desk.get("", ["q": "q\(mark)"]),
                await desk.get("", ["amount": mark]), await desk.get("/trail", ["operator": mark]),
            ]
            #expect(try await bench.gate.records.freeze(of: account) != nil)
            let pages = try await desk.crawl(from: ["/staff/desk", #require(answers[0].header("Location"))])
            #expect(pages.count > 150 && pages.values.allSatisfy { $0.status == 200 })
            answers += pages.values

            let hash = try #require(await store.pin(of: account)).verifier.hash
            let secrets = try [
                app.token, browsed.token, hash, "secret-payee", String(keys.secretLine.suffix(50)), "192.0.2.1",
            ]
            for answer in answers {
                let text = answer.text
                #expect(
                    !text.contains("<b ") && !text.contains("<b>") && !text.contains("x='") && !text.contains("<script")
                )
                #expect(!text.unicodeScalars.contains("\u{202E}") && !secrets.contains(where: text.contains))
                #expect(answer.headers.allSatisfy { $0.value.utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } })
                #expect(answer.header("Cache-Control") == "no-store")
                #expect(
                    answer.header("Content-Security-Policy")?.hasPrefix("default-src 'none'; style-src 'sha256-")
                        == true)
            }
            for field in ["ann", "bob", "m", "v", "/su", "Kind", "c", "Why", "op", "r", "q", "own"] {
                #expect(answers.contains { $0.text.contains("\(field)&#60;b x=") }, "\(field)")
            }
        }
    }

    @Test(arguments: ["javascript:alert(1)", "//example.net", "/\\example.net", "/\t/example.net", "data:text/html,"])
    func aHostsLinkThatCouldRunOrMisleadIsLeftOut(address: String) async throws {
        let bench = try await TestGate()
        _ = try await bench.hold(for: bench.customer("ann"))
        #expect(try await !Desk(bench) { $0.recordAddress = { _ in address } }.get().words.contains("Our own record"))
    }

    @Test func personalMeasurementsAreShownOnlyOnTheRecord() async throws {
        let bench = try await TestGate()
        var app = try await bench.customer("ann")
        app.phone.measurements["other_access"]?["remote_access_apps"] = [
            ["package": "com.example.private", "system": false, "installer": "com.android.vending"]
        ]
        _ = await bench.paying(app)
        let desk = try Desk(bench)
        let pages = await desk.crawl(from: ["/staff/desk/account?id=ann"]).values
        #expect(pages.contains { $0.words.contains("remote_control_app (weak)") })
        #expect(!pages.contains { $0.text.contains("com.example.private") })
        #expect(try await bench.gate.records.trail().isEmpty)
        #expect(try await desk.act(.viewMeasurements, bench.lastScan(of: app)).text.contains("com.example.private"))
        #expect(try await bench.gate.records.trail(of: "ann").map(\.action) == [.viewMeasurements])
    }

    @Test func badRequestsGetClearPages() async throws {
        let desk = try await Desk(TestGate())
        let long = String(repeating: "a", count: OperatorConsole.longestBody + 1)
        let rows: [(String, String, String, Int)] = [
            ("GET", "/", "", 200), ("HEAD", "", "", 200), ("GET", "/nothing", "", 404), ("GET", "top", "", 404),
            ("POST", "", "", 405), ("DELETE", "/act", "", 405), ("GET", "?q=%", "", 400), ("GET", "?q=a&q=b", "", 400),
            ("GET", "?q=\(long)", "", 413), ("POST", "/act?do=freeze&id=a", long, 413), ("GET", "/account", "", 400),
            ("GET", "/account?id=%00", "", 400), ("GET", "/decision?id=1", "", 400), ("GET", "/phone?id=1", "", 404),
            ("GET", "/act?do=nothing&id=1", "", 404), ("GET", "?amount=1e999", "", 400), ("GET", "?q=%ff%00", "", 200),
            ("GET", "/held-phones?after=\(Bytes32.zero.hex)&end=\(Int64.min)", "", 200),
        ]
        for (method, rest, body, status) in rows {
            #expect(
                await desk.send(method, "/staff/desk" + rest, body: body).status == status,
                "\(method) \(rest.prefix(40))")
        }
    }
}
