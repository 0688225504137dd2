import NecessaryCore

// What honest phones show for reasons of their own, and so is no finding.
extension ReleaseRecords {
    private static let knownStores: Set<String> = [
        "com.android.vending", "com.sec.android.app.samsungapps", "com.amazon.venezia", "com.huawei.appmarket",
        "com.hihonor.appmarket", "com.xiaomi.market", "com.xiaomi.mipicks", "com.heytap.market", "com.oppo.market",
        "com.vivo.appstore", "com.bbk.appstore", "org.fdroid.fdroid",
    ]

    /// The apps that move a person's data to a new phone. An app that was brought from an old phone names one of these
    /// as its installer, and its origin is lost.
    static let transferTools: Set<String> = [
        "com.sec.android.easyMover", "com.google.android.apps.restore", "com.miui.huanji", "com.hicloud.android.clone",
        "com.hihonor.android.clone", "com.coloros.backuprestore", "com.oneplus.backuprestore", "com.vivo.easyshare",
    ]

    /// Adds an Android installer whose apps do not count as sideloaded: a regional store, an employer's management
    /// app or a transfer tool.
    ///
    /// - Throws: ``ReleaseError`` if `package` is no package name, or is an installer that sideloads.
    public mutating func addStore(package: String) throws(ReleaseError) {
        guard TextFormat.packageName.matches(package) else {
            throw ReleaseError("the store \(package.quoted) is no package name")
        }
        guard !package.hasSuffix(".packageinstaller"), package != "com.android.shell" else {
            throw ReleaseError("\(package) installs whatever is sideloaded, so it is no store")
        }
        stores.insert(package)
    }

    /// Adds a word, or the name of a library or thread that holds one, which collectors take for a hooking tool's.
    /// With `FlexLayout`, "flex" is no finding. It then hides the tool of that name too.
    ///
    /// - Throws: ``ReleaseError`` unless `word` is 1 to 100 printable characters.
    public mutating func addExpectedWord(_ word: String) throws(ReleaseError) {
        guard (1...100).contains(word.count), word == word.printable(limit: 100) else {
            throw ReleaseError("the expected word \(word.quoted) must be 1 to 100 printable characters")
        }
        expectedWords.insert(word)
    }

    func isStoreOrTransferTool(_ installer: String) -> Bool {
        Self.knownStores.contains(installer) || isExpectedInstaller(installer)
    }

    /// Whether any app may have this installer, wherever it is shipped.
    func isExpectedInstaller(_ installer: String) -> Bool {
        Self.transferTools.contains(installer) || stores.contains(installer)
    }

    func expects(word: String) -> Bool {
        !word.isEmpty && expectedWords.contains { $0.containsIgnoringASCIICase(word) }
    }
}
