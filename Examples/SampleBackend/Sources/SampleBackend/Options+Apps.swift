import NecessaryAttestation

extension Options {
    /// The apps that may attest, and that the association files name.
    func apps() throws -> (apple: [AppleApp], android: [AndroidApp]) {
        let apple = try appleApps.map { text in
            guard let app = AppleApp(appID: text) else { throw StartError("--ios-app takes TEAM.bundle.id") }
            return app
        }
        let android = try androidApps.map { text in
            let package = text.prefix { $0 != ":" }
            return try AndroidApp(package: String(package), fingerprint: String(text.dropFirst(package.count + 1)))
        }
        return (apple, android)
    }
}
