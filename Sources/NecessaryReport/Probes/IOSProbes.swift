/// The probes of a report from iOS. One that the report lacks is here too, with nothing measured.
public struct IOSProbes: Sendable {
    let report: ScanReport

    public var appIdentity: AppIdentity { .init(answer: report.answer(to: .appIdentity)) }
    public var codeSigning: CodeSigning { .init(answer: report.answer(to: .codeSigning)) }
    public var debugger: Debugger { .init(answer: report.answer(to: .debugger)) }
    public var jailbreakFiles: JailbreakFiles { .init(answer: report.answer(to: .jailbreakFiles)) }
    public var sandbox: Sandbox { .init(answer: report.answer(to: .sandbox)) }
    public var dyldImages: DyldImages { .init(answer: report.answer(to: .dyldImages)) }
    public var environment: Environment { .init(answer: report.answer(to: .environment)) }
    public var simulator: Simulator { .init(answer: report.answer(to: .simulator)) }
    public var codeIntegrity: CodeIntegrity { .init(answer: report.answer(to: .codeIntegrity)) }
    public var device: Device { .init(answer: report.answer(to: .device)) }
    public var network: Network { .init(answer: report.answer(to: .network)) }
    public var runtime: SharedProbes.Runtime { .init(answer: report.answer(to: .runtime)) }

    public var localAddresses: SharedProbes.LocalAddresses { .init(answer: report.answer(to: .localAddresses)) }
    public var accessibility: ProbeAnswer { report.answer(to: .accessibility) }
    public var notificationAccess: ProbeAnswer { report.answer(to: .notificationAccess) }
    public var otherAccess: ProbeAnswer { report.answer(to: .otherAccess) }
    public var screenCapture: SharedProbes.ScreenCapture { .init(answer: report.answer(to: .screenCapture)) }
    public var location: SharedProbes.Location { .init(answer: report.answer(to: .location)) }
    public var mockLocation: SharedProbes.MockLocation { .init(answer: report.answer(to: .mockLocation)) }
}
