import NecessaryTesting
import TestSupport
import Testing

extension Tour {
    func visitGoogle() async throws {
        secrets.mark(String(StandInGoogle.privateKey.split(separator: "\n")[12]), as: "a service account's key")
        let secret = try SecureRandomSource().bytes32().bytes
        secrets.mark(secret, as: "the decryption key")
        let verificationKey = Base64.encode(try SimulatedKey().publicKey.coordinates.keyInfo)
        let keys = try PlayResponseKeys(decryptionKey: Base64.encode(secret), verificationKey: verificationKey)
        await refused { try PlayResponseKeys(decryptionKey: Base64.encode(secret + [0]), verificationKey: "") }

        let google = StandInGoogle(clock: clock)
        let token = secrets.mark("MarkedIntegrityToken", as: "a Play Integrity token")
        await refused { try keys.open(token) }
        for host in [nil, StandInGoogle.signInHost, StandInGoogle.apiHost] {
            let services = try GoogleServices(serviceAccountKey: StandInGoogle.keyFile.serialized(), clock: clock) {
                request in
                let sent = self.show(request).header("Authorization") ?? String(decoding: request.body, as: UTF8.self)
                self.secrets.mark(String(sent.suffix(40)), as: "a credential for Google")
                if let host, request.url.contains(host) { throw TalkativeError(quoting: sent) }
                return try google.send(request)
            }
            await refused { try await services.open(token, package: Self.androidApp.package) }
            show(PlayIntegritySettings(google: services, responseKeys: [keys]))
        }
    }
}
