import NecessaryTesting

extension FindingCase {
    static let files: [Self] = [
        Self("a renamed app", .unknownApp, .review, android.with(.appIdentity, ["package_name": "org.example.wal1et"])),
        Self("a re-signed APK", .foreignSigner, .review, android.signed(by: "66")),
        Self(
            "a re-signed APK, by signers alone", .foreignSigner, .review, apk("77", version: 9999).signed(by: "66"),
            honest: apk("77", version: 9999), runs: []),
        Self("a lineage that ends elsewhere", .foreignSigner, .review, android.signed(by: "66", lineage: ["d4"])),
        Self("another team", .foreignSigner, .review, ios.with(.codeSigning, ["team_identifier": "STRANGER01"])),
        Self(
            "no signature", .foreignSigner, .review, ios.with(.codeSigning, ["team_identifier": "", "signed": false])),
        Self(
            "TrollStore, with our team", .foreignSigningIdentifier, .review,
            store.with(.codeSigning, ["signing_identifier": "org.other.game"]),
            honest: store, runs: []),
        Self("Play's APK for another system", .storeVariant, .allow, apk("77", version: 3200).on(level: 30)),
        Self(
            "an APK that outlived a system update", .storeVariant, .allow, apk("77", version: 3200),
            after: apk("77", version: 3200).on(level: 30)),
        Self(
            "an APK from the old phone", .storeVariant, .allow,
            apk("77", version: 3200).installed(by: .string(transferTool))),
        Self(
            "another APK on another model", .unexpectedVariant, .secondFactor,
            apk("77", version: 3200).with(.device, ["model": "Heron 6"])),
        Self(
            "another APK from no store", .unknownBuild, .review,
            apk("77", version: 3200).on(level: 30).installed(by: nil)),
        Self("a store's APK of no recorded version", .unknownBuild, .review, apk("77", version: 3100).on(level: 30)),
        Self(
            "a split added to another APK", .unknownSplit, .secondFactor,
            splits("split_extra.apk", "77").with(.appIdentity, ["apk_sha256": digest("77")]).on(level: 30),
            honest: splits("split_config.en.apk", "77").with(.appIdentity, ["apk_sha256": digest("77")]).on(level: 30)),
        Self(
            "a variant with an image unloading", .storeVariant, .scanAgain, otherExecutable.unloading, honest: store,
            runs: [store]),
        Self(
            "an added image beside one that unloads", .extraCode, .review,
            store.with(.codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]).unloading, honest: store,
            runs: [store]),
        Self(
            "an added image on another model", .extraCode, .review,
            otherExecutable.with(.device, ["model_identifier": "iPad14,1"]).with(
                .codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]),
            honest: store, runs: [store]),
        Self(
            "decrypted, on an SDK that does not say", .unencryptedStoreApp, .secondFactor,
            ios.with(.appIdentity, ["executable_encrypted": nil]),
            honest: store.with(.appIdentity, ["executable_encrypted": nil]), runs: []),
        Self(
            "no installer, left out", .otherInstaller, .allow, android.installed(by: nil),
            honest: android.installed(by: .string(transferTool))),
        Self(
            "other splits too, on a reference model", .unexpectedVariant, .secondFactor,
            splits("split_config.en.apk", "78").with(.appIdentity, ["apk_sha256": digest("77")])),
        Self(
            "a variant whose installer is lost", .storeVariant, .allow, apk("77", version: 3200).installed(by: nil),
            after: apk("77", version: 3200).installed(by: .string(transferTool))),
        Self(
            "a claim of encryption that the comparison belies", .unknownBuild, .review,
            ios.with(.appIdentity, ["executable_encrypted": true, "executable_sha256": digest("77")]), honest: store,
            runs: [store]),
        Self("key rotation", .signerRotated, .allow, android.signed(by: "66", lineage: ["d4", "66"]), after: android),
        Self("a changed APK", .unknownBuild, .review, apk("77", version: 3200)),
        Self(
            "a changed executable", .unknownBuild, .review, ios.with(.appIdentity, ["executable_sha256": digest("77")])),
        Self("a reviewer's build", .newerBuild, .secondFactor, apk("77", version: 3201)),
        Self(
            "TestFlight, ahead of the store", .newerBuild, .secondFactor,
            store.with(.appIdentity, ["executable_sha256": digest("77"), "version_name": "3.10", "version_code": "1"]),
            honest: store, runs: [store]),
        Self(
            "slimmed for another model", .storeVariant, .allow,
            otherExecutable.with(
                .device, ["model_identifier": "iPad14,1"]), honest: store, runs: [store]),
        Self(
            "encrypted anew, on a recorded model", .storeVariant, .allow,
            otherExecutable, honest: store, runs: [store]),
        Self(
            "a variant with one more image", .extraCode, .review,
            otherExecutable
                .with(.codeIntegrity, ["app_images_expected": 5, "app_images_compared": 4]), honest: store,
            runs: [store]),
        Self(
            "a larger executable", .executableSizeChanged, .review,
            ios.with(.appIdentity, ["executable_sha256": "", "executable_bytes": 6_600_000])),
        Self(
            "a changed split", .splitChanged, .review, splits("split_config.en.apk", "77"),
            honest: splits("split_config.en.apk", "b2")),
        Self(
            "an added split", .unknownSplit, .secondFactor, splits("split_extra.apk", "77"),
            honest: splits("split_config.ja.apk", "77")),
        Self("sideloaded", .otherInstaller, .allow, android.with(.appIdentity, ["installer_package": .null])),
        Self("a decrypted store app", .unencryptedStoreApp, .secondFactor, ios, honest: store, runs: []),
        Self("a debug build", .appDebuggable, .review, android.with(.appIdentity, ["debuggable": true])),
        Self("a development build", .appDebuggable, .review, ios.with(.codeSigning, ["get_task_allow": true])),
        Self("another runtime", .runtimeChanged, .secondFactor, android.with(.runtime, ["runtime_version": "9.0.0"])),
    ]

}
