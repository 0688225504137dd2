extension RefusalCode {
    /// 403: an attestation, an assertion or a token was not accepted. The `reason` in the details, if any, says why.
    public static let attestationFailed: Self = Self(
        "attestation_failed", status: 403, next: .retry, message: "The attestation was not accepted.")
}

/// One way in which an attestation fails, with the `reason` that the app is told.
struct AttestationFault {
    let rule: RefusalReason
    let reason: String

    private init(_ id: String, _ reason: String, _ summary: String) {
        rule = RefusalReason(id, .attestationFailed, summary)
        self.reason = reason
    }

    func callAsFunction(_ detail: String? = nil) -> Refusal {
        Refusal(rule, detail, detailsForPhone: ["reason": .string(reason)])
    }

    static let malformed: Self = Self("ATTEST-1", "malformed", "the attestation cannot be read")
    static let signatureInvalid: Self = Self("ATTEST-2", "signature_invalid", "a signature does not hold")
    static let notFromApple: Self = Self("ATTEST-3", "chain_invalid", "the chain does not lead to Apple's root now")
    static let nonceMismatch: Self = Self("ATTEST-4", "nonce_mismatch", "it was made for another challenge")
    static let macInsecure: Self = Self(
        "ATTEST-5", "insecure_mac", "the Mac lacks Full Security or integrity protection")
    static let keyMismatch: Self = Self("ATTEST-6", "key_mismatch", "it is for another key")
    static let appNotRegistered: Self = Self("ATTEST-7", "app_not_registered", "it is for another app")
    static let counterInvalid: Self = Self("ATTEST-8", "counter_invalid", "the counter is not 0, or has not risen")
    static let developmentNotAllowed: Self = Self(
        "ATTEST-9", "development_not_allowed", "its Apple environment or development build is not accepted")
    static let receiptStale: Self = Self("ATTEST-10", "receipt_stale", "the receipt is not fresh")
    static let leafNotAttested: Self = Self(
        "ATTEST-11", "malformed", "the key description that counts is not in the first certificate")
    static let noApplicationID: Self = Self(
        "ATTEST-12", "no_application_id", "the key description or the verdict names no app")
    static let packageMismatch: Self = Self("ATTEST-13", "package_mismatch", "it is for another package")
    static let signerMismatch: Self = Self("ATTEST-14", "signing_certificate_mismatch", "the app has another signer")
    static let challengeInvalid: Self = Self(
        "ATTEST-15", "challenge_invalid", "the challenge was not issued for this, has expired or was used")
    static let keyHeld: Self = Self("ATTEST-16", "key_already_registered", "the App Attest key is held already")
    static let tokenInvalid: Self = Self("ATTEST-17", "token_invalid", "the Play Integrity token cannot be opened")
    static let tokenStale: Self = Self("ATTEST-18", "token_stale", "the Play Integrity token is not fresh")
    static let testVerdict: Self = Self("ATTEST-19", "test_verdict", "Play Console fixed this verdict for a tester")
    static let categoryInvalid: Self = Self(
        "ATTEST-20", "validation_category_invalid", "the build is signed in no way that an app can be")
}

extension RefusalReason {
    /// `ATTEST-1`: the attestation cannot be read, or is too large.
    public static let attestationMalformed: Self = AttestationFault.malformed.rule
    /// `ATTEST-2`: the signature of a certificate, an assertion, a receipt or a verdict does not hold.
    public static let attestationSignatureInvalid: Self = AttestationFault.signatureInvalid.rule
    /// `ATTEST-3`: the chain does not lead to Apple's root, is not valid at this time, or is not the one that signs
    /// receipts.
    public static let attestationNotFromApple: Self = AttestationFault.notFromApple.rule
    /// `ATTEST-4`: the attestation or the token was made for another challenge.
    public static let attestationNonceMismatch: Self = AttestationFault.nonceMismatch.rule
    /// `ATTEST-5`: the Mac lacks Full Security or System Integrity Protection.
    public static let attestedMacInsecure: Self = AttestationFault.macInsecure.rule
    /// `ATTEST-6`: the attestation or its receipt is for another key than the one named.
    public static let attestedKeyMismatch: Self = AttestationFault.keyMismatch.rule
    /// `ATTEST-7`: the attestation is for an app that is not registered.
    public static let attestedAppNotRegistered: Self = AttestationFault.appNotRegistered.rule
    /// `ATTEST-8`: an attestation's counter is not 0, or an assertion's is not above the stored one.
    public static let attestationCounterInvalid: Self = AttestationFault.counterInvalid.rule
    /// `ATTEST-9`: the key's Apple environment, or a build that is signed for development, is not accepted.
    public static let attestationEnvironmentNotAllowed: Self = AttestationFault.developmentNotAllowed.rule
    /// `ATTEST-10`: the receipt's time is over five minutes from the server's.
    public static let receiptStale: Self = AttestationFault.receiptStale.rule
    /// `ATTEST-11`: a certificate above the leaf has a key description, or one above the second has provisioning
    /// information.
    public static let attestedKeyIsNotTheLeaf: Self = AttestationFault.leafNotAttested.rule
    /// `ATTEST-12`: the key description or the verdict names no app.
    public static let attestationNamesNoApp: Self = AttestationFault.noApplicationID.rule
    /// `ATTEST-13`: the package is not a registered one, or a verdict's is not its request's.
    public static let attestedPackageMismatch: Self = AttestationFault.packageMismatch.rule
    /// `ATTEST-14`: the app is signed by none of its package's registered signers.
    public static let attestedSignerMismatch: Self = AttestationFault.signerMismatch.rule
    /// `ATTEST-15`: the challenge was not issued for this application and installation, has expired or was spent.
    public static let attestationChallengeInvalid: Self = AttestationFault.challengeInvalid.rule
    /// `ATTEST-16`: the App Attest key is registered already.
    public static let appAttestKeyHeld: Self = AttestationFault.keyHeld.rule
    /// `ATTEST-17`: neither your keys nor Google could open a Play Integrity token as one of your app's.
    public static let integrityTokenInvalid: Self = AttestationFault.tokenInvalid.rule
    /// `ATTEST-18`: a Play Integrity token is over ten minutes old, or over five minutes ahead.
    public static let integrityTokenStale: Self = AttestationFault.tokenStale.rule
    /// `ATTEST-19`: Play Console fixed the verdict for a tester, and the policy does not allow that.
    public static let integrityVerdictIsForTesting: Self = AttestationFault.testVerdict.rule
    /// `ATTEST-20`: Apple's validation category is one that no app has.
    public static let validationCategoryInvalid: Self = AttestationFault.categoryInvalid.rule
}

/// The sizes that are checked before anything is decoded. Real attestations are under 8 KiB, in at most six
/// certificates.
enum AttestationLimits {
    static let bytes: Int = 64 * 1024
    static let certificates: Int = 10

    static func require(bytes count: Int) throws(Refusal) {
        guard count <= bytes else { throw AttestationFault.malformed("it is \(count) bytes; the limit is \(bytes)") }
    }
}
