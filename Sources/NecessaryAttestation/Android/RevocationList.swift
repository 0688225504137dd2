/// The certificates that Google has revoked or suspended.
public struct RevocationList: Sendable {
    private let serials: Set<String>

    /// Makes a list of these serials. Each is hexadecimal, and may have the colons or the `0x` that tools print.
    public init(serials: some Sequence<String>) {
        self.serials = Set(serials.map { String($0.lowercased().filter(\.isHexDigit).drop { $0 == "0" }) })
    }

    /// Reads Google's status document, as it is served or as an editor saved it.
    ///
    /// Every entry counts, whatever its status.
    ///
    /// - Throws: A `ConfigurationError` if the bytes are no such document.
    public init(json: [UInt8]) throws {
        guard let entries = try JSONValue(savedAs: json, else: ConfigurationError.init)["entries"]?.object else {
            throw ConfigurationError("not a revocation list: it has no object called entries")
        }
        self.init(serials: entries.members.map(\.name))
    }

    func contains(serial: String) -> Bool { serials.contains(serial) }
}

/// Where the current ``RevocationList`` comes from.
public struct RevocationSource: Sendable {
    let current: @Sendable () async throws -> RevocationList

    /// Makes a source for a list that you keep up to date yourself.
    ///
    /// `current` is called whenever trust in an Android phone is given or read, so it should return a list that it
    /// holds.
    public init(_ current: @escaping @Sendable () async throws -> RevocationList) {
        self.current = current
    }

    /// Returns what the current list has against certificates that were sound.
    func faults(of serials: [String]) async throws -> [DegradedReason] {
        guard !serials.isEmpty else { return [] }
        do {
            return try await serials.contains(where: current().contains) ? [.revokedCertificate] : []
        } catch  where !(error is CancellationError) {
            return [.revocationsUnknown]
        }
    }

    /// Returns a source that fetches Google's list when it is first needed.
    ///
    /// The list is kept for as long as its `Cache-Control` says, from a minute to a day.
    ///
    /// While it cannot be fetched again, the old list serves for `graceSeconds` more. After that no Android attestation
    /// can be checked.
    public static func google(
        http: @escaping ServiceTransport, graceSeconds: Int = 3 * 86_400, clock: any WallClock = SystemWallClock()
    ) -> RevocationSource {
        let cache = RevocationCache(http: http, graceSeconds: graceSeconds, clock: clock)
        return RevocationSource { try await cache.current() }
    }
}

extension CouldNotCheck.Cause {
    /// Google's revocation list cannot be had, so an Android chain cannot be judged.
    public static let revocationsUnavailable: Self = Self("revocations_unavailable")
}

private actor RevocationCache {
    private static let url: String = "https://android.googleapis.com/attestation/status"
    /// The pause between tries, so that an outage is not met with a fetch for every sign-in.
    private static let pauseSeconds: Int = 10

    private let http: ServiceTransport
    private let graceSeconds: Int
    private let clock: any WallClock
    private var held: (list: RevocationList, expiresAt: Timestamp)?
    private var nextTry: Timestamp = Timestamp(unixSeconds: .min)
    private var fetching: Task<Void, Never>?
    private var lastFailure: (any Error)?

    init(http: @escaping ServiceTransport, graceSeconds: Int, clock: any WallClock) {
        self.http = http
        self.graceSeconds = graceSeconds
        self.clock = clock
    }

    func current() async throws -> RevocationList {
        if let held, clock.now < held.expiresAt { return held.list }
        // While one caller waits for Google's answer, the others go on with the old list.
        if fetching != nil, let servingList { return servingList }
        if fetching == nil, nextTry <= clock.now { fetching = Task { await refresh() } }
        await fetching?.value
        guard let servingList else {
            throw CouldNotCheck(
                .revocationsUnavailable, "Google's revocation list cannot be fetched", underlyingError: lastFailure)
        }
        return servingList
    }

    private var servingList: RevocationList? {
        held.flatMap { clock.now < $0.expiresAt.adding(seconds: graceSeconds) ? $0.list : nil }
    }

    private func refresh() async {
        defer {
            fetching = nil
            nextTry = clock.now.adding(seconds: Self.pauseSeconds)
        }
        do {
            let answer = try await http(ServiceRequest(method: "GET", url: Self.url, headers: [], body: []))
            guard answer.status == 200 else { throw CouldNotCheck(.revocationsUnavailable, "status \(answer.status)") }
            held = (try RevocationList(json: answer.body), clock.now.adding(seconds: answer.secondsFresh))
        } catch {
            lastFailure = error
        }
    }
}

extension DeviceAnswer {
    fileprivate var secondsFresh: Int {
        func values(_ name: String) -> [String] {
            headers.filter { $0.name.equalsIgnoringASCIICase(name) }.map(\.value)
        }
        let directives = values("Cache-Control").flatMap { $0.lowercased().split { $0 == "," || $0 == " " } }
        let lifetimes = directives.lazy.compactMap { $0.hasPrefix("max-age=") ? UInt32($0.dropFirst(8)) : nil }
        let lifetime = lifetimes.first ?? 0
        let age = values("Age").first.flatMap { UInt32($0) } ?? 0
        return Int(min(max(Int64(lifetime) - Int64(age), 60), 86_400))
    }
}
