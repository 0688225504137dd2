/// What is known of a finding before any phone shows it.
struct FindingKind: Sendable {
    /// What the finding is about. One attack gives several findings of one subject, so they do not add up.
    enum Subject: Sendable {
        case app, process, system, surroundings
    }

    let code: ScanFinding.Code
    let weight: ScanFinding.Weight
    let subject: Subject
    let probes: [ProbeName]

    private init(_ code: ScanFinding.Code, _ weight: ScanFinding.Weight, _ subject: Subject, from probes: ProbeName...)
    {
        self.code = code
        self.weight = weight
        self.subject = subject
        self.probes = probes
    }

    static let byCode: [ScanFinding.Code: FindingKind] = Dictionary(all.map { ($0.code, $0) }) { first, _ in first }

    static let all: [FindingKind] = [
        Self(.unknownApp, .strong, .app, from: .appIdentity),
        Self(.foreignSigner, .strong, .app, from: .appIdentity, .codeSigning),
        Self(.foreignSigningIdentifier, .strong, .app, from: .codeSigning),
        Self(.signerRotated, .common, .app, from: .appIdentity),
        Self(.unknownBuild, .strong, .app, from: .appIdentity),
        Self(.newerBuild, .moderate, .app, from: .appIdentity),
        Self(.storeVariant, .common, .app, from: .appIdentity),
        Self(.unexpectedVariant, .moderate, .app, from: .appIdentity),
        Self(.executableSizeChanged, .strong, .app, from: .appIdentity),
        Self(.splitChanged, .strong, .app, from: .appIdentity),
        Self(.unknownSplit, .moderate, .app, from: .appIdentity),
        Self(.otherInstaller, .weak, .app, from: .appIdentity),
        Self(.unencryptedStoreApp, .moderate, .app, from: .appIdentity, .codeIntegrity),
        Self(.appDebuggable, .strong, .app, from: .appIdentity, .codeSigning),
        Self(.runtimeChanged, .moderate, .app, from: .runtime),
        Self(.codeChanged, .strong, .process, from: .codeIntegrity),
        Self(.extraCode, .strong, .process, from: .codeIntegrity),
        Self(.moreNativeCode, .moderate, .process, from: .codeIntegrity),
        Self(.hookLibrary, .strong, .process, from: .runtimeMaps, .dyldImages),
        Self(.ambiguousLibrary, .weak, .process, from: .dyldImages),
        Self(.insertedLibrary, .strong, .process, from: .environment),
        Self(.fridaPort, .strong, .process, from: .fridaPorts),
        Self(.hookThread, .strong, .process, from: .instrumentationThreads),
        Self(.glibThread, .weak, .process, from: .instrumentationThreads),
        Self(.deletedCode, .moderate, .process, from: .execMappings),
        Self(.excessExecutableMemory, .strong, .process, from: .execMappings),
        Self(.oddExecutableMemory, .strong, .process, from: .execMappings),
        Self(.unexplainedExecutableMemory, .moderate, .process, from: .execMappings),
        Self(.unvettedExecutableMemory, .common, .process, from: .execMappings),
        Self(.debugger, .strong, .process, from: .debugState, .tracer, .debugger),
        Self(.debuggerThread, .strong, .process, from: .debugState),
        Self(.unexplainedDebuggerThread, .moderate, .process, from: .debugState),
        Self(.appCloner, .strong, .process, from: .appHost),
        Self(.sharedUserID, .moderate, .process, from: .appHost),
        Self(.unusualAppLocation, .weak, .process, from: .appHost),
        Self(.rootFiles, .strong, .system, from: .rootFiles),
        Self(.busybox, .weak, .system, from: .rootFiles),
        Self(.suCommand, .strong, .system, from: .rootShell),
        Self(.writableSystem, .moderate, .system, from: .mounts),
        Self(.selinuxOff, .moderate, .system, from: .selinux),
        Self(.insecureBuild, .weak, .system, from: .systemProperties, .rootFiles),
        Self(.bootloaderUnlocked, .weak, .system, from: .systemProperties),
        Self(.ownerSignedSystem, .common, .system, from: .systemProperties),
        Self(.emulator, .strong, .system, from: .emulator, .simulator),
        Self(.virtualComputer, .moderate, .system, from: .emulator),
        Self(.jailbreakFiles, .strong, .system, from: .jailbreakFiles),
        Self(.macFiles, .moderate, .system, from: .jailbreakFiles),
        Self(.sandboxBroken, .strong, .system, from: .sandbox),
        Self(.developerOptions, .common, .system, from: .developerSettings),
        Self(.vpn, .common, .system, from: .network),
        Self(.httpProxy, .common, .system, from: .network),
        Self(.oldSecurityPatch, .common, .system, from: .device),
        Self(
            .collectorFalseAlarm, .common, .system, from: .runtimeMaps, .dyldImages, .instrumentationThreads,
            .rootShell, .codeIntegrity),
        Self(.signerChanged, .strong, .app, from: .appIdentity, .codeSigning),
        Self(.changedWithoutUpdate, .strong, .app, from: .appIdentity),
        Self(.olderBuild, .moderate, .app, from: .appIdentity),
        Self(.olderSystem, .moderate, .system, from: .device),
        Self(.modelChanged, .strong, .system, from: .device),
        Self(.olderCollector, .moderate, .app, from: .appIdentity),
        Self(.silentProbe, .moderate, .process, from: .device),
        Self(.intermittentFinding, .moderate, .process, from: .device),
        Self(.recentlyDriven, .moderate, .surroundings, from: .accessibility),
        Self(.accessibilityService, .common, .surroundings, from: .accessibility),
        Self(.injectedInput, .common, .surroundings, from: .accessibility),
        Self(.sideloadedService, .weak, .surroundings, from: .accessibility),
        Self(.hiddenService, .moderate, .surroundings, from: .accessibility),
        Self(.drivenBySideloadedService, .strong, .surroundings, from: .accessibility),
        Self(.drivenBySideloadedTool, .moderate, .surroundings, from: .accessibility),
        Self(.drivenByService, .moderate, .surroundings, from: .accessibility),
        Self(.drivenByTool, .common, .surroundings, from: .accessibility),
        Self(.sideloadedListener, .weak, .surroundings, from: .notificationAccess),
        Self(.remoteControlApp, .weak, .surroundings, from: .otherAccess),
        Self(.sideloadedAdmin, .weak, .surroundings, from: .otherAccess),
        Self(.sideloadedPhoneApp, .moderate, .surroundings, from: .otherAccess),
        Self(.screenCaptured, .weak, .surroundings, from: .screenCapture),
        Self(.externalDisplay, .common, .surroundings, from: .screenCapture),
        Self(.fakedLocation, .moderate, .surroundings, from: .mockLocation),
        Self(.locationAccessory, .common, .surroundings, from: .mockLocation),
        Self(.staleLocation, .common, .surroundings, from: .location),
        Self(.emulatorAddress, .weak, .surroundings, from: .localAddresses),
    ]
}

extension ScanFinding.Code {
    private static let ofServicesThatMayType: Set<Self> = [
        .drivenBySideloadedService, .drivenBySideloadedTool, .drivenByService, .drivenByTool, .recentlyDriven,
        .sideloadedService, .hiddenService,
    ]

    /// Whether a service may be reading and typing the PIN, so that only a finger or a face shows that a person is
    /// there.
    package var rulesOutPIN: Bool { Self.ofServicesThatMayType.contains(self) }
}
