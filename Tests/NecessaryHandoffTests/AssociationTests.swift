import NecessaryHandoff
import NecessaryTesting
import TestSupport
import Testing

/// A site that has association files of its own.
struct AssociationTests {
    private static let app: JSONValue = "ABCDE12345.org.example.app"
    private static let apple: JSONValue = [
        "applinks": [
            "details": [
                ["appIDs": [app, "X.other"], "components": [["/": "/native/*", "exclude": true], ["/": "*"]]]
            ]
        ],
        "webcredentials": ["apps": ["X.other"]], "appclips": ["apps": ["X.clip"]],
    ]
    private static let android: JSONValue = [
        [
            "relation": ["delegate_permission/common.get_login_creds"],
            "target": ["namespace": "web", "site": .string(origin)],
        ]
    ]

    private func missing(apple: [UInt8], android: [UInt8]) async throws -> [HandoffPrecondition] {
        try await HandoffWorld().handoff.missingPreconditions {
            DeviceAnswer(
                status: 200, headers: [("Content-Type", "application/json")],
                body: $0.hasSuffix(".json") ? android : apple)
        }
    }

    @Test func mergedFilesKeepWhatTheyHadAndAreReady() async throws {
        let world = try HandoffWorld { $0.servesAssociationFiles = false }
        #expect(await world.handoff.answer(get("/.well-known/assetlinks.json"), provedBy: nil) == nil)
        #expect(try await missing(apple: Self.apple.serialized(), android: Self.android.serialized()).count == 2)

        let apple = try world.handoff.associationFile(
            for: .ios, mergedInto: [0xEF, 0xBB, 0xBF] + Self.apple.serialized())
        let android = try world.handoff.associationFile(for: .android, mergedInto: Self.android.serialized())
        #expect(try await missing(apple: apple, android: android) == [])
        let merged = try JSONValue(parsing: apple)
        #expect(
            merged["appclips"] == Self.apple["appclips"] && merged["webcredentials"] == ["apps": ["X.other", Self.app]])
        #expect(merged["applinks"]?["details"]?.array?.last == Self.apple["applinks"]?["details"]?.array?.last)
        #expect(try JSONValue(parsing: android).array?.first == Self.android.array?.first)
        #expect(try world.handoff.associationFile(for: .ios, mergedInto: apple) == apple)
        #expect(try world.handoff.associationFile(for: .android, mergedInto: android) == android)
        #expect(throws: ConfigurationError.self) { try world.handoff.associationFile(for: .ios, mergedInto: android) }
    }

    @Test(arguments: [
        (["*"], true), (["/native/sign-in/*"], true), (["NOT /native/*", "*"], false), (["/shop/*"], false),
    ])
    func aFileThatWasWrittenByHandIsReadAsAPhoneReadsIt(paths: [String], isReady: Bool) async throws {
        let file: JSONValue = [
            "applinks": ["details": [["appID": Self.app, "paths": .array(paths.map(JSONValue.string))]]],
            "webcredentials": ["apps": [Self.app]],
        ]
        #expect(try await missing(apple: file.serialized(), android: []).contains(.appleFile) != isReady)
    }

    @Test func a401SaysHowToAuthenticate() async throws {
        let answer = try await HandoffWorld().answer(get("/api/client/v1/session"))
        #expect(answer.status == 401 && answer.headers.contains { $0 == ("WWW-Authenticate", "Bearer") })
    }
}
