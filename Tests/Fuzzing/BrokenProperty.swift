/// Something that must hold for every input, and did not.
package struct BrokenProperty: Error, CustomStringConvertible {
    package let description: String
}

func require(_ holds: Bool, _ property: @autoclosure () -> String) throws(BrokenProperty) {
    guard holds else { throw BrokenProperty(description: "It does not hold that \(property())") }
}
