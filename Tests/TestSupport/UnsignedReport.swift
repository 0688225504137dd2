import NecessaryCore

/// A well-formed report around `results`, which answers no real challenge.
public func unsignedReport(on platform: PhonePlatform, collector: Int, results: JSONObject) -> JSONObject {
    [
        "version": 1, "platform": .string(platform.rawValue), "collector_version": .integer(Int64(collector)),
        "installation_id": "5d1c7a90-3b2e-4f68-9a41-c07e8d2b6f13",
        "challenge_id": "e84f0b27-91ac-4d35-b6e2-7a3c5f1d9048",
        "challenge_nonce": .string(Base64URL.encode(200..<232)), "collected_at": 1_790_000_075,
        "probe_results": .object(results),
    ]
}
