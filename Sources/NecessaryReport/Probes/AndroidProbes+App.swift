import NecessaryCore

// The app: what was installed, and what its process looks like.
extension AndroidProbes {
    /// The installed package, its files and its signers.
    public struct AppIdentity: Sendable {
        public let answer: ProbeAnswer

        public var packageName: Measured<String> { answer["package_name"] }
        public var versionName: Measured<String> { answer["version_name"] }
        public var versionCode: Measured<Int> { answer["version_code"] }
        /// Of the base APK, which is the same on every phone. The splits are not.
        public var apkSHA256: Measured<Bytes32> { answer["apk_sha256"] }
        public var splitAPKs: Measured<[SplitAPK]> { answer.list("split_apks") }
        /// After a key rotation this holds the earlier certificates too.
        public var certSHA256: Measured<[Bytes32]> { answer.list("cert_sha256") }
        public var currentSigners: Measured<[Bytes32]> { answer.list("current_signers") }
        /// Oldest first.
        public var signingLineage: Measured<[Bytes32]> { answer.list("signing_lineage") }
        public var debuggable: Measured<Bool> { answer["debuggable"] }
        public var allowBackup: Measured<Bool> { answer["allow_backup"] }
        public var sourceDir: Measured<String> { answer["source_dir"] }

        /// A measured `nil` means that no installer is on record, as after `adb install`.
        public var installerPackage: Measured<String?> {
            answer.raw("installer_package").decoded { $0.kind == .null ? .some(nil) : $0.string.map(Optional.some) }
        }
    }

    /// One of the app's further APK files.
    public struct SplitAPK: Hashable, FieldValue, Sendable {
        public let name: String
        public let sha256: Bytes32

        init?(field: JSONView) {
            guard let name = field["name"]?.string, let sha256 = field["sha256"].flatMap(Bytes32.init(field:)) else {
                return nil
            }
            self.name = name
            self.sha256 = sha256
        }
    }

    /// Whether the app runs inside another one, as under an app cloner.
    public struct AppHost: Sendable {
        public let answer: ProbeAnswer

        public var loadedFrom: Measured<PackageLocation> { answer["loaded_from"] }
        public var dataFolder: Measured<DataFolder> { answer["data_folder"] }
        public var uidMatches: Measured<Bool> { answer["uid_matches"] }
        public var uidOtherApps: Measured<[String]> { answer.list("uid_other_apps") }
        public var preloadOtherApps: Measured<[String]> { answer.list("preload_other_apps") }
        public var otherAppCode: Measured<[String]> { answer.list("other_app_code") }
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Where the app's code was loaded from.
    @nonexhaustive public enum PackageLocation: String, CaseIterable, FieldValue, Sendable {
        case installed
        case system
        case anotherApp = "another_app"
        case elsewhere
    }

    /// Where the app's data is kept.
    @nonexhaustive public enum DataFolder: String, CaseIterable, FieldValue, Sendable {
        case own
        case anotherApp = "another_app"
        case elsewhere
    }

    /// The Java debugger. ``Tracer`` covers native ones.
    public struct DebugState: Sendable {
        public let answer: ProbeAnswer

        public var debuggerConnected: Measured<Bool> { answer["debugger_connected"] }
        public var waitingForDebugger: Measured<Bool> { answer["waiting_for_debugger"] }
        public var jdwpThread: Measured<Bool> { answer["jdwp_thread"] }
    }

    /// Whether another process traces the app.
    public struct Tracer: Sendable {
        public let answer: ProbeAnswer

        /// 0 if nothing traces the app.
        public var tracerPID: Measured<Int> { answer["tracer_pid"] }
        public var seccomp: Measured<Int> { answer["seccomp"].reading(-1, as: .unsupported) }
        public var noNewPrivs: Measured<Int> { answer["no_new_privs"].reading(-1, as: .unsupported) }
    }

    /// Names of hooking tools in the memory map. A renamed tool does not show here.
    public struct RuntimeMaps: Sendable {
        public let answer: ProbeAnswer

        public var suspiciousTokens: Measured<[String]> { answer.list("suspicious_tokens") }
        public var suspiciousLineCount: Measured<Int> { answer["suspicious_line_count"] }
        public var mapsLines: Measured<Int> { answer["maps_lines"] }
    }

    /// Which of Frida's usual ports are open on the phone.
    public struct FridaPorts: Sendable {
        public let answer: ProbeAnswer

        public var openPorts: Measured<[Int]> { answer.list("open_ports") }
    }

    /// Threads that are named like those of instrumentation tools.
    public struct InstrumentationThreads: Sendable {
        public let answer: ProbeAnswer

        public var fridaThreads: Measured<[String]> { answer.list("frida_threads") }
        public var glibThreads: Measured<[String]> { answer.list("glib_threads") }
        public var tokenThreads: Measured<[String]> { answer.list("token_threads") }
        public var threadCount: Measured<Int> { answer["thread_count"] }
    }

    /// Executable memory that is also writable (`wx`), whose file is gone, or that never had a file.
    public struct ExecMappings: Sendable {
        public let answer: ProbeAnswer

        public var wxMappings: Measured<Int> { answer["wx_mappings"] }
        public var wxBytes: Measured<Int> { answer["wx_bytes"] }
        public var wxSmallestBytes: Measured<Int> { answer["wx_smallest_bytes"] }
        public var wxLargestBytes: Measured<Int> { answer["wx_largest_bytes"] }
        public var deletedExecMappings: Measured<Int> { answer["deleted_exec_mappings"] }
        public var deletedExecOwnCode: Measured<Int> { answer["deleted_exec_own_code"] }
        public var deletedExecJIT: Measured<Int> { answer["deleted_exec_jit"] }
        public var anonExecLabeled: Measured<Int> { answer["anon_exec_labeled"] }
        public var anonExecUnlabeled: Measured<Int> { answer["anon_exec_unlabeled"] }
        public var anonExecUnlabeledBytes: Measured<Int> { answer["anon_exec_unlabeled_bytes"] }
        public var mapsLines: Measured<Int> { answer["maps_lines"] }
        public var samples: Measured<[String]> { answer.list("samples") }

        public var wxSizeClasses: Measured<[SizeClass]> {
            answer.raw("wx_size_classes").decoded { $0.string.flatMap(SizeClass.list(from:)) }
        }
    }

    /// How many writable and executable mappings have one size.
    public struct SizeClass: Hashable, Sendable {
        public let bytes: Int
        public let count: Int

        /// Reads `<bytes>:<count>,…`. A figure too large for `Int` reads as the largest one.
        static func list(from text: String) -> [SizeClass]? {
            guard !text.isEmpty else { return [] }
            var classes: [SizeClass] = []
            for entry in text.utf8.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false) {
                let parts = entry.split(separator: UInt8(ascii: ":"), omittingEmptySubsequences: false)
                guard parts.count == 2, parts.allSatisfy({ !$0.isEmpty && $0.allSatisfy(\.isASCIIDigit) }) else {
                    return nil
                }
                let figures = parts.map { Int(Substring($0)) ?? .max }
                classes.append(SizeClass(bytes: figures[0], count: figures[1]))
            }
            return classes
        }
    }

    /// Native code in memory, compared with its files. No field totals the three regions: read each.
    public struct CodeIntegrity: Sendable {
        public let answer: ProbeAnswer

        public var checked: Measured<Bool> { answer["checked"] }
        /// The C library and the Android runtime.
        public var core: ComparedCode { ComparedCode(answer: answer, region: .core) }
        /// Other system libraries that hooks favour.
        public var ext: ComparedCode { ComparedCode(answer: answer, region: .ext) }
        public var app: ComparedCode { ComparedCode(answer: answer, region: .app) }
        /// A second spelling of `core.diffBytes`, which a phone need not send.
        public var coreDiffBytes: Measured<Int> { answer["core_diff_bytes"] }
        public var extLibsDiff: Measured<Int> { answer["ext_libs_diff"] }
        public var appLibsDiff: Measured<Int> { answer["app_libs_diff"] }
        /// Separated by commas.
        public var diffedLibs: Measured<String> { answer["diffed_libs"] }
        /// Executable files of the app that belong to no region, and so were not compared.
        public var appOutsideCount: Measured<Int> { answer["app_outside_count"] }
        public var appOutsideFiles: Measured<[String]> { answer.list("app_outside_files") }
        public var protectRestoreFailures: Measured<Int> { answer["protect_restore_failures"] }
        public var xomRegionsUnlocked: Measured<Int> { answer["xom_regions_unlocked"] }
        public var xomRegionsUnreadable: Measured<Int> { answer["xom_regions_unreadable"] }
        public var elapsedMilliseconds: Measured<Int> { answer["elapsed_ms"] }
    }
}
