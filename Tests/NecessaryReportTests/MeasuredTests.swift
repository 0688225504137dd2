import NecessaryCore
import NecessaryReport
import Testing

struct MeasuredTests {
    @Test func readsAnAndroidReport() throws {
        let probes = try Draft.android.with(.fridaPorts, ["open_ports": [27042]])
            .with(.execMappings, ["wx_mappings": 3, "wx_size_classes": "65536:2,4096:1"])
            .with(.codeIntegrity, ["diff_bytes": 1, "ext_diff_bytes": 2, "app_diff_bytes": 3]).androidProbes()
        let code = probes.codeIntegrity
        #expect([code.core, code.ext, code.app].map(\.diffBytes.value) == [1, 2, 3])
        #expect(probes.appIdentity.apkSHA256.value?.bytes == Array(repeating: 0xA1, count: 32))
        #expect(probes.appIdentity.splitAPKs.value?.map(\.name) == ["split_config.en.apk", "split_config.xxhdpi.apk"])
        #expect(probes.appIdentity.installerPackage == .whole("com.android.vending"))
        #expect(probes.fridaPorts.openPorts == .whole([27042]))
        #expect(probes.execMappings.wxSizeClasses.value?.map { [$0.bytes, $0.count] } == [[65536, 2], [4096, 1]])
        #expect(probes.systemProperties["ro.debuggable"] == .whole("0"))
        #expect(probes.selinux.mode == .whole(.enforcing))
        #expect(probes.emulator.formFactor == .whole(.phoneOrTablet))
        #expect(probes.notificationAccess.listeners.value?.map(\.package) == ["org.example.watch"])
        #expect(probes.accessibility.keyboard.value?.system == .whole(true))
        #expect(probes.otherAccess.callApp.value?.service.gap == .absent)
        #expect(probes.localAddresses.addresses.value?.map(\.address) == ["192.0.2.44"])
        #expect(probes.location.fixTime == .whole(Timestamp(unixSeconds: 1_790_000_000)))
    }

    @Test func readsAnIOSReport() throws {
        let draft = Draft.ios.with(.location, ["accuracy_m": 35]).with("enabled_measurements", ["pulse", "location"])
        let probes = try draft.iosProbes()
        #expect(probes.appIdentity.versionCode == .whole("3200"))
        #expect(probes.codeIntegrity.app.comparedBytes == .whole(8_000_000))
        #expect(probes.location.accuracyInMetres == .whole(35))
        #expect(probes.accessibility.status == .unsupported)
        #expect(try draft.report().enabledMeasurements == [.location])
        #expect(try draft.report().android == nil)
        #expect(try Draft.android.report().ios == nil)
    }

    static let unmeasured: [(JSONValue?, MeasurementGap)] = [
        (nil, .absent), (["status": "ok"], .absent),
        (["status": "error", "su_found": false], .failed),
        (["status": "unsupported", "su_found": false], .unsupported),
        (["status": "not_enabled", "su_found": false], .notEnabled),
        (["status": "ok", "su_found": false, "unread": ["su_found": "denied"]], .unread),
    ]

    @Test(arguments: unmeasured)
    func notMeasuredIsNotNo(answer: JSONValue?, gap: MeasurementGap) throws {
        let found = try Draft.android.answering(.rootShell, answer).asking([]).androidProbes().rootShell.suFound
        #expect(found == .notMeasured(gap))
        #expect(found.value == nil && found.evidence == nil)
    }

    @Test func aProbeWithAGapKeepsItsEvidenceAndClearsNothing() throws {
        let probes = try Draft.android.asking([], optional: ProbeName.personal)
            .with(.rootFiles, ["found_paths": ["/sbin/su"], "unread": ["/system/xbin/su": "denied"]])
            .with(.runtimeMaps, ["maps_lines": 0]).with(.appHost, ["truncated": true])
            .with(.network, ["unread": ["interfaces": "denied"]]).with(.codeIntegrity, ["ext_skipped_bytes": 1])
            .androidProbes()
        #expect(probes.rootFiles.foundPaths.evidence == ["/sbin/su"])
        #expect(probes.rootFiles.foundPaths.value == nil)
        #expect(probes.rootFiles.answer.unread == ["/system/xbin/su": "denied"])
        #expect(probes.runtimeMaps.suspiciousTokens == .partial([]))
        #expect(probes.appHost.otherAppCode == .partial([]))
        #expect(probes.network.interfaces == .partial(["rmnet0"]))
        #expect(probes.codeIntegrity.ext.diffBytes == .partial(0))
        #expect(probes.mounts.protectedRWMounts == .whole([]))
    }

    @Test func placeholdersAreNotMeasurements() throws {
        let android = try Draft.android.with(.selinux, ["mode": "unknown"]).with(.tracer, ["seccomp": -1])
            .with(.appIdentity, ["installer_package": .null]).androidProbes()
        #expect(android.selinux.mode.gap == .unread)
        #expect(android.tracer.seccomp.gap == .unsupported)
        #expect(android.appIdentity.installerPackage == .whole(nil))
        let ios = try Draft.ios.with(.appIdentity, ["executable_sha256": ""]).iosProbes()
        #expect(ios.appIdentity.executableSHA256.gap == .unread)
        #expect(ios.codeIntegrity.diffBytes.gap == .unsupported)
    }

    @Test func eachSystemPropertyHasItsOwnGap() throws {
        let answer: JSONValue = ["status": "ok", "properties": ["a": "1", "b": 1], "unread": ["c": "denied"]]
        let properties = try Draft.android.answering(.systemProperties, answer).androidProbes().systemProperties
        #expect(properties["a"] == .partial("1"))
        #expect(["b", "c", "d"].map { properties[$0].gap } == [.malformed, .unread, .absent])
    }

    @Test func oddValuesInUntypedFieldsAreNotClean() throws {
        let probes = try Draft.android.with(.rootFiles, ["found_paths": [7, "/sbin/su"], "build_tags": []])
            .with(.execMappings, ["wx_size_classes": "4096:"]).with(.tracer, ["unread": equivalentNames])
            .androidProbes()
        #expect(probes.rootFiles.foundPaths == .partial(["/sbin/su"]))
        #expect(probes.rootFiles.buildTags.gap == .malformed)
        #expect(probes.execMappings.wxSizeClasses.gap == .malformed)
        #expect(probes.tracer.answer.unread.count == 1)
    }

    var equivalentNames: JSONValue { ["\u{E9}": "denied", "e\u{301}": "denied"] }

    @Test func measurementsStayOutOfLogs() throws {
        let probes = try Draft.android.androidProbes()
        let values: [Any] = try [
            Draft.android.judged, Draft.android.report(), probes, probes.location, probes.location.latitude,
            probes.appIdentity.answer, #require(probes.localAddresses.addresses.value),
            #require(probes.accessibility.keyboard.value),
        ]
        for value in values {
            var shown = "\(value) \(String(reflecting: value))"
            dump(value, to: &shown)
            #expect(["47.37", "192.0.2", "org.example"].allSatisfy { !shown.contains($0) }, "\(type(of: value))")
        }
    }
}
