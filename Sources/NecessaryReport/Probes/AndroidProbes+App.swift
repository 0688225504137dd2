import NecessaryCore

// The app: what was installed, and what its process looks like.
extension AndroidProbes {
    /// The installed package, its files and its signers.
    public struct AppIdentity: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The app's application ID.
        public var packageName: Measured<String> { answer["package_name"] }
        /// The version that people see.
        public var versionName: Measured<String> { answer["version_name"] }
        /// The number by which Android orders the app's builds.
        public var versionCode: Measured<Int> { answer["version_code"] }
        /// The SHA-256 of the base APK alone, without its splits.
        public var apkSHA256: Measured<Bytes32> { answer["apk_sha256"] }
        /// The app's split APKs, in order of name. They differ from phone to phone.
        public var splitAPKs: Measured<[SplitAPK]> { answer.list("split_apks") }
        /// The SHA-256 of each of the app's signing certificates. After a key rotation this holds the earlier
        /// certificates too.
        public var certSHA256: Measured<[Bytes32]> { answer.list("cert_sha256") }
        /// The SHA-256 of each certificate that signs the app at present.
        public var currentSigners: Measured<[Bytes32]> { answer.list("current_signers") }
        /// The SHA-256 of each certificate in the app's history of key rotations, the oldest first.
        public var signingLineage: Measured<[Bytes32]> { answer.list("signing_lineage") }
        /// Whether the app's build lets a debugger attach.
        public var debuggable: Measured<Bool> { answer["debuggable"] }
        /// Whether the app lets Android back its data up.
        public var allowBackup: Measured<Bool> { answer["allow_backup"] }
        /// The path of the base APK.
        public var sourceDir: Measured<String> { answer["source_dir"] }

        /// The package that installed the app. A measured `nil` means that no installer is on record, as after `adb
        /// install`.
        public var installerPackage: Measured<String?> {
            answer.raw("installer_package").decoded { $0.kind == .null ? .some(nil) : $0.string.map(Optional.some) }
        }
    }

    /// One of the app's further APK files.
    public struct SplitAPK: Hashable, FieldValue, Sendable {
        /// The split's name.
        public let name: String
        /// The SHA-256 of the split's file.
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
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Where the app's own package file lies.
        public var loadedFrom: Measured<PackageLocation> { answer["loaded_from"] }
        /// Where the app's private files lie.
        public var dataFolder: Measured<DataFolder> { answer["data_folder"] }
        /// Whether the process runs under the app's own user ID. An app that runs this one can fake that.
        public var uidMatches: Measured<Bool> { answer["uid_matches"] }
        /// The other apps that share the process's user ID, at most 32.
        public var uidOtherApps: Measured<[String]> { answer.list("uid_other_apps") }
        /// The other apps whose libraries `LD_PRELOAD` names, at most 32.
        public var preloadOtherApps: Measured<[String]> { answer.list("preload_other_apps") }
        /// The other apps whose private code files are mapped into the process, at most 32.
        public var otherAppCode: Measured<[String]> { answer.list("other_app_code") }
        /// Whether one of the lists had more apps than it holds.
        public var truncated: Measured<Bool> { answer["truncated"] }
    }

    /// Where the app's code was loaded from.
    @nonexhaustive public enum PackageLocation: String, CaseIterable, FieldValue, Sendable {
        /// The place where Android installs apps.
        case installed
        /// A system partition.
        case system
        /// Another app's private folder, as under an app cloner.
        case anotherApp = "another_app"
        /// Any other place.
        case elsewhere
    }

    /// Where the app's data is kept.
    @nonexhaustive public enum DataFolder: String, CaseIterable, FieldValue, Sendable {
        /// The app's own folder.
        case own
        /// A place inside another app's folder, as under an app cloner.
        case anotherApp = "another_app"
        /// Any other place.
        case elsewhere
    }

    /// The Java debugger. ``Tracer`` covers native ones.
    public struct DebugState: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether a Java debugger is attached.
        public var debuggerConnected: Measured<Bool> { answer["debugger_connected"] }
        /// Whether the app waits for a Java debugger to attach.
        public var waitingForDebugger: Measured<Bool> { answer["waiting_for_debugger"] }
        /// Whether the Java debugger's thread runs. It also does in debuggable and profileable builds.
        public var jdwpThread: Measured<Bool> { answer["jdwp_thread"] }
    }

    /// Whether another process traces the app.
    public struct Tracer: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The ID of the process that traces the app, or 0 if none does.
        public var tracerPID: Measured<Int> { answer["tracer_pid"] }
        /// The process's seccomp mode. The -1 of a system that does not give it reads as not measured.
        public var seccomp: Measured<Int> { answer["seccomp"].reading(-1, as: .unsupported) }
        /// The process's `NoNewPrivs` flag. The -1 of a system that does not give it reads as not measured.
        public var noNewPrivs: Measured<Int> { answer["no_new_privs"].reading(-1, as: .unsupported) }
    }

    /// Names of hooking tools in the memory map. A renamed tool does not show here.
    public struct RuntimeMaps: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The names of tools that were found in the map.
        public var suspiciousTokens: Measured<[String]> { answer.list("suspicious_tokens") }
        /// How many lines of the map hold such a name.
        public var suspiciousLineCount: Measured<Int> { answer["suspicious_line_count"] }
        /// How many lines of the map were read.
        public var mapsLines: Measured<Int> { answer["maps_lines"] }
    }

    /// Which of Frida's usual ports are open on the phone.
    public struct FridaPorts: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The ports that accepted a connection.
        public var openPorts: Measured<[Int]> { answer.list("open_ports") }
    }

    /// Threads that are named like those of instrumentation tools.
    public struct InstrumentationThreads: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// The threads that are named like Frida's own.
        public var fridaThreads: Measured<[String]> { answer.list("frida_threads") }
        /// The threads that are named like GLib's. Frida brings GLib, and so do a few honest apps.
        public var glibThreads: Measured<[String]> { answer.list("glib_threads") }
        /// The names of tools that were found in threads' names.
        public var tokenThreads: Measured<[String]> { answer.list("token_threads") }
        /// How many threads were read.
        public var threadCount: Measured<Int> { answer["thread_count"] }
    }

    /// Executable memory that is also writable (`wx`), whose file is gone, or that never had a file.
    public struct ExecMappings: Sendable {
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// How many mappings are both writable and executable.
        public var wxMappings: Measured<Int> { answer["wx_mappings"] }
        /// The total size of the writable and executable mappings.
        public var wxBytes: Measured<Int> { answer["wx_bytes"] }
        /// The size of the smallest writable and executable mapping.
        public var wxSmallestBytes: Measured<Int> { answer["wx_smallest_bytes"] }
        /// The size of the largest writable and executable mapping.
        public var wxLargestBytes: Measured<Int> { answer["wx_largest_bytes"] }
        /// How many executable mappings come from a deleted file, apart from the app's own code and the JIT's.
        public var deletedExecMappings: Measured<Int> { answer["deleted_exec_mappings"] }
        /// How many mappings of deleted files are the app's own code, as after Android has compiled it anew.
        public var deletedExecOwnCode: Measured<Int> { answer["deleted_exec_own_code"] }
        /// How many mappings of deleted files belong to the JIT compiler. Honest phones have some.
        public var deletedExecJIT: Measured<Int> { answer["deleted_exec_jit"] }
        /// How many executable mappings have no file, but a label. Honest phones have some.
        public var anonExecLabeled: Measured<Int> { answer["anon_exec_labeled"] }
        /// How many executable mappings have neither a file nor a label.
        public var anonExecUnlabeled: Measured<Int> { answer["anon_exec_unlabeled"] }
        /// The total size of the executable mappings that have neither a file nor a label.
        public var anonExecUnlabeledBytes: Measured<Int> { answer["anon_exec_unlabeled_bytes"] }
        /// How many lines of the memory map were read.
        public var mapsLines: Measured<Int> { answer["maps_lines"] }
        /// Some of the mappings that were counted, as text.
        public var samples: Measured<[String]> { answer.list("samples") }

        /// The writable and executable mappings, counted by size.
        public var wxSizeClasses: Measured<[SizeClass]> {
            answer.raw("wx_size_classes").decoded { $0.string.flatMap(SizeClass.list(from:)) }
        }
    }

    /// How many writable and executable mappings have one size.
    public struct SizeClass: Hashable, Sendable {
        /// The size of each of the mappings.
        public let bytes: Int
        /// How many mappings have that size.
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
        /// The probe's status, its error and the parts that it could not read.
        public let answer: ProbeAnswer

        /// Whether the comparison ran. If it did not, ``ProbeAnswer/reason`` says why.
        public var checked: Measured<Bool> { answer["checked"] }
        /// The comparison of the C library and the Android runtime.
        public var core: ComparedCode { ComparedCode(answer: answer, region: .core) }
        /// The comparison of other system libraries that hooks favour.
        public var ext: ComparedCode { ComparedCode(answer: answer, region: .ext) }
        /// The comparison of the app's own native code.
        public var app: ComparedCode { ComparedCode(answer: answer, region: .app) }
        /// A second spelling of `core.diffBytes`, which a phone need not send.
        public var coreDiffBytes: Measured<Int> { answer["core_diff_bytes"] }
        /// How many libraries of ``ext`` differ from their files.
        public var extLibsDiff: Measured<Int> { answer["ext_libs_diff"] }
        /// How many libraries of ``app`` differ from their files.
        public var appLibsDiff: Measured<Int> { answer["app_libs_diff"] }
        /// The libraries that differ from their files, separated by commas.
        public var diffedLibs: Measured<String> { answer["diffed_libs"] }
        /// How many of the app's executable files belong to no region, and so were not compared.
        public var appOutsideCount: Measured<Int> { answer["app_outside_count"] }
        /// The names of up to 32 of the files that ``appOutsideCount`` counts.
        public var appOutsideFiles: Measured<[String]> { answer.list("app_outside_files") }
        /// How often the collector could not put a page's protection back after reading it.
        public var protectRestoreFailures: Measured<Int> { answer["protect_restore_failures"] }
        /// How many regions of execute-only memory the collector made readable, to compare them.
        public var xomRegionsUnlocked: Measured<Int> { answer["xom_regions_unlocked"] }
        /// How many regions of execute-only memory the collector could not read.
        public var xomRegionsUnreadable: Measured<Int> { answer["xom_regions_unreadable"] }
        /// How long the comparison took.
        public var elapsedMilliseconds: Measured<Int> { answer["elapsed_ms"] }
    }
}
