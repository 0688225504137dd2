/// Removes what `next` finds, until that is nothing or `limit` are gone. Returns how many it removed.
func removeEach<Key>(upTo limit: Int, next: () -> Key?, by remove: (Key) -> Void) -> Int {
    var removed = 0
    while removed < limit, let key = next() {
        remove(key)
        removed += 1
    }
    return removed
}
