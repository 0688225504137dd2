/// A value that names a phone in an operator's call: its installation ID, its key's thumbprint, both, or the text of
/// any of them.
public protocol PhoneName: CustomStringConvertible, Sendable {}

extension InstallationID: PhoneName {}
extension KeyThumbprint: PhoneName {}
extension InstallationIdentity: PhoneName {}
extension String: PhoneName {}

extension InstallationStore {
    func installation(named name: some PhoneName) async throws -> InstallationRecord? {
        let text = name.description.filter { !$0.isWhitespace }.lowercased()
        if let id = InstallationID(text) { return try await installation(id, linkedTo: nil)?.record }
        if let key = KeyThumbprint(text) { return try await installation(withThumbprint: key) }
        guard let identity = InstallationIdentity(text) else { return nil }
        let record = try await installation(withThumbprint: identity.thumbprint)
        return record?.identity == identity ? record : nil
    }
}
