/// The probes of a report from Android. One that the report lacks is here too, with nothing measured.
public struct AndroidProbes: Sendable {
    let report: ScanReport

    /// The installed package, its files and its signers.
    public var appIdentity: AppIdentity { .init(answer: report.answer(to: .appIdentity)) }
    /// Whether the app runs inside another one.
    public var appHost: AppHost { .init(answer: report.answer(to: .appHost)) }
    /// Whether a Java debugger is at work.
    public var debugState: DebugState { .init(answer: report.answer(to: .debugState)) }
    /// Whether another process traces the app.
    public var tracer: Tracer { .init(answer: report.answer(to: .tracer)) }
    /// Names of hooking tools in the memory map.
    public var runtimeMaps: RuntimeMaps { .init(answer: report.answer(to: .runtimeMaps)) }
    /// Which of Frida's usual ports are open.
    public var fridaPorts: FridaPorts { .init(answer: report.answer(to: .fridaPorts)) }
    /// Threads that are named like those of instrumentation tools.
    public var instrumentationThreads: InstrumentationThreads {
        .init(answer: report.answer(to: .instrumentationThreads))
    }
    /// Executable memory that is writable or has no file.
    public var execMappings: ExecMappings { .init(answer: report.answer(to: .execMappings)) }
    /// Native code in memory, compared with its files.
    public var codeIntegrity: CodeIntegrity { .init(answer: report.answer(to: .codeIntegrity)) }

    /// The files of rooting tools.
    public var rootFiles: RootFiles { .init(answer: report.answer(to: .rootFiles)) }
    /// Whether there is an `su` command.
    public var rootShell: RootShell { .init(answer: report.answer(to: .rootShell)) }
    /// Properties of the boot and the build.
    public var systemProperties: SystemProperties { .init(answer: report.answer(to: .systemProperties)) }
    /// What the app can see of SELinux.
    public var selinux: SELinux { .init(answer: report.answer(to: .selinux)) }
    /// How the system partitions are mounted.
    public var mounts: Mounts { .init(answer: report.answer(to: .mounts)) }
    /// Developer options and USB debugging.
    public var developerSettings: DeveloperSettings { .init(answer: report.answer(to: .developerSettings)) }
    /// Signs that this is no real phone.
    public var emulator: Emulator { .init(answer: report.answer(to: .emulator)) }
    /// The model and its system.
    public var device: Device { .init(answer: report.answer(to: .device)) }
    /// VPN, proxy and interfaces.
    public var network: Network { .init(answer: report.answer(to: .network)) }
    /// The .NET runtime, if the app has one.
    public var runtime: SharedProbes.Runtime { .init(answer: report.answer(to: .runtime)) }

    /// The addresses of the phone's own interfaces. This probe is personal.
    public var localAddresses: SharedProbes.LocalAddresses { .init(answer: report.answer(to: .localAddresses)) }
    /// Services that can read the screen or act on it. This probe is personal.
    public var accessibility: Accessibility { .init(answer: report.answer(to: .accessibility)) }
    /// Apps that can read notifications. This probe is personal.
    public var notificationAccess: NotificationAccess { .init(answer: report.answer(to: .notificationAccess)) }
    /// Device administrators, remote access, and the apps for calls and text messages. This probe is personal.
    public var otherAccess: OtherAccess { .init(answer: report.answer(to: .otherAccess)) }
    /// Whether the screen is recorded or shown elsewhere. This probe is personal.
    public var screenCapture: SharedProbes.ScreenCapture { .init(answer: report.answer(to: .screenCapture)) }
    /// The phone's last location fix. This probe is personal.
    public var location: SharedProbes.Location { .init(answer: report.answer(to: .location)) }
    /// Whether the last location fix was faked. This probe is personal.
    public var mockLocation: SharedProbes.MockLocation { .init(answer: report.answer(to: .mockLocation)) }
}
