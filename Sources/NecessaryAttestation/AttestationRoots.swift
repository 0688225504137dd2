/// The public keys that attestations must lead to. They are matched by key, since phones carry several copies of one
/// root, some of them lapsed.
public struct AttestationRoots: Sendable {
    let appAttest: [[UInt8]]
    let appleReceipts: [[UInt8]]
    let android: [[UInt8]]

    /// The roots of App Attest, of Apple's receipts and of Android's key attestation.
    public static let platforms: AttestationRoots = AttestationRoots(
        appAttest: [appleAppAttestation].compactMap(Base64.decode), appleReceipts: [appleG3].compactMap(Base64.decode),
        android: [googleRSA, googleP384].compactMap(Base64.decode))

    private init(appAttest: [[UInt8]], appleReceipts: [[UInt8]], android: [[UInt8]]) {
        self.appAttest = appAttest
        self.appleReceipts = appleReceipts
        self.android = android
    }

    /// Returns these roots and more, such as a test's, or one that a platform has published since this release.
    ///
    /// Each is a DER SubjectPublicKeyInfo. Whoever holds such a key can vouch for anything.
    public func trusting(
        appAttest: [[UInt8]] = [], appleReceipts: [[UInt8]] = [], android: [[UInt8]] = []
    ) -> AttestationRoots {
        AttestationRoots(
            appAttest: self.appAttest + appAttest, appleReceipts: self.appleReceipts + appleReceipts,
            android: self.android + android)
    }

    /// Apple App Attestation Root CA.
    private static let appleAppAttestation: String = """
        MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAERTHhmLW07ATaFQIEVwTtT4dyctdhNbJhFs/Ii2FdCgAHGbpphY3+d8qjuDngIN3W
        VhQUBHAoMeQ/cLiP1sOUtgjqK9auYen1mMEvRq9Sk3Jm5X8U62H+xTD3FE9TgS41
        """
    /// Apple Root CA - G3.
    private static let appleG3: String = """
        MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAEmOkvPUBypO2TInKBExzdEJXxxaNOcdwUFtkO5aYFKndke19OONO7HES1f/UftjJi
        XcnphFtPME8RWgD9WFgMpfUPLE0HRxN12peXl28xXO0rnXsgO9i5VNlemaQ6UQox
        """
    /// Google's RSA-4096 attestation root.
    private static let googleRSA: String = """
        MIICIjANBgkqhkiG9w0BAQEFAAOCAg8AMIICCgKCAgEAr7bHgiuxpwHsK7Qui8xUFmOr75gvMsd/dTEDDJdSSxtf6An7xyqp
        RR90PL2abxM1dEqlXnf2tqw1Ne4Xwl5jlRfdnJLmN0pTy/4lj4/7tv0Sk3iiKkypnEUtR6WfMgH0QZfKHM1+di+y9TFRtv6y
        //0rb+T+W8a9nsNL/ggjnar86461qO0rOs2cXjp3kOG1FEJ5MVmFmBGtnrKpa73XpXyTqRxB/M0n1n/W9nGqC4FSYa04T6N5
        RIZGBN2z2MT5IKGbFlbC8UrW0DxW7AYImQQcHtGl/m00QLVWutHQoVJYnFPlXTcHYvASLu+RhhsbDmxMgJJ0mcDpvsC4PjvB
        +TxywElgS70vE0XmLD+OJtvsBslHZvPBKCOdT0MS+tgSOIfga+z1Z1g7+DVagf7quvmag8jfPioyKvxnK/EgsTUVi2ghzq8w
        m27ud/mIM7AY2qEORR8Go3TVB4HzWQgpZrt3i5MIlCaY504LzSRiigHCzAPlHws+W0rB5N+er5/2pJKnfBSDiCiFAVtCLOZ7
        gLiMm0jhO2B6tUXHI/+MRPjy02i59lINMRRev56GKtcd9qO/0kUJWdZTdA2XoS82ixPvZtXQpUpuL12ab+9EaDK8Z4RHJYYf
        CT3Q5vNAXaiWQ+8PTWm2QgBR/bkwSWc+NpUFgNPN9PvQi8WEg5UmAGMCAwEAAQ==
        """
    /// Google's Key Attestation CA1.
    private static let googleP384: String = """
        MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAEI9ojcU7fPlsFCjxy6IRqzgeOoK0b+YsV9FPQywiyw8EQRTkJ9u3qwfnI4DGoSLlB
        qClTXJfgfCcZvs60FikNMHnu4fkRzObfgDkU2KNXezT9/RQ+XvNslxPHrHCowhGr
        """
}
