/// The apps and builds that scans are compared with.
struct ReleasesPage {
    private static let title: String = "Releases"
    private static let steps: HTML = """
        <ol><li>Install it from the store on a reference phone, and sign in with a test account.</li>
        <li>Go through the app's main features, and end with one that makes it scan.</li>
        <li>Search for that account, open the phone, and choose "Record as a release" beside its latest scan.</li></ol>
        """

    private let visit: Visit

    init(_ visit: Visit) {
        self.visit = visit
    }

    func page() async throws -> Page {
        let policy = visit.gate.policy
        try await policy.refresh()
        guard let releases = policy.releases else {
            return Page(title: Self.title, section: .releases, body: .note("The scan policy reads no release records."))
        }
        let apps = releases.describedApps.map { app -> [HTML] in
            ["\(app.id)", "\(name(of: app.platform))", .joined(app.signers.map { "<code>\($0)</code>" }, by: "<br>")]
        }
        let fromCode = policy.hostsReleases.builds.map { cells(of: $0) + ["The code", ""] }
        let stored = policy.storedReleases.sorted { $0.key.description < $1.key.description }.flatMap { scan, records in
            records.builds.map {
                cells(of: $0) + [
                    "The console", .row([visit.button(.removeRelease, scan, about: "\($0.app) \($0.version)")]),
                ]
            }
        }
        let builds = HTML.table(
            "Builds",
            [.name("App"), "Version", .short("File"), .number("Kinds of phone"), .short("Recorded in"), .actions],
            fromCode + stored, orElse: "None. Scans still catch an app that someone else has signed.")
        let body: HTML = """
            \(policy.faults.map { HTML.warning("A setting that was made here does not count: \($0).") })
            \(HTML.section("Recorded builds", builds))
            \(HTML.section("To record a release", Self.steps))
            \(HTML.section("Apps", .table("Apps", [.name("App"), .short("Platform"), "Signed by"], apps, orElse: "None.")))
            """
        return Page(title: Self.title, section: .releases, body: body)
    }

    private func cells(of build: ReleaseRecords.Build) -> [HTML] {
        [
            "\(build.app) on \(name(of: build.platform))", "\(build.version)",
            "<code>\(build.fileSHA256.hex.prefix(12))</code>", "\(build.phones)",
        ]
    }

    private func name(of platform: PhonePlatform) -> String { platform == .ios ? "iOS" : "Android" }
}
