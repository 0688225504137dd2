import NecessaryCore
import Testing

@testable import NecessaryReport

/// Holds the contract's table and the typed properties together, since each spells the field names for itself.
struct FieldCoverageTests {
    typealias Gaps = [MeasurementGap?]

    @Test(arguments: PhonePlatform.allCases)
    func eachFieldHasExactlyOneProperty(platform: PhonePlatform) throws {
        let common = Set(ProbeRule(.personal).fields.map(\.name))
        // Each of these shared types has one property that is for the other platform.
        let withSpareProperty: ProbeName = platform == .android ? .mockLocation : .location
        for (probe, rule) in ReportContract.probes(on: platform).rows {
            let readers = try rule.fields.map(\.name).filter { !common.contains($0) }.map { field in
                let draft = Draft(platform).with(probe, ["status": "ok", "unread": [field: "denied"], field: nil])
                let gaps = try #require(self.gaps(in: draft.report())[probe])
                #expect(gaps.count { $0 == .unread } == 1, "\(probe).\(field)")
                return gaps.firstIndex(of: .unread)
            }
            let honest = try gaps(in: Draft(platform).report())[probe] ?? []
            #expect(Set(readers).count == honest.count - (probe == withSpareProperty ? 1 : 0), "\(probe)")
            #expect(!honest.contains(.malformed), "\(probe)")
        }
    }

    func gaps(in report: ScanReport) -> [ProbeName: Gaps] {
        report.android.map(gaps(in:)) ?? report.ios.map(gaps(in:)) ?? [:]
    }

    func gaps(in probes: AndroidProbes) -> [ProbeName: Gaps] {
        [
            .appIdentity: read(probes.appIdentity) {
                [
                    $0.packageName.gap, $0.versionName.gap, $0.versionCode.gap, $0.apkSHA256.gap, $0.splitAPKs.gap,
                    $0.certSHA256.gap, $0.currentSigners.gap, $0.signingLineage.gap, $0.debuggable.gap,
                    $0.allowBackup.gap, $0.sourceDir.gap, $0.installerPackage.gap,
                ]
            },
            .appHost: read(probes.appHost) {
                [
                    $0.loadedFrom.gap, $0.dataFolder.gap, $0.uidMatches.gap, $0.uidOtherApps.gap,
                    $0.preloadOtherApps.gap, $0.otherAppCode.gap, $0.truncated.gap,
                ]
            },
            .debugState: read(probes.debugState) {
                [$0.debuggerConnected.gap, $0.waitingForDebugger.gap, $0.jdwpThread.gap]
            },
            .tracer: read(probes.tracer) { [$0.tracerPID.gap, $0.seccomp.gap, $0.noNewPrivs.gap] },
            .runtimeMaps: read(probes.runtimeMaps) {
                [$0.suspiciousTokens.gap, $0.suspiciousLineCount.gap, $0.mapsLines.gap]
            },
            .fridaPorts: read(probes.fridaPorts) { [$0.openPorts.gap] },
            .instrumentationThreads: read(probes.instrumentationThreads) {
                [$0.fridaThreads.gap, $0.glibThreads.gap, $0.tokenThreads.gap, $0.threadCount.gap]
            },
            .execMappings: read(probes.execMappings) {
                [
                    $0.wxMappings.gap, $0.wxBytes.gap, $0.wxSmallestBytes.gap, $0.wxLargestBytes.gap,
                    $0.deletedExecMappings.gap, $0.deletedExecOwnCode.gap, $0.deletedExecJIT.gap,
                    $0.anonExecLabeled.gap, $0.anonExecUnlabeled.gap, $0.anonExecUnlabeledBytes.gap, $0.mapsLines.gap,
                    $0.samples.gap, $0.wxSizeClasses.gap,
                ]
            },
            .codeIntegrity: read(probes.codeIntegrity) {
                gaps(in: $0.core) + gaps(in: $0.ext) + gaps(in: $0.app) + [
                    $0.checked.gap, $0.coreDiffBytes.gap, $0.extLibsDiff.gap, $0.appLibsDiff.gap, $0.diffedLibs.gap,
                    $0.appOutsideCount.gap, $0.appOutsideFiles.gap, $0.protectRestoreFailures.gap,
                    $0.xomRegionsUnlocked.gap, $0.xomRegionsUnreadable.gap, $0.elapsedMilliseconds.gap,
                ]
            },
            .rootFiles: read(probes.rootFiles) { [$0.foundPaths.gap, $0.testKeys.gap, $0.buildTags.gap] },
            .rootShell: read(probes.rootShell) { [$0.suFound.gap, $0.suPath.gap] },
            .systemProperties: read(probes.systemProperties) { [$0.properties.gap] },
            .selinux: read(probes.selinux) { [$0.getenforce.gap, $0.enforceValue.gap, $0.mode.gap] },
            .mounts: read(probes.mounts) { [$0.protectedRWMounts.gap] },
            .developerSettings: read(probes.developerSettings) { [$0.developerOptionsEnabled.gap, $0.adbEnabled.gap] },
            .emulator: read(probes.emulator) {
                [
                    $0.suspected.gap, $0.reasons.gap, $0.model.gap, $0.manufacturer.gap, $0.product.gap,
                    $0.hardware.gap, $0.formFactor.gap, $0.cpuVendor.gap, $0.cpuImplementers.gap, $0.cpuModel.gap,
                    $0.hypervisor.gap, $0.abis.gap, $0.machine.gap,
                ]
            },
            .device: read(probes.device) {
                [
                    $0.sdkInt.gap, $0.release.gap, $0.securityPatch.gap, $0.manufacturer.gap, $0.brand.gap,
                    $0.model.gap, $0.device.gap, $0.buildID.gap, $0.fingerprint.gap, $0.abi.gap, $0.pageSize.gap,
                ]
            },
            .network: read(probes.network) {
                [$0.vpnActive.gap, $0.httpProxyConfigured.gap, $0.transports.gap, $0.interfaces.gap]
            },
            .runtime: read(probes.runtime) {
                [$0.runtimeVersion.gap, $0.brotliDecoderPresent.gap, $0.brotliDecoderVersion.gap]
            },
            .localAddresses: read(probes.localAddresses) { [$0.addresses.gap, $0.truncated.gap] },
            .accessibility: read(probes.accessibility) {
                [
                    $0.services.gap, $0.keyboard.gap, $0.settingsOnly.gap, $0.toolServices.gap, $0.gestureServices.gap,
                    $0.touches.gap, $0.touchesInjected.gap, $0.clicksWithoutTouch.gap, $0.countedSeconds.gap,
                    $0.truncated.gap,
                ]
            },
            .notificationAccess: read(probes.notificationAccess) { [$0.listeners.gap, $0.truncated.gap] },
            .otherAccess: read(probes.otherAccess) {
                [$0.deviceAdmins.gap, $0.remoteAccessApps.gap, $0.callApp.gap, $0.smsApp.gap, $0.truncated.gap]
            },
            .screenCapture: read(probes.screenCapture) {
                [$0.recording.gap, $0.recordingStatus.gap, $0.externalDisplays.gap]
            },
            .location: read(probes.location) {
                [
                    $0.permission.gap, $0.latitude.gap, $0.longitude.gap, $0.accuracyInMetres.gap, $0.ageSeconds.gap,
                    $0.fixTime.gap, $0.provider.gap,
                ]
            },
            .mockLocation: read(probes.mockLocation) {
                [$0.permission.gap, $0.mock.gap, $0.ageSeconds.gap, $0.fixTime.gap, $0.accessory.gap]
            },
        ]
    }

    func gaps(in probes: IOSProbes) -> [ProbeName: Gaps] {
        [
            .appIdentity: read(probes.appIdentity) {
                [
                    $0.bundleID.gap, $0.versionName.gap, $0.versionCode.gap, $0.executableBytes.gap,
                    $0.executableEncrypted.gap, $0.executableSHA256.gap,
                ]
            },
            .codeSigning: read(probes.codeSigning) {
                [
                    $0.signingIdentifier.gap, $0.teamIdentifier.gap, $0.getTaskAllow.gap, $0.signed.gap,
                    $0.signatureAbsent.gap, $0.signatureParseError.gap, $0.codeDirectoryFlags.gap,
                    $0.entitlementCount.gap,
                ]
            },
            .debugger: read(probes.debugger) { [$0.traced.gap] },
            .jailbreakFiles: read(probes.jailbreakFiles) { [$0.foundPaths.gap, $0.checkedCount.gap] },
            .sandbox: read(probes.sandbox) { [$0.writeOutsideSandboxSucceeded.gap, $0.probePath.gap] },
            .dyldImages: read(probes.dyldImages) {
                [$0.suspiciousTokens.gap, $0.suspiciousImageCount.gap, $0.imageCount.gap]
            },
            .environment: read(probes.environment) { [$0.dyldInsertLibraries.gap] },
            .simulator: read(probes.simulator) { [$0.isSimulator.gap, $0.model.gap] },
            .codeIntegrity: read(probes.codeIntegrity) {
                gaps(in: $0.app) + [
                    $0.checked.gap, $0.mainExecutableCompared.gap, $0.appImagesExpected.gap, $0.appImagesCompared.gap,
                    $0.appImagesSkipped.gap, $0.appImagesUnreadable.gap, $0.appImagesNotCompared.gap,
                    $0.appLibsDiff.gap, $0.diffedLibs.gap, $0.appSegmentComparedBytes.gap, $0.appSegmentDiffBytes.gap,
                    $0.systemImagesUnreadable.gap, $0.systemBucketReason.gap, $0.diffBytes.gap,
                    $0.coreComparedBytes.gap, $0.coreDiffBytes.gap, $0.extComparedBytes.gap, $0.extDiffBytes.gap,
                    $0.extLibsDiff.gap,
                ]
            },
            .device: read(probes.device) {
                [$0.osVersion.gap, $0.osBuild.gap, $0.modelIdentifier.gap, $0.pageSize.gap]
            },
            .network: read(probes.network) { [$0.vpnActive.gap, $0.httpProxyConfigured.gap, $0.scopedInterfaces.gap] },
            .runtime: read(probes.runtime) {
                [$0.runtimeVersion.gap, $0.brotliDecoderPresent.gap, $0.brotliDecoderVersion.gap]
            },
            .localAddresses: read(probes.localAddresses) { [$0.addresses.gap, $0.truncated.gap] },
            .screenCapture: read(probes.screenCapture) {
                [$0.recording.gap, $0.recordingStatus.gap, $0.externalDisplays.gap]
            },
            .location: read(probes.location) {
                [
                    $0.permission.gap, $0.latitude.gap, $0.longitude.gap, $0.accuracyInMetres.gap, $0.ageSeconds.gap,
                    $0.fixTime.gap, $0.provider.gap,
                ]
            },
            .mockLocation: read(probes.mockLocation) {
                [$0.permission.gap, $0.mock.gap, $0.ageSeconds.gap, $0.fixTime.gap, $0.accessory.gap]
            },
        ]
    }

    func gaps(in code: ComparedCode) -> Gaps {
        [code.diffBytes, code.expectedBytes, code.comparedBytes, code.skippedBytes, code.unreadableBytes].map(\.gap)
            + [code.complete.gap]
    }

    func read<Probe>(_ probe: Probe, gaps: (Probe) -> Gaps) -> Gaps {
        gaps(probe)
    }
}
