import NecessaryTesting

/// Something that must hold for every input, and did not.
package struct BrokenProperty: Error, CustomStringConvertible {
    package let description: String
}

func require(_ holds: Bool, _ property: @autoclosure () -> String) throws(BrokenProperty) {
    guard holds else { throw BrokenProperty(description: "It does not hold that \(property())") }
}

func requireOnePrintableLine(_ line: String, as what: String) throws(BrokenProperty) {
    try require(line.isOnePrintableLine, "\(what) is one printable line")
}

extension String {
    var isOnePrintableLine: Bool { printable(limit: .max) == self }
}

/// A part of an honest message or of the answer to one.
func needed<Value>(_ value: Value?, file: String = #fileID, line: Int = #line) throws(BrokenProperty) -> Value {
    guard let value else { throw BrokenProperty(description: "An honest message lacks what \(file):\(line) reads") }
    return value
}
