/// Markup in which an interpolated value can only be text. Tags come from literals alone.
package struct HTML: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    package private(set) var text: String = ""

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package init(stringLiteral markup: StaticString) {
        text = markup.description
    }

    package init(stringInterpolation: HTML) {
        self = stringInterpolation
    }

    package mutating func appendLiteral(_ markup: StaticString) {
        text += markup.description
    }

    package mutating func appendInterpolation(_ parts: [HTML]) {
        for part in parts { text += part.text }
    }

    package mutating func appendInterpolation(_ part: HTML) {
        text += part.text
    }

    package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
        for scalar in value.description.printable(limit: .max).unicodeScalars {
            if "<>&\"'".unicodeScalars.contains(scalar) {
                text += "&#\(scalar.value);"
            } else {
                text.unicodeScalars.append(scalar)
            }
        }
    }
}
