import NecessaryCore

// What an iOS report says of the encryption that the App Store and TestFlight apply.
extension ScanReport {
    /// Whether the executable is encrypted, or `nil` if the report does not tell.
    var isExecutableEncrypted: Bool? {
        guard let ios else { return nil }
        if let said = ios.appIdentity.executableEncrypted.evidence { return said }
        // Not every SDK says so, but only an executable in the clear can match its file.
        let code = ios.codeIntegrity
        if code.mainExecutableCompared.evidence == true { return wasMiscompared ? nil : false }
        let hasNoReasons = code.appImagesNotCompared.evidence == nil
        let hasSkippedImages = (code.appImagesSkipped.evidence ?? 0) > 0
        return showsEncryption || (hasNoReasons && hasSkippedImages) ? true : nil
    }

    /// Whether the report says outright that the app is encrypted, in its own field or as the reason for skipping an
    /// image.
    var showsEncryption: Bool {
        let reasons = ios?.codeIntegrity.appImagesNotCompared.evidence?.values
        return ios?.appIdentity.executableEncrypted.evidence ?? (reasons?.contains(where: \.isEncryption) == true)
    }

    /// Whether encryption is the only reason why any image was left out of the code comparison.
    var skippedOnlyEncryptedImages: Bool {
        guard let ios, isExecutableEncrypted == true else { return false }
        let code = ios.codeIntegrity
        guard code.answer.status == .ok, code.answer.unread.isEmpty, (code.appImagesUnreadable.evidence ?? 0) == 0
        else { return false }

        let skipped = code.appImagesSkipped.evidence ?? 0
        guard let reasons = code.appImagesNotCompared.evidence?.values else {
            // With no list, only the executable can be accounted for.
            return skipped <= 1 && showsEncryption && code.mainExecutableCompared.evidence != true
        }
        // The list has room for 64 reasons, so it may name fewer images than were skipped.
        return reasons.count >= min(skipped, 64) && reasons.allSatisfy(\.isEncryption)
    }
}

extension String {
    /// Whether this reason for skipping an image is encryption. The contract leaves the wording of a reason open.
    fileprivate var isEncryption: Bool { containsIgnoringASCIICase("encrypt") }
}
