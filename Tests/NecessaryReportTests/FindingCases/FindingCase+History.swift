import NecessaryTesting

extension FindingCase {
    static let history: [Self] = [
        Self("another signer than before", .signerChanged, .review, android.signed(by: "66"), after: android),
        Self(
            "another hash, same version", .changedWithoutUpdate, .review, apk("77", version: 3200),
            honest: apk("77", version: 3201), runs: [], after: android),
        Self(
            "another split, same version", .changedWithoutUpdate, .review, splits("split_config.en.apk", "77"),
            honest: splits("split_config.ja.apk", "77"), runs: [], after: android),
        Self(
            "from TestFlight to the store", .storeVariant, .allow,
            otherExecutable, honest: store, runs: [], after: store),
        Self(
            "an older build", .olderBuild, .secondFactor, apk("77", version: 999), honest: apk("77", version: 10000),
            runs: [], after: android),
        Self(
            "an older Android", .olderSystem, .secondFactor, android.with(.device, ["sdk_int": 34]),
            honest: android.with(.device, ["sdk_int": 36]), after: android),
        Self(
            "an older patch", .olderSystem, .secondFactor, android.with(.device, ["security_patch": "2026-08-05"]),
            honest: android.with(.device, ["security_patch": "2026-08-05"]).on(level: 36), after: android),
        Self(
            "Play's swap after a system update", .storeVariant, .allow, apk("77", version: 3200).on(level: 36),
            runs: [], after: android),
        Self(
            "an older collector", .olderCollector, .secondFactor, android.with("collector_version", 14),
            honest: apk("77", version: 3201).with("collector_version", 12), runs: [], after: android),
        Self(
            "a probe that is left out", .silentProbe, .secondFactor, android.answering(.appHost, nil).asking([]),
            honest: android.asking([]), after: android),
        Self(
            "a personal probe that is left out", .silentProbe, .secondFactor, android.answering(.accessibility, nil),
            honest: android.answering(.accessibility, ["status": "not_enabled"]), after: android),
        Self(
            "a probe that fails", .silentProbe, .secondFactor, android.answering(.accessibility, ["status": "error"]),
            honest: android.answering(.location, ["status": "error"]), after: android),
        Self(
            "SELinux, back on", .intermittentFinding, .secondFactor, android,
            honest: android.with("collected_at", 1_790_003_675),
            after: android.with(.selinux, ["mode": "permissive"])),
        Self(
            "counts that a scan has reset", .recentlyDriven, .secondFactor, android, honest: android.asking([]),
            after: driven(from: play, isTool: false)),
        Self(
            "an older iOS", .olderSystem, .secondFactor, ios.with(.device, ["os_version": "18.4.1"]),
            honest: ios.with(.device, ["os_version": "18.10"]), after: ios),
        Self(
            "another model", .modelChanged, .review, android.with(.device, ["model": "Heron 6"]),
            honest: android.with(.device, ["model": nil]), after: android),
    ]

}
