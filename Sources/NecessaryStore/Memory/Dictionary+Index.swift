extension Dictionary {
    /// Takes an element out of an index, leaving no empty list behind.
    mutating func remove<Element: Equatable>(_ element: Element, under key: Key) where Value == [Element] {
        self[key]?.removeAll { $0 == element }
        if self[key]?.isEmpty == true { self[key] = nil }
    }
}
