// The probes that read the same on both platforms.
extension FindingList {
    mutating func readNetwork(_ network: ProbeAnswer) {
        add(.vpn, if: network["vpn_active"], "vpn_active")
        add(.httpProxy, if: network["http_proxy_configured"], "http_proxy_configured")
    }

    mutating func readSurroundings(
        _ capture: SharedProbes.ScreenCapture, _ location: SharedProbes.Location, _ mock: SharedProbes.MockLocation
    ) {
        add(.screenCaptured, if: capture.recording, "recording")
        add(.externalDisplay, ifAny: capture.externalDisplays, "external_displays")
        add(.fakedLocation, if: mock.mock, "mock")
        add(.locationAccessory, if: mock.accessory, "accessory")
        if let age = location.ageSeconds.evidence, age > 86_400 { add(.staleLocation, "age_seconds is \(age)") }
    }
}
