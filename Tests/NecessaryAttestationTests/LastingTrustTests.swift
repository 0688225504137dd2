import NecessaryTesting
import TestSupport
import Testing

/// What becomes of trust after it was given.
struct LastingTrustTests {
    @Test(arguments: StoreKind.all) func aLaterRevocationEndsAnInstallationsTrust(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store)
            let app = try await bench.app()
            #expect(await bench.attest(app) { try bench.chain($0, $1) } == "hardware")
            bench.revoked.withLock { $0 = ["ff"] }
            #expect(await bench.route(.hardware, app) == "passed")
            bench.revoked.withLock { $0 = [TestAttestations.issuerSerial] }
            #expect(try await bench.trust(of: app) == "degraded revoked_certificate")
            #expect(await [bench.route(.hardware, app), bench.route(.degraded, app)] == ["ADMIT-17", "passed"])
            try await bench.world.configure { $0.allowsDegradedDevices = false }
            #expect(try await bench.trust(of: app) == "none")
        }
    }

    @Test(arguments: [(AndroidPolicy.Evidence.either, "hardware"), (.both, "degraded revoked_certificate")])
    func itEndsOnlyTrustThatRestsOnTheChain(evidence: AndroidPolicy.Evidence, expected: String) async throws {
        let bench = try await InstalledWorld { $0.android.evidence = evidence }
        let app = try await bench.app()
        #expect(await bench.attest(app) { try bench.chain($0, $1).with(tokenOf: bench.classic($0, $1)) } == "hardware")
        bench.revoked.withLock { $0 = [TestAttestations.issuerSerial] }
        #expect(try await bench.trust(of: app) == expected)
    }

    @Test func itEndsASessionsTrustToo() async throws {
        let bench = try await InstalledWorld()
        let world = bench.world
        let stored = try await #require(world.admit(.signIn, world.android()).trust).description
        func outcomes() async -> [String] {
            await [
                world.outcome(.request) { $0.session = SessionTrust(stored) },
                world.outcome(.textMessageCode) { $0.session = SessionTrust(stored) },
            ]
        }
        #expect(await outcomes() == ["hardware", "hardware"])
        bench.revoked.withLock { $0 = nil }
        #expect(await outcomes() == ["degraded", "revocations_unavailable"])
        bench.revoked.withLock { $0 = [TestAttestations.issuerSerial] }
        #expect(await outcomes() == ["degraded", "ADMIT-7"])
        try await world.configure { $0.allowsDegradedDevices = false }
        #expect(await outcomes() == ["ADMIT-11", "ADMIT-11"])
    }

    @Test(arguments: [true, false]) func withoutTheListOnlyWhatNeedsHardwareCannotBeChecked(allowsDegraded: Bool)
        async throws
    {
        let bench = try await InstalledWorld()
        try await bench.world.configure { $0.allowsDegradedDevices = allowsDegraded }
        let app = try await bench.app()
        _ = await bench.attest(app) { try bench.chain($0, $1) }
        bench.revoked.withLock { $0 = nil }
        #expect(try await bench.trust(of: app) == "degraded revocations_unknown")
        #expect(
            await [bench.route(.hardware, app), bench.route(.degraded, app)] == ["revocations_unavailable", "passed"])
        bench.revoked.withLock { $0 = [] }
        #expect(await bench.route(.hardware, app) == "passed")
    }

    @Test(arguments: StoreKind.all) func todaysPolicyGradesAnEarlierAttestation(kind: StoreKind) async throws {
        try await kind.withStore { store in
            let bench = try await InstalledWorld(store: store)
            let app = try await bench.app()
            let attested = await bench.attest(app) { try bench.chain($0, $1) { $0.bootState = .selfSigned } }
            #expect(attested == "degraded boot_not_verified")
            let rows: [((inout AndroidPolicy) -> Void, String)] = [
                ({ _ in }, "hardware"), ({ $0.leastPatchLevel = 2026_10 }, "hardware"),
                ({ $0.leastPatchLevel = 2026_11 }, "degraded patch_too_old"),
                ({ $0.leastSystemVersion = 16 }, "hardware"),
                ({ $0.leastSystemVersion = 17 }, "degraded system_too_old"),
                ({ $0.leastAppVersions = [androidApp.package: 1] }, "hardware"),
                ({ $0.leastAppVersions = [androidApp.package: 2] }, "degraded app_too_old"),
                ({ $0.requiresStrongBox = true }, "degraded no_strongbox"),
                ({ $0.requiresRemoteProvisioning = true }, "degraded not_remotely_provisioned"),
                ({ $0.evidence = .both }, "degraded no_integrity_token"),
            ]
            for (change, expected) in rows {
                let later = try bench.restarted { settings in
                    settings.android.evidence = .keyAttestation
                    settings.android.acceptedBootKeys = [Array(repeating: "00", count: 32).joined(separator: ":")]
                    change(&settings.android)
                }
                #expect(try await bench.trust(of: app, by: later) == expected)
            }
        }
    }

    @Test func aTestersVerdictCountsOnlyWhileItIsAllowed() async throws {
        let bench = try await InstalledWorld { $0.android.allowsTestVerdicts = true }
        let app = try await bench.app()
        let attested = await bench.attest(app) {
            try bench.classic($0, $1) { $0["testingDetails"] = ["isTestingResponse": true] }
        }
        #expect(attested == "hardware")
        #expect(try await bench.trust(of: app, by: bench.restarted { _ in }) == "none")
    }

    @Test func aTokensTrustEndsWithItsSignerWhateverTheChainBesideItSaid() async throws {
        let bench = try await InstalledWorld()
        let leaked = try AndroidApp(package: androidApp.package, signerSHA256: Bytes32(sha256Of: "leaked"))
        try await bench.world.configure { $0.androidApps.append(leaked) }
        let app = try await bench.app()
        let attested = await bench.attest(app) {
            let token = try bench.play.attestation(challenge: $0, suffix: $1, app: leaked, at: now)
            return try bench.chain($0, $1) { $0.isLocked = false }.with(tokenOf: token)
        }
        #expect(attested == "hardware")
        try await bench.world.configure { $0.androidApps = [androidApp] }
        #expect(try await bench.trust(of: app) == "degraded bootloader_unlocked")
    }

    @Test func trustFromTheFirstReleaseCountsUntilAPolicyAsksWhatItCannotShow() async throws {
        let bench = try await InstalledWorld()
        let app = try await bench.app()
        try await bench.store.setTrust(
            InstallationTrustRecord(
                installation: app.phone.identity.thumbprint, trust: "1:app_one:hardware::0",
                build: .android(androidApp),
                appAttestKeyID: nil, attestedAt: now, keepUntil: now.adding(seconds: 60)))
        #expect(try await bench.trust(of: app) == "hardware")
        #expect(try await bench.trust(of: app, by: bench.restarted { $0.android.leastSystemVersion = 9 }) == "none")
        #expect(try await bench.trust(of: app, by: bench.restarted { $0.android.evidence = .both }) == "none")
    }

    @Test func theStoredTextKeepsTheFivePartsThatTheFirstReleaseReads() async throws {
        let bench = try await InstalledWorld()
        let app = try await bench.app()
        _ = await bench.attest(app) { try bench.chain($0, $1) }
        let text = try await #require(bench.store.trust(of: app.phone.identity.thumbprint)).trust
        var parts = text.split(separator: ":", omittingEmptySubsequences: false)
        parts.remove(at: 3)
        #expect(parts == ["1", "app_one", "hardware", "0"] && SessionTrust(text)?.reasons == [])
    }

    @Test func aPolicyThatCouldNotHoldIsRefusedAtStart() async throws {
        let bench = try await InstalledWorld()
        let rows: [((inout AdmissionSettings) -> Void, String)] = [
            ({ $0.android.leastPatchLevel = 2026_01_05 }, "leastPatchLevel is a year and a month"),
            ({ $0.android.leastPatchLevel = 2026_13 }, "leastPatchLevel is a year and a month"),
            ({ $0.android.leastSystemVersion = 33 }, "leastSystemVersion is Android's own version"),
            ({ $0.android.acceptedBootKeys = ["abcd"] }, "the boot key"),
            ({ $0.android.requiresStrongBox = true }, "a Play Integrity token shows no patch level"),
            ({ $0.playIntegrity?.responseKeys = [] }, "playIntegrity could open no token"),
            ({ $0.playIntegrity?.budget.count = 0 }, "the count of the limit on integrity_tokens"),
            ({ $0.installationsPerAppAttestKey = 0 }, "installationsPerAppAttestKey"),
        ]
        for (change, start) in rows {
            #expect(
                #expect(throws: ConfigurationError.self) { try bench.restarted(change) }?.description.hasPrefix(start)
                    == true)
        }
        let error = #expect(throws: ConfigurationError.self) {
            try bench.restarted { settings in
                settings.playIntegrity = nil
                settings.android.evidence = .both
            }
        }
        #expect(error?.description.hasSuffix("set playIntegrity") == true)
    }
}
