import NecessaryCore

extension IOSProbes {
    /// The bundle and its executable.
    public struct AppIdentity: Sendable {
        public let answer: ProbeAnswer

        public var bundleID: Measured<String> { answer["bundle_id"] }
        public var versionName: Measured<String> { answer["version_name"] }
        public var versionCode: Measured<String> { answer["version_code"] }
        public var executableBytes: Measured<Int> { answer["executable_bytes"] }
        /// True of App Store and TestFlight builds.
        public var executableEncrypted: Measured<Bool> { answer["executable_encrypted"] }

        /// A phone that cannot read its executable sends empty text, which reads here as not measured.
        public var executableSHA256: Measured<Bytes32> {
            answer["executable_sha256"].reading("", as: .unread).decoded(by: Bytes32.init(hex:))
        }
    }

    /// Both identifiers are empty if the executable has no signature.
    public struct CodeSigning: Sendable {
        public let answer: ProbeAnswer

        public var signingIdentifier: Measured<String> { answer["signing_identifier"] }
        public var teamIdentifier: Measured<String> { answer["team_identifier"] }
        /// Whether a debugger may attach.
        public var getTaskAllow: Measured<Bool> { answer["get_task_allow"] }
        public var signed: Measured<Bool> { answer["signed"] }
        public var signatureAbsent: Measured<Bool> { answer["signature_absent"] }
        public var signatureParseError: Measured<String> { answer["signature_parse_error"] }
        public var codeDirectoryFlags: Measured<Int> { answer["code_directory_flags"] }
        public var entitlementCount: Measured<Int> { answer["entitlement_count"] }
    }

    /// Whether a debugger is attached.
    public struct Debugger: Sendable {
        public let answer: ProbeAnswer

        public var traced: Measured<Bool> { answer["traced"] }
    }

    /// A path that is hidden from the app looks absent.
    public struct JailbreakFiles: Sendable {
        public let answer: ProbeAnswer

        public var foundPaths: Measured<[String]> { answer.list("found_paths") }
        public var checkedCount: Measured<Int> { answer["checked_count"] }
    }

    /// Whether the sandbox holds.
    public struct Sandbox: Sendable {
        public let answer: ProbeAnswer

        public var writeOutsideSandboxSucceeded: Measured<Bool> { answer["write_outside_sandbox_succeeded"] }
        public var probePath: Measured<String> { answer["probe_path"] }
    }

    /// Names of hooking tools among the loaded libraries. A renamed tool does not show here.
    public struct DyldImages: Sendable {
        public let answer: ProbeAnswer

        public var suspiciousTokens: Measured<[String]> { answer.list("suspicious_tokens") }
        public var suspiciousImageCount: Measured<Int> { answer["suspicious_image_count"] }
        public var imageCount: Measured<Int> { answer["image_count"] }
    }

    /// Variables that can load code into the app.
    public struct Environment: Sendable {
        public let answer: ProbeAnswer

        /// Empty if the variable is not set.
        public var dyldInsertLibraries: Measured<String> { answer["dyld_insert_libraries"] }
    }

    /// Whether the app runs in a simulator.
    public struct Simulator: Sendable {
        public let answer: ProbeAnswer

        public var isSimulator: Measured<Bool> { answer["is_simulator"] }
        public var model: Measured<String> { answer["model"] }
    }

    /// The app's images in memory, compared with their files. Encrypted ones are skipped.
    public struct CodeIntegrity: Sendable {
        public let answer: ProbeAnswer

        public var checked: Measured<Bool> { answer["checked"] }
        public var app: ComparedCode { ComparedCode(answer: answer, region: .app) }
        public var mainExecutableCompared: Measured<Bool> { answer["main_executable_compared"] }
        public var appImagesExpected: Measured<Int> { answer["app_images_expected"] }
        public var appImagesCompared: Measured<Int> { answer["app_images_compared"] }
        public var appImagesSkipped: Measured<Int> { answer["app_images_skipped"] }
        public var appImagesUnreadable: Measured<Int> { answer["app_images_unreadable"] }
        /// Up to 64 of them by path, each with its cause.
        public var appImagesNotCompared: Measured<[String: String]> { answer["app_images_not_compared"] }
        public var appLibsDiff: Measured<Int> { answer["app_libs_diff"] }
        /// Separated by commas.
        public var diffedLibs: Measured<String> { answer["diffed_libs"] }
        /// This and the next are telemetry, and no sign of tampering.
        public var appSegmentComparedBytes: Measured<Int> { answer["app_segment_compared_bytes"] }
        public var appSegmentDiffBytes: Measured<Int> { answer["app_segment_diff_bytes"] }

        public var systemImagesUnreadable: Measured<Int> { answer["system_images_unreadable"] }
        public var systemBucketReason: Measured<String> { answer["system_bucket_reason"] }
        public var diffBytes: Measured<Int> { systemFigure("diff_bytes") }
        public var coreComparedBytes: Measured<Int> { systemFigure("core_compared_bytes") }
        public var coreDiffBytes: Measured<Int> { systemFigure("core_diff_bytes") }
        public var extComparedBytes: Measured<Int> { systemFigure("ext_compared_bytes") }
        public var extDiffBytes: Measured<Int> { systemFigure("ext_diff_bytes") }
        public var extLibsDiff: Measured<Int> { systemFigure("ext_libs_diff") }

        /// No app can read the system's libraries, so the 0 that phones send for them is not a measurement.
        private func systemFigure(_ field: String) -> Measured<Int> {
            answer[field].reading(0, as: .unsupported)
        }
    }

    /// The model and its system.
    public struct Device: Sendable {
        public let answer: ProbeAnswer

        public var osVersion: Measured<String> { answer["os_version"] }
        public var osBuild: Measured<String> { answer["os_build"] }
        public var modelIdentifier: Measured<String> { answer["model_identifier"] }
        public var pageSize: Measured<Int> { answer["page_size"] }
    }

    /// VPN, proxy and interfaces.
    public struct Network: Sendable {
        public let answer: ProbeAnswer

        /// Guessed from the names in ``scopedInterfaces``.
        public var vpnActive: Measured<Bool> { answer["vpn_active"] }
        public var httpProxyConfigured: Measured<Bool> { answer["http_proxy_configured"] }
        public var scopedInterfaces: Measured<[String]> { answer.list("scoped_interfaces") }
    }
}
