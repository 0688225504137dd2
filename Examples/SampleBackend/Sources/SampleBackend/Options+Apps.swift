import NecessaryServer

extension Options {
    /// The apps of `--ios-app` and `--android-app`.
    func apps() throws -> [PhoneApp] {
        let apple = try appleApps.map { text in
            guard let app = AppleApp(appID: text) else { throw StartError("--ios-app takes TEAM.bundle.id") }
            return PhoneApp.ios(bundleID: app.bundleID, teamID: app.teamID, isOnAppStore: false)
        }
        let android = androidApps.map { text in
            let package = text.prefix { $0 != ":" }
            return PhoneApp.android(package: String(package), signers: [String(text.dropFirst(package.count + 1))])
        }
        return apple + android
    }
}
