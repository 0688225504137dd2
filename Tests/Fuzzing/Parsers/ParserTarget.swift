/// What must hold of one parser, whatever it is given.
package protocol ParserTarget: Sendable {
    /// Inputs that the parser accepts.
    var seeds: [[UInt8]] { get throws }

    /// Returns whether the parser accepted the input.
    ///
    /// - Throws: ``BrokenProperty``.
    func check(_ input: [UInt8]) throws -> Bool
}

package enum Parser: String, CaseIterable, Sendable {
    case base64url, json, cbor, der, callback, files

    package func target() throws -> any ParserTarget {
        switch self {
        case .base64url: SpellingTarget()
        case .json: JSONTarget()
        case .cbor: CBORTarget()
        case .der: DERTarget()
        case .callback: try CallbackTarget()
        case .files: try FilesTarget()
        }
    }
}
