/// The probes of a report from iOS. One that the report lacks is here too, with nothing measured.
public struct IOSProbes: Sendable {
    let report: ScanReport

    /// The bundle and its executable.
    public var appIdentity: AppIdentity { .init(answer: report.answer(to: .appIdentity)) }
    /// The executable's signature.
    public var codeSigning: CodeSigning { .init(answer: report.answer(to: .codeSigning)) }
    /// Whether a debugger is attached.
    public var debugger: Debugger { .init(answer: report.answer(to: .debugger)) }
    /// The files that a jailbreak leaves.
    public var jailbreakFiles: JailbreakFiles { .init(answer: report.answer(to: .jailbreakFiles)) }
    /// Whether the sandbox holds.
    public var sandbox: Sandbox { .init(answer: report.answer(to: .sandbox)) }
    /// Names of hooking tools among the loaded libraries.
    public var dyldImages: DyldImages { .init(answer: report.answer(to: .dyldImages)) }
    /// Variables that can load code into the app.
    public var environment: Environment { .init(answer: report.answer(to: .environment)) }
    /// Whether the app runs in the Simulator.
    public var simulator: Simulator { .init(answer: report.answer(to: .simulator)) }
    /// The app's images in memory, compared with their files.
    public var codeIntegrity: CodeIntegrity { .init(answer: report.answer(to: .codeIntegrity)) }
    /// The model and its system.
    public var device: Device { .init(answer: report.answer(to: .device)) }
    /// VPN, proxy and interfaces.
    public var network: Network { .init(answer: report.answer(to: .network)) }
    /// The .NET runtime, if the app has one.
    public var runtime: SharedProbes.Runtime { .init(answer: report.answer(to: .runtime)) }

    /// The addresses of the phone's own interfaces. This probe is personal.
    public var localAddresses: SharedProbes.LocalAddresses { .init(answer: report.answer(to: .localAddresses)) }
    /// The status of the `accessibility` probe, which has no fields because an iOS app cannot see other apps.
    public var accessibility: ProbeAnswer { report.answer(to: .accessibility) }
    /// The status of the `notification_access` probe, which has no fields because an iOS app cannot see other apps.
    public var notificationAccess: ProbeAnswer { report.answer(to: .notificationAccess) }
    /// The status of the `other_access` probe, which has no fields because an iOS app cannot see other apps.
    public var otherAccess: ProbeAnswer { report.answer(to: .otherAccess) }
    /// Whether the screen is recorded or shown elsewhere. This probe is personal.
    public var screenCapture: SharedProbes.ScreenCapture { .init(answer: report.answer(to: .screenCapture)) }
    /// The phone's last location fix. This probe is personal.
    public var location: SharedProbes.Location { .init(answer: report.answer(to: .location)) }
    /// Whether the last location fix was faked. This probe is personal.
    public var mockLocation: SharedProbes.MockLocation { .init(answer: report.answer(to: .mockLocation)) }
}
