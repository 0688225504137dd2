import NecessaryCore

// The personal probes about other apps on an Android phone.
extension FindingList {
    mutating func readOtherApps(_ android: AndroidProbes) {
        readAccessibility(android.accessibility)
        add(.sideloadedListener, ifAny: android.notificationAccess.listeners.evidence?.sideloaded, "listeners")

        let access = android.otherAccess
        add(.remoteControlApp, ifAny: access.remoteAccessApps.evidence?.map(\.package), "remote_access_apps")
        add(.sideloadedAdmin, ifAny: access.deviceAdmins.evidence?.sideloaded, "device_admins")
        add(.sideloadedPhoneApp, ifAny: access.callApp.evidence.map { [$0].sideloaded }, "call_app")
        add(.sideloadedPhoneApp, ifAny: access.smsApp.evidence.map { [$0].sideloaded }, "sms_app")
    }

    private mutating func readAccessibility(_ probe: AndroidProbes.Accessibility) {
        let services = probe.services.evidence ?? []
        add(.accessibilityService, ifAny: services.map(\.package), "services")
        add(.sideloadedService, ifAny: services.sideloaded, "services")
        add(.sideloadedService, ifAny: probe.keyboard.evidence.map { [$0].sideloaded }, "keyboard")
        add(.hiddenService, ifAny: probe.settingsOnly.evidence, "settings_only")

        add(.injectedInput, ifAny: probe.touchesInjected, "touches_injected")
        add(.injectedInput, ifAny: probe.clicksWithoutTouch, "clicks_without_touch")
        guard probe.touchesInjected.evidence ?? 0 > 0 || probe.clicksWithoutTouch.evidence ?? 0 > 0 else { return }
        let drivers = services.sideloaded.filter { probe.gestureServices.names($0) }
        add(.drivenBySideloadedService, ifAny: drivers.filter { !probe.toolServices.names($0) }, "gesture_services")
        add(.drivenBySideloadedTool, ifAny: drivers.filter { probe.toolServices.names($0) }, "tool_services")
    }
}

private let appStores: Set<String> = [
    "com.android.vending", "com.sec.android.app.samsungapps", "com.amazon.venezia", "com.huawei.appmarket",
    "com.hihonor.appmarket", "com.xiaomi.market", "com.xiaomi.mipicks", "com.heytap.market", "com.oppo.market",
    "com.vivo.appstore", "com.bbk.appstore", "org.fdroid.fdroid",
]

extension [AndroidProbes.InstalledApp] {
    /// The packages that are known to come from neither the system nor a store.
    fileprivate var sideloaded: [String] {
        filter { $0.system.evidence == false && $0.installer.evidence.map(appStores.contains) == false }.map(\.package)
    }
}

extension Measured<[String]> {
    /// Whether a component in the list belongs to `package`: it is `package/class`, or a class under the package.
    fileprivate func names(_ package: String) -> Bool {
        evidence?.contains { $0.hasPrefix(package + ($0.contains("/") ? "/" : ".")) } == true
    }
}
