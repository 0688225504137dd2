import NecessaryCore

extension IOSProbes {
    /// The bundle and its executable.
    public struct AppIdentity: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The app's bundle identifier.
        public var bundleID: Measured<String> { answer["bundle_id"] }
        /// The version that people see.
        public var versionName: Measured<String> { answer["version_name"] }
        /// The app's build number.
        public var versionCode: Measured<String> { answer["version_code"] }
        /// The size of the main executable.
        public var executableBytes: Measured<Int> { answer["executable_bytes"] }
        /// Whether the main executable is stored encrypted, as that of an App Store or TestFlight build is.
        public var executableEncrypted: Measured<Bool> { answer["executable_encrypted"] }

        /// The SHA-256 of the main executable. A phone that cannot read its executable sends empty text, which reads
        /// here as not measured.
        public var executableSHA256: Measured<Bytes32> {
            answer["executable_sha256"].reading("", as: .unread).decoded(by: Bytes32.init(hex:))
        }
    }

    /// The executable's signature. Both identifiers are empty if it has none.
    public struct CodeSigning: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The identifier under which the executable was signed, which is normally the bundle's.
        public var signingIdentifier: Measured<String> { answer["signing_identifier"] }
        /// The ID of the Apple team that signed the executable.
        public var teamIdentifier: Measured<String> { answer["team_identifier"] }
        /// Whether a debugger may attach.
        public var getTaskAllow: Measured<Bool> { answer["get_task_allow"] }
        /// Whether the executable has a signature.
        public var signed: Measured<Bool> { answer["signed"] }
        /// Whether the collector found that the executable has no signature.
        public var signatureAbsent: Measured<Bool> { answer["signature_absent"] }
        /// Why the signature could not be read. After such an error, the other fields are only defaults.
        public var signatureParseError: Measured<String> { answer["signature_parse_error"] }
        /// The flags of the signature's code directory.
        public var codeDirectoryFlags: Measured<Int> { answer["code_directory_flags"] }
        /// How many entitlements the signature grants.
        public var entitlementCount: Measured<Int> { answer["entitlement_count"] }
    }

    /// Whether a debugger is attached.
    public struct Debugger: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the system marks the app's process as traced.
        public var traced: Measured<Bool> { answer["traced"] }
    }

    /// The files that a jailbreak leaves. A path that is hidden from the app looks absent.
    public struct JailbreakFiles: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The paths of jailbreaks that exist on the phone.
        public var foundPaths: Measured<[String]> { answer.list("found_paths") }
        /// How many paths were tried.
        public var checkedCount: Measured<Int> { answer["checked_count"] }
    }

    /// Whether the sandbox holds.
    public struct Sandbox: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the app could write a file outside its sandbox.
        public var writeOutsideSandboxSucceeded: Measured<Bool> { answer["write_outside_sandbox_succeeded"] }
        /// The path that the app tried to write.
        public var probePath: Measured<String> { answer["probe_path"] }
    }

    /// Names of hooking tools among the loaded libraries. A renamed tool does not show here.
    public struct DyldImages: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The names of tools that were found in the libraries' paths.
        public var suspiciousTokens: Measured<[String]> { answer.list("suspicious_tokens") }
        /// How many loaded images have such a name.
        public var suspiciousImageCount: Measured<Int> { answer["suspicious_image_count"] }
        /// How many images are loaded.
        public var imageCount: Measured<Int> { answer["image_count"] }
    }

    /// Variables that can load code into the app.
    public struct Environment: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The value of `DYLD_INSERT_LIBRARIES`. It is empty if the variable is not set.
        public var dyldInsertLibraries: Measured<String> { answer["dyld_insert_libraries"] }
    }

    /// Whether the app runs in a simulator.
    public struct Simulator: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the app runs in the Simulator.
        public var isSimulator: Measured<Bool> { answer["is_simulator"] }
        /// The identifier of the hardware's model.
        public var model: Measured<String> { answer["model"] }
    }

    /// The app's images in memory, compared with their files. Encrypted ones are skipped.
    public struct CodeIntegrity: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether any image was compared.
        public var checked: Measured<Bool> { answer["checked"] }
        /// The comparison of the app's own images, in bytes.
        public var app: ComparedCode { ComparedCode(answer: answer, region: .app) }
        /// Whether the main executable was among the images that were compared.
        public var mainExecutableCompared: Measured<Bool> { answer["main_executable_compared"] }
        /// How many images the collector set out to compare: the sum of those compared, skipped and unreadable.
        public var appImagesExpected: Measured<Int> { answer["app_images_expected"] }
        /// How many of the app's images were compared.
        public var appImagesCompared: Measured<Int> { answer["app_images_compared"] }
        /// How many of the app's images were left out, for instance because they are encrypted.
        public var appImagesSkipped: Measured<Int> { answer["app_images_skipped"] }
        /// How many of the app's images could not be read.
        public var appImagesUnreadable: Measured<Int> { answer["app_images_unreadable"] }
        /// Up to 64 of the images that were not compared, by path, each with its cause.
        public var appImagesNotCompared: Measured<[String: String]> { answer["app_images_not_compared"] }
        /// How many of the app's images differ from their files.
        public var appLibsDiff: Measured<Int> { answer["app_libs_diff"] }
        /// The images that differ from their files, separated by commas.
        public var diffedLibs: Measured<String> { answer["diffed_libs"] }
        /// How many bytes of whole `__TEXT` segments were compared. This is only telemetry.
        public var appSegmentComparedBytes: Measured<Int> { answer["app_segment_compared_bytes"] }
        /// How many bytes differ across whole `__TEXT` segments. This is telemetry, and no sign of tampering.
        public var appSegmentDiffBytes: Measured<Int> { answer["app_segment_diff_bytes"] }

        /// How many of the system's images could not be read.
        public var systemImagesUnreadable: Measured<Int> { answer["system_images_unreadable"] }
        /// Why the system's libraries have no figures.
        public var systemBucketReason: Measured<String> { answer["system_bucket_reason"] }
        /// The differing bytes of system libraries. Phones send 0, which reads as not measured: see ``app`` for the
        /// app's own.
        public var diffBytes: Measured<Int> { systemFigure("diff_bytes") }
        /// The compared bytes of core system libraries. Phones send 0, which reads as not measured.
        public var coreComparedBytes: Measured<Int> { systemFigure("core_compared_bytes") }
        /// The differing bytes of core system libraries. Phones send 0, which reads as not measured.
        public var coreDiffBytes: Measured<Int> { systemFigure("core_diff_bytes") }
        /// The compared bytes of other system libraries. Phones send 0, which reads as not measured.
        public var extComparedBytes: Measured<Int> { systemFigure("ext_compared_bytes") }
        /// The differing bytes of other system libraries. Phones send 0, which reads as not measured.
        public var extDiffBytes: Measured<Int> { systemFigure("ext_diff_bytes") }
        /// How many other system libraries differ. Phones send 0, which reads as not measured.
        public var extLibsDiff: Measured<Int> { systemFigure("ext_libs_diff") }

        /// No app can read the system's libraries, so the 0 that phones send for them is not a measurement.
        private func systemFigure(_ field: String) -> Measured<Int> {
            answer[field].reading(0, as: .unsupported)
        }
    }

    /// The model and its system.
    public struct Device: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The version of iOS, such as `17.6.1`.
        public var osVersion: Measured<String> { answer["os_version"] }
        /// The ID of the system's build.
        public var osBuild: Measured<String> { answer["os_build"] }
        /// The identifier of the model, such as `iPhone15,2`.
        public var modelIdentifier: Measured<String> { answer["model_identifier"] }
        /// The size of a page of memory, in bytes.
        public var pageSize: Measured<Int> { answer["page_size"] }
    }

    /// VPN, proxy and interfaces.
    public struct Network: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether a VPN seems to be in use. It is guessed from the names in ``scopedInterfaces``.
        public var vpnActive: Measured<Bool> { answer["vpn_active"] }
        /// Whether an HTTP proxy is set.
        public var httpProxyConfigured: Measured<Bool> { answer["http_proxy_configured"] }
        /// The names of the interfaces that the system's network settings list.
        public var scopedInterfaces: Measured<[String]> { answer.list("scoped_interfaces") }
    }
}
