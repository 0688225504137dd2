import NecessaryTesting

extension FindingCase {
    static let personal: [Self] = [
        Self("a screen reader", .accessibilityService, .allow, driven(from: play, isTool: true)),
        Self("its taps", .injectedInput, .allow, android.with(.accessibility, ["clicks_without_touch": 3])),
        Self(
            "a sideloaded service", .sideloadedService, .allow,
            android.with(.accessibility, ["services": [app("org.helper", from: "")]]),
            honest: android.with(.accessibility, ["services": [app("org.helper", from: nil)]])),
        Self(
            "a hiding service", .hiddenService, .secondFactor,
            android.with(.accessibility, ["settings_only": ["org.helper/.S"]])),
        Self(
            "a banking trojan", .drivenBySideloadedService, .review, driven(from: "", isTool: false),
            honest: driven(from: play, isTool: true)),
        Self(
            "a store's service that is no tool", .drivenByService, .secondFactor, driven(from: play, isTool: false),
            honest: driven(from: play, isTool: false).with(.accessibility, ["touches_injected": 0])),
        Self(
            "a service from the old phone", .drivenByService, .secondFactor, driven(from: transferTool, isTool: false)),
        Self("a service of hidden origin", .drivenByService, .secondFactor, driven(from: nil, isTool: false)),
        Self(
            "clicks with no gesture", .drivenByService, .secondFactor, clicked(by: [app("org.vault", from: play)]),
            honest: clicked(
                by: [app("org.vault", from: play), app("org.reader", from: play)], tools: ["org.reader/.Service"])),
        Self(
            "sideloaded clicks beside a tool", .drivenByService, .secondFactor,
            clicked(by: [app("org.vault", from: ""), app("org.reader", from: play)], tools: ["org.reader/.Service"])),
        Self(
            "a store's tool", .drivenByTool, .allow, driven(from: play, isTool: true),
            honest: driven(from: play, isTool: false).with(
                .accessibility, ["services": [["package": "org.helper", "system": true]]])),
        Self(
            "clicks beside an idle system service", .drivenByService, .secondFactor,
            clicked(by: [app("org.vault", from: play), ["package": "org.maker", "system": true]])),
        Self("a sideloaded screen reader", .drivenBySideloadedTool, .secondFactor, driven(from: "", isTool: true)),
        Self(
            "a listener", .sideloadedListener, .allow,
            android.with(.notificationAccess, ["listeners": [app("org.helper", from: "")]])),
        Self(
            "remote control", .remoteControlApp, .allow,
            android.with(.otherAccess, ["remote_access_apps": [app("org.helper", from: play)]])),
        Self(
            "an administrator", .sideloadedAdmin, .allow,
            android.with(.otherAccess, ["device_admins": [app("org.helper", from: "")]])),
        Self(
            "an SMS app", .sideloadedPhoneApp, .secondFactor,
            android.with(.otherAccess, ["sms_app": app("org.helper", from: "")]),
            honest: android.with(.otherAccess, ["sms_app": app("org.helper", from: play)])),
        Self(
            "an SMS app from an installer that is no store", .sideloadedPhoneApp, .secondFactor,
            android.with(.otherAccess, ["sms_app": app("org.helper", from: "com.android.packageinstaller")]),
            honest: android.with(.otherAccess, ["sms_app": app("org.helper", from: transferTool)])),
        Self(
            "a call app", .sideloadedPhoneApp, .secondFactor,
            android.with(.otherAccess, ["call_app": app("org.helper", from: "")])),
        Self("a recording", .screenCaptured, .allow, ios.with(.screenCapture, ["recording": true])),
        Self("a display", .externalDisplay, .allow, android.with(.screenCapture, ["external_displays": 1])),
        Self("a faked location", .fakedLocation, .secondFactor, android.with(.mockLocation, ["mock": true])),
        Self("a receiver", .locationAccessory, .allow, ios.with(.mockLocation, ["accessory": true])),
        Self("an old fix", .staleLocation, .allow, ios.with(.location, ["age_seconds": 86_401])),
        Self(
            "the emulator's network", .emulatorAddress, .allow,
            android.with(.localAddresses, ["addresses": [["interface": "eth0", "address": "10.0.2.15"]]])),
    ]

    private static func clicked(by services: JSONValue, tools: JSONValue = []) -> Draft {
        android.with(.accessibility, ["services": services, "tool_services": tools, "clicks_without_touch": 2])
    }

}
