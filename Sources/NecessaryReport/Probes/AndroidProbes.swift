/// The probes of a report from Android. One that the report lacks is here too, with nothing measured.
public struct AndroidProbes: Sendable {
    let report: ScanReport

    public var appIdentity: AppIdentity { .init(answer: report.answer(to: .appIdentity)) }
    public var appHost: AppHost { .init(answer: report.answer(to: .appHost)) }
    public var debugState: DebugState { .init(answer: report.answer(to: .debugState)) }
    public var tracer: Tracer { .init(answer: report.answer(to: .tracer)) }
    public var runtimeMaps: RuntimeMaps { .init(answer: report.answer(to: .runtimeMaps)) }
    public var fridaPorts: FridaPorts { .init(answer: report.answer(to: .fridaPorts)) }
    public var instrumentationThreads: InstrumentationThreads {
        .init(answer: report.answer(to: .instrumentationThreads))
    }
    public var execMappings: ExecMappings { .init(answer: report.answer(to: .execMappings)) }
    public var codeIntegrity: CodeIntegrity { .init(answer: report.answer(to: .codeIntegrity)) }

    public var rootFiles: RootFiles { .init(answer: report.answer(to: .rootFiles)) }
    public var rootShell: RootShell { .init(answer: report.answer(to: .rootShell)) }
    public var systemProperties: SystemProperties { .init(answer: report.answer(to: .systemProperties)) }
    public var selinux: SELinux { .init(answer: report.answer(to: .selinux)) }
    public var mounts: Mounts { .init(answer: report.answer(to: .mounts)) }
    public var developerSettings: DeveloperSettings { .init(answer: report.answer(to: .developerSettings)) }
    public var emulator: Emulator { .init(answer: report.answer(to: .emulator)) }
    public var device: Device { .init(answer: report.answer(to: .device)) }
    public var network: Network { .init(answer: report.answer(to: .network)) }
    public var runtime: SharedProbes.Runtime { .init(answer: report.answer(to: .runtime)) }

    public var localAddresses: SharedProbes.LocalAddresses { .init(answer: report.answer(to: .localAddresses)) }
    public var accessibility: Accessibility { .init(answer: report.answer(to: .accessibility)) }
    public var notificationAccess: NotificationAccess { .init(answer: report.answer(to: .notificationAccess)) }
    public var otherAccess: OtherAccess { .init(answer: report.answer(to: .otherAccess)) }
    public var screenCapture: SharedProbes.ScreenCapture { .init(answer: report.answer(to: .screenCapture)) }
    public var location: SharedProbes.Location { .init(answer: report.answer(to: .location)) }
    public var mockLocation: SharedProbes.MockLocation { .init(answer: report.answer(to: .mockLocation)) }
}
