// swift-tools-version: 6.3

import PackageDescription

let libraries: [String] = [
    "NecessaryCore", "NecessaryCrypto", "NecessaryReport", "NecessaryStore", "NecessaryProtocol",
    "NecessaryAttestation", "NecessaryRisk", "NecessaryHandoff", "NecessaryLockout", "NecessarySQL",
    "NecessarySQLite", "NecessaryPostgres", "NecessaryServer", "NecessaryConsole", "NecessaryTesting",
]

let package: Package = Package(
    name: "necessary-server",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: libraries.map { .library(name: $0, targets: [$0]) } + [
        .executable(name: "necessary", targets: ["necessary"])
    ],
    traits: [
        .trait(name: "SQLite", description: "The driver in NecessarySQLite, which needs libsqlite3."),
        .trait(name: "Postgres", description: "The driver in NecessaryPostgres, which needs libpq."),
    ],
    targets: [
        .systemLibrary(
            name: "CNecessaryOpenSSL", pkgConfig: "libcrypto",
            providers: [.apt(["libssl-dev"]), .yum(["openssl-devel"]), .brew(["openssl@3"])]),
        .target(
            name: "CNecessaryCrypto", dependencies: ["CNecessaryOpenSSL"], linkerSettings: [.linkedLibrary("crypto")]),
        .systemLibrary(
            name: "CNecessarySQLite", pkgConfig: "sqlite3",
            providers: [.apt(["libsqlite3-dev"]), .yum(["sqlite-devel"])]),
        .systemLibrary(
            name: "CNecessaryPostgres", pkgConfig: "libpq",
            providers: [.apt(["libpq-dev"]), .yum(["libpq-devel"]), .brew(["libpq"])]),

        .target(name: "NecessaryCore"),
        .target(name: "NecessaryCrypto", dependencies: ["CNecessaryCrypto", "NecessaryCore"]),
        .target(name: "NecessaryReport", dependencies: ["NecessaryCore"]),
        .target(name: "NecessaryStore", dependencies: ["NecessaryCore", "NecessaryReport"]),
        .target(
            name: "NecessaryProtocol",
            dependencies: ["NecessaryCore", "NecessaryCrypto", "NecessaryReport", "NecessaryStore"]),
        .target(name: "NecessaryAttestation", dependencies: ["NecessaryProtocol"]),
        .target(name: "NecessaryRisk", dependencies: ["NecessaryProtocol"]),
        .target(name: "NecessaryHandoff", dependencies: ["NecessaryProtocol"]),
        .target(name: "NecessaryLockout", dependencies: ["NecessaryCore", "NecessaryReport"]),
        .target(name: "NecessarySQL", dependencies: ["NecessaryCore", "NecessaryReport", "NecessaryStore"]),
        .target(
            name: "NecessarySQLite",
            dependencies: ["NecessarySQL", .target(name: "CNecessarySQLite", condition: .when(traits: ["SQLite"]))]),
        .target(
            name: "NecessaryPostgres",
            dependencies: ["NecessarySQL", .target(name: "CNecessaryPostgres", condition: .when(traits: ["Postgres"]))]),
        .target(name: "NecessaryServer", dependencies: ["NecessaryAttestation", "NecessaryHandoff", "NecessaryRisk"]),
        .target(name: "NecessaryConsole", dependencies: ["NecessaryServer"]),
        .target(name: "NecessaryTesting", dependencies: ["NecessaryServer"]),
        .target(name: "NecessaryCLI", dependencies: ["NecessaryRisk", "NecessarySQL", "NecessaryTesting"]),
        .executableTarget(name: "necessary", dependencies: ["NecessaryCLI"]),

        .target(
            name: "TestSupport", dependencies: ["NecessaryPostgres", "NecessarySQLite", "NecessaryTesting"],
            path: "Tests/TestSupport"),
        .target(
            name: "Fuzzing", dependencies: ["NecessaryCLI", "NecessaryConsole", "TestSupport"], path: "Tests/Fuzzing"),
        .target(name: "CFuzzer", path: "Tests/CFuzzer"),
        .executableTarget(name: "Fuzzer", dependencies: ["CFuzzer", "Fuzzing"], path: "Tests/Fuzzer"),
        .testTarget(name: "NecessaryCoreTests", dependencies: ["NecessaryCore"]),
        .testTarget(name: "NecessaryCryptoTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryReportTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryStoreTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryProtocolTests", dependencies: ["Fuzzing", "TestSupport"]),
        .testTarget(name: "NecessaryAttestationTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryRiskTests", dependencies: ["Fuzzing", "NecessaryRisk", "TestSupport"]),
        .testTarget(name: "NecessaryHandoffTests", dependencies: ["NecessaryHandoff", "TestSupport"]),
        .testTarget(name: "NecessaryLockoutTests", dependencies: ["NecessaryLockout", "NecessaryRisk", "TestSupport"]),
        .testTarget(name: "NecessaryServerTests", dependencies: ["Fuzzing", "NecessaryConsole", "TestSupport"]),
        .testTarget(name: "NecessarySQLTests", dependencies: ["NecessarySQL", "TestSupport"]),
        .testTarget(name: "NecessaryCLITests", dependencies: ["NecessaryCLI", "TestSupport"]),
        .testTarget(name: "NecessaryHardeningTests", dependencies: ["Fuzzing", "NecessaryLockout", "TestSupport"]),
    ],
    swiftLanguageModes: [.v6]
)

for target in package.targets where target.name.hasPrefix("Necessary") {
    target.swiftSettings = [.enableUpcomingFeature("ExistentialAny"), .enableUpcomingFeature("MemberImportVisibility")]
}
