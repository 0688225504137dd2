/// Keeps a stored value out of `print`, string interpolation and `dump`, and so out of logs.
package struct Redacted<Value: Sendable>: Sendable, CustomStringConvertible, CustomReflectable {
    package var value: Value

    package init(_ value: Value) {
        self.value = value
    }

    package var description: String { "<redacted>" }
    package var customMirror: Mirror { Mirror(self, children: []) }
}

extension Redacted: Equatable where Value: Equatable {}
