/// Names at fixed places, among which a member is found without making a string of its name.
package struct NameList: Sendable {
    private var bytes: [UInt8] = []
    private var names: [JSONIndex.Name] = []

    package init(_ texts: [String]) {
        for var text in texts {
            names.append(
                JSONIndex.Name(bytes: bytes.count..<bytes.count + text.utf8.count, tag: text.withUTF8(NameTag.init)))
            bytes += text.utf8
        }
    }

    package func place(of member: JSONView) -> Int? {
        member.index.bytes.withBytes(in: member.entry.name.bytes, place(ofBytes:))
    }

    package func place(of name: String) -> Int? {
        var name = name
        return name.withUTF8(place(ofBytes:))
    }

    private func place(ofBytes name: UnsafeBufferPointer<UInt8>) -> Int? {
        let tag = NameTag(name)
        return names.firstIndex { $0.tag == tag && bytes.has(name, at: $0.bytes) }
    }
}
