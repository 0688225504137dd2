import NecessaryTesting
import TestSupport
import Testing

let androidApp = AndroidApp(package: "org.example.wallet", signerSHA256: .zero)
let appleApp = AppleApp(teamID: "EXAMPLE001", bundleID: "org.example.wallet")
let now = ManualClock().now

struct AndroidTests {
    let google: TestAttestations
    let lockedBoot = DERWriter.explicit(704, DERWriter.sequence([4, 0], [1, 1, 1], [10, 1, 0]))

    init() throws { google = try TestAttestations() }

    func check(_ chain: [[UInt8]], app: AndroidApp = androidApp, revoked: [String] = [], at time: Timestamp = now)
        throws -> AndroidAttestation
    {
        try AndroidAttestation(
            verifying: chain, challenges: [[9], [1]], apps: [app], revoked: RevocationList(serials: revoked),
            roots: google.roots, at: time)
    }

    func chain(software: [UInt8] = TestAttestations.applicationID(androidApp), hardware: [UInt8]) throws -> [[UInt8]] {
        try google.androidChain(
            description: TestAttestations.keyDescription(
                challenge: [1], software: software, hardware: TestAttestations.generated + hardware))
    }

    @Test(arguments: ["", "00:0", "0x0"]) func readsARevocationListAsItIsSaved(prefix: String) throws {
        let text = "\u{FEFF}{\"entries\": {\"\(prefix)\(TestAttestations.issuerSerial)\": {}}}\r\n"
        for bytes in [Array(text.utf8), text.utf16.flatMap(\.bigEndianBytes)] {
            let attestation = try AndroidAttestation(
                verifying: google.androidChain(challenge: [1], app: androidApp), challenges: [[1]], apps: [androidApp],
                revoked: RevocationList(json: bytes), roots: google.roots, at: now)
            #expect(attestation.reasons == [.revokedCertificate])
        }
    }

    @Test func givesEveryReasonForDegradedTrust() throws {
        var phone = TestAttestations.AndroidPhone()
        let sound = try google.androidChain(challenge: [1], app: androidApp)
        #expect(try check(sound).trust == .hardware)
        phone.securityLevel = .software
        phone.isLocked = false
        phone.bootState = .selfSigned
        let bad = try TestAttestations().androidChain(challenge: [1], app: androidApp, phone: phone)
        #expect(
            try check(bad, revoked: ["02"], at: now.adding(seconds: 365 * 86_400 + 1)).reasons == [
                .softwareAttestation, .bootloaderUnlocked, .bootNotVerified, .untrustedRoot, .certificateExpired,
                .revokedCertificate,
            ])
        #expect(try check(sound, at: now.adding(seconds: 365 * 86_400)).reasons == [])
        #expect(
            try check(chain(software: TestAttestations.applicationID(androidApp) + lockedBoot, hardware: [])).reasons
                == [.noRootOfTrust])
    }

    @Test func theTestRootIsNotBelievedUnlessItIsPassedIn() throws {
        let chain = try google.androidChain(challenge: [1], app: androidApp)
        let attestation = try AndroidAttestation(
            verifying: chain, challenges: [[1]], apps: [androidApp], revoked: RevocationList(serials: []), at: now)
        #expect(attestation.reasons == [.untrustedRoot])
    }

    @Test func aChainMayLeaveItsRootOffAndItsLastDatesThenCount() throws {
        let short = Array(try google.androidChain(challenge: [1], app: androidApp).dropLast())
        #expect(try check(short).trust == .hardware)
        #expect(try check(short, at: now.adding(seconds: 400 * 86_400)).reasons == [.certificateExpired])
    }

    @Test func aCertificateBeneathAGenuineLeafIsRefused() async throws {
        let attested = try TestAuthority()
        let honest = TestAttestations.keyDescription(challenge: [7], software: [], hardware: [])
        let claim = TestAttestations.keyDescription(
            challenge: [1], software: TestAttestations.applicationID(androidApp), hardware: lockedBoot)
        let genuine = try google.androidChain(description: honest, of: attested)
        for extensions in [[(AndroidKeyDescription.oid, claim)], []] {
            let forged = try attested.certify(TestAuthority(), serial: 1, at: now, extensions: extensions)
            #expect(await ending { _ = try check([forged] + genuine) } == RefusalReason.attestedKeyIsNotTheLeaf.id)
        }
    }

    @Test func aCertificateThatMerelyCarriesTheRootsKeyIsRefused() async throws {
        let claim = TestAttestations.keyDescription(
            challenge: [1], software: TestAttestations.applicationID(androidApp), hardware: lockedBoot)
        let forged = try TestAuthority().certify(
            google.root, serial: 1, at: now, extensions: [(AndroidKeyDescription.oid, claim)])
        #expect(await ending { _ = try check([forged]) } == RefusalReason.attestationSignatureInvalid.id)
    }

    @Test func provisioningInformationMustSitDirectlyAboveTheLeaf() async throws {
        let information = CBOR.map([.integer(1): .integer(40), .integer(6): .simple(21), .integer(99): .bytes([])])
            .encoded
        var chain = try google.androidChain(challenge: [1], app: androidApp)
        chain[1] = try google.root.certify(
            google.issuer, serial: 2, at: now, extensions: [(AndroidProvisioning.oid, information)])
        let provisioning = try check(chain).provisioning
        #expect(provisioning?.certificatesIssued == 40 && provisioning?.isReportedLost == true)
        chain[2] = try google.root.certify(
            google.root, serial: 3, at: now, extensions: [(AndroidProvisioning.oid, information)])
        #expect(await ending { _ = try check(chain) } == RefusalReason.attestedKeyIsNotTheLeaf.id)
    }

    @Test func tagsMayComeInAnyOrderAmongOnesThatAreUnknownOrOdd() throws {
        let odd =
            DERWriter.explicit(9999, [0xFF]) + DERWriter.explicit(706, DERWriter.integer(202612)) + lockedBoot
            + DERWriter.explicit(2, [5, 0])
        let attestation = try check(chain(hardware: odd))
        #expect(attestation.trust == .hardware && attestation.keyDescription.osPatchLevel == 202612)
    }

    @Test func eachFaultHasItsOwnRefusal() async throws {
        let sound = try google.androidChain(challenge: [1], app: androidApp)
        let rows: [([[UInt8]], RefusalReason)] = [
            ([], .attestationMalformed), (Array(repeating: sound[2], count: 11), .attestationMalformed),
            ([sound[0] + [0]] + sound[1...], .attestationMalformed), (Array(sound[1...]), .attestationMalformed),
            ([sound[0], sound[2]], .attestationSignatureInvalid),
            (try google.androidChain(description: [0x30, 0]), .attestationMalformed),
            (try chain(hardware: DERWriter.explicit(704, [5, 0])), .attestationMalformed),
            (try chain(hardware: lockedBoot + lockedBoot), .attestationMalformed),
            (try chain(software: DERWriter.explicit(709, [5, 0]), hardware: lockedBoot), .attestationMalformed),
            (try chain(software: [], hardware: lockedBoot), .attestationNamesNoApp),
            (try google.androidChain(challenge: [2], app: androidApp), .attestationNonceMismatch),
        ]
        for (chain, reason) in rows { #expect(await ending { _ = try check(chain) } == reason.id) }
    }

    @Test func aSignerCountsOnlyForItsOwnPackage() async throws {
        let other = try Bytes32(sha256Of: "other")
        let apps = [
            AndroidApp(package: androidApp.package, signerSHA256: other),
            AndroidApp(package: "org.other", signerSHA256: .zero),
        ]
        let outcome = await ending {
            _ = try AndroidAttestation(
                verifying: google.androidChain(challenge: [1], app: androidApp), challenges: [[1]], apps: apps,
                revoked: RevocationList(serials: []), at: now)
        }
        #expect(outcome == RefusalReason.attestedSignerMismatch.id)
    }

    @Test(.enabled(if: OutsideData.isPresent)) func realChainsMeetThePolicyThatTheirPhonesDo() throws {
        func reasons(_ name: String, _ change: (inout AndroidPolicy, _ bootKey: String) -> Void) throws -> String {
            let file = try #require(OutsideData.files(in: "attestation/android").first { $0.contains("/" + name) })
            let capture = try JSONValue(parsing: OutsideData.bytes(at: file))
            let chain = try #require(capture["chain"]?.elements { $0.string.flatMap(Base64.decode) })
            let key = try AndroidKeyDescription(
                der: #require(Certificate(der: chain[0])?[extension: AndroidKeyDescription.oid]))
            var policy = AndroidPolicy()
            change(&policy, try #require(key.bootKey).hex.uppercased())
            return try AndroidAttestation(
                verifying: chain, challenges: [#require(capture["challenge"]?.string.flatMap(Base64.decode))],
                apps: [AndroidApp(package: key.packages[0], signerSHA256: key.signerSHA256s[0])],
                revoked: RevocationList(serials: []), policy: policy,
                at: Timestamp(unixSeconds: #require(capture["at"]?.integer))
            ).reasons.map(\.rawValue).joined(separator: " ")
        }
        func strict(_ policy: inout AndroidPolicy, _: String) {
            policy.leastSystemVersion = 16
            policy.leastPatchLevel = 2026_02
            policy.requiresStrongBox = true
            policy.requiresRemoteProvisioning = true
        }
        #expect(try reasons("pixel9a-keymint3-strongbox", strict) == "")
        #expect(try reasons("nokia71", strict) == "system_too_old patch_too_old no_strongbox not_remotely_provisioned")
        #expect(try reasons("grapheneos") { $0.acceptedBootKeys = [$1] } == "")
        #expect(
            try reasons("pixel8a-keymint3-tee-ec") { $0.acceptedBootKeys = [$1] }
                == "bootloader_unlocked boot_not_verified")
        #expect(try reasons("xperia10iii") { policy, _ in policy.trustsExpiredFactoryChains = true } == "")
        #expect(
            try reasons("pixel9pro-keymint4-tee-ec-remote-lat") { policy, _ in policy.trustsExpiredFactoryChains = true
            } == "certificate_expired")
    }

    @Test(.enabled(if: OutsideData.isPresent)) func realChainsServeOnlyTheirOwnAppAndCanLoseTheirRoot() async throws {
        for file in try OutsideData.files(in: "attestation/android") {
            let capture = try JSONValue(parsing: OutsideData.bytes(at: file))
            let chain = try #require(capture["chain"]?.array).compactMap { $0.string.flatMap(Base64.decode) }
            let package = try #require(capture["expect"]?["packages"]?.array?.last?.string)
            let signer = try #require(capture["expect"]?["signers"]?.array?.last?.string.flatMap(Bytes32.init(hex:)))
            func reasons(_ chain: [[UInt8]], _ package: String, _ signer: Bytes32, revoked: [String] = []) throws
                -> [DegradedReason]
            {
                try AndroidAttestation(
                    verifying: chain, challenges: [#require(capture["challenge"]?.string.flatMap(Base64.decode))],
                    apps: [AndroidApp(package: package, signerSHA256: signer)],
                    revoked: RevocationList(serials: revoked),
                    at: Timestamp(unixSeconds: #require(capture["at"]?.integer))
                ).reasons
            }
            #expect(
                await ending { _ = try reasons(chain, "org.other", signer) } == RefusalReason.attestedPackageMismatch.id
            )
            #expect(await ending { _ = try reasons(chain, package, .zero) } == RefusalReason.attestedSignerMismatch.id)
            let whole = try reasons(chain, package, signer)
            if !whole.contains(.untrustedRoot) {
                #expect(try reasons(chain.dropLast(), package, signer) == whole, "\(file)")
            }
            let serial = "00" + (try #require(Certificate(der: chain[1])).serial.uppercased())
            #expect(try reasons(chain, package, signer, revoked: [serial]) == whole + [.revokedCertificate])
        }
    }
}
