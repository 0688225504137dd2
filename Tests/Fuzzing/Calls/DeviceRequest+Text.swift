import NecessaryCore

extension DeviceRequest {
    /// A line each for the method, the target and the body, and then one for each header.
    var text: [UInt8] {
        let lines = [Array(method.utf8), Array(target.utf8), body] + headers.map { Array("\($0):\($1)".utf8) }
        return Array(lines.joined(separator: [UInt8(ascii: "\n")]))
    }

    /// Any bytes make a request.
    init(text: [UInt8], clientAddress: String?) {
        func string(_ bytes: ArraySlice<UInt8>?) -> String { String(decoding: bytes ?? [], as: UTF8.self) }
        let lines = text.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        let headers = lines.dropFirst(3).map { line in
            let name = line.prefix { $0 != UInt8(ascii: ":") }
            return (string(name), string(line.dropFirst(name.count + 1)))
        }
        self.init(
            method: string(lines.first), target: string(lines.dropFirst().first), headers: headers,
            body: Array(lines.dropFirst(2).first ?? []), clientAddress: clientAddress)
    }
}
