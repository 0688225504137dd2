import NecessaryCore

// The personal probes about other apps on an Android phone.
extension FindingList {
    private typealias App = AndroidProbes.InstalledApp

    mutating func readOtherApps(_ android: AndroidProbes) {
        readAccessibility(android.accessibility)
        add(.sideloadedListener, ifSideloaded: android.notificationAccess.listeners.evidence, "listeners")

        let access = android.otherAccess
        add(.remoteControlApp, ifAny: access.remoteAccessApps.evidence?.map(\.package), "remote_access_apps")
        add(.sideloadedAdmin, ifSideloaded: access.deviceAdmins.evidence, "device_admins")
        add(.sideloadedPhoneApp, ifSideloaded: access.callApp.evidence.map { [$0] }, "call_app")
        add(.sideloadedPhoneApp, ifSideloaded: access.smsApp.evidence.map { [$0] }, "sms_app")
    }

    private mutating func readAccessibility(_ probe: AndroidProbes.Accessibility) {
        let services = probe.services.evidence ?? []
        add(.accessibilityService, ifAny: services.map(\.package), "services")
        add(.sideloadedService, ifSideloaded: services, "services")
        add(.sideloadedService, ifSideloaded: probe.keyboard.evidence.map { [$0] }, "keyboard")
        add(.hiddenService, ifAny: probe.settingsOnly.evidence, "settings_only")

        add(.injectedInput, ifAny: probe.touchesInjected, "touches_injected")
        add(.injectedInput, ifAny: probe.clicksWithoutTouch, "clicks_without_touch")
        guard has(.injectedInput) else { return }
        let hasAssistiveService = services.contains { service in
            probe.toolServices.names(service)
                || (service.system.evidence == true && probe.gestureServices.names(service))
        }
        for service in services where service.system.evidence != true {
            guard let code = drivingCode(of: service, in: probe, besideAssistive: hasAssistiveService) else { continue }
            add(code, service.package)
        }
    }

    /// The finding for a service that may have injected the input, since the counts do not say which one did. It is
    /// `nil` for a service that cannot have, or if another explains the input better.
    private func drivingCode(of service: App, in probe: AndroidProbes.Accessibility, besideAssistive: Bool)
        -> ScanFinding.Code?
    {
        let isTool = probe.toolServices.names(service)
        let isSideloaded = isSideloaded(service)
        let makesGestures = probe.gestureServices.names(service)
        // Any service can click a button without a gesture.
        let hasClicks = (probe.clicksWithoutTouch.evidence ?? 0) > 0
        let mayHaveClicked = hasClicks && (isTool || isSideloaded || !besideAssistive)
        guard makesGestures || mayHaveClicked || probe.gestureServices.evidence == nil else { return nil }

        if isTool { return isSideloaded ? .drivenBySideloadedTool : .drivenByTool }
        return isSideloaded && makesGestures ? .drivenBySideloadedService : .drivenByService
    }

    /// Whether the app is known to come from neither the system nor a store.
    private func isSideloaded(_ app: App) -> Bool {
        app.system.evidence == false && app.installer.evidence.map(releases.isStoreOrTransferTool) == false
    }

    private mutating func add(_ code: ScanFinding.Code, ifSideloaded apps: [App]?, _ field: String) {
        add(code, ifAny: apps?.filter(isSideloaded).map(\.package), field)
    }
}

extension Measured<[String]> {
    /// Whether a component in the list belongs to the app: it is `package/class`, or a class under the package.
    fileprivate func names(_ app: AndroidProbes.InstalledApp) -> Bool {
        evidence?.contains { $0.hasPrefix(app.package + ($0.contains("/") ? "/" : ".")) } == true
    }
}
