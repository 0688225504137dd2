/// The error for a setting or a keyring that would be unsafe or could not work. It is thrown when the value is built.
public struct ConfigurationError: Error, Equatable, CustomStringConvertible {
    public let description: String

    package init(_ description: String) {
        self.description = description
    }
}
