// swift-tools-version: 6.1

import PackageDescription

let libraries: [String] = [
    "NecessaryCore", "NecessaryCrypto", "NecessaryReport", "NecessaryStore", "NecessaryProtocol", "NecessaryTesting",
]

let package: Package = Package(
    name: "necessary-server",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: libraries.map { .library(name: $0, targets: [$0]) } + [
        .executable(name: "necessary", targets: ["NecessaryCLI"])
    ],
    targets: [
        .systemLibrary(
            name: "CNecessaryOpenSSL", pkgConfig: "libcrypto",
            providers: [.apt(["libssl-dev"]), .yum(["openssl-devel"]), .brew(["openssl@3"])]),
        .target(
            name: "CNecessaryCrypto", dependencies: ["CNecessaryOpenSSL"], linkerSettings: [.linkedLibrary("crypto")]),

        .target(name: "NecessaryCore"),
        .target(name: "NecessaryCrypto", dependencies: ["CNecessaryCrypto", "NecessaryCore"]),
        .target(name: "NecessaryReport", dependencies: ["NecessaryCore"]),
        .target(name: "NecessaryStore", dependencies: ["NecessaryCore", "NecessaryReport"]),
        .target(
            name: "NecessaryProtocol",
            dependencies: ["NecessaryCore", "NecessaryCrypto", "NecessaryReport", "NecessaryStore"]),
        .target(name: "NecessaryTesting", dependencies: ["NecessaryProtocol"]),
        .executableTarget(name: "NecessaryCLI", dependencies: ["NecessaryTesting"]),

        .target(name: "TestSupport", dependencies: ["NecessaryTesting"], path: "Tests/TestSupport"),
        .testTarget(name: "NecessaryCoreTests", dependencies: ["NecessaryCore"]),
        .testTarget(name: "NecessaryCryptoTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryReportTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryStoreTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryProtocolTests", dependencies: ["TestSupport"]),
        .testTarget(name: "NecessaryCLITests", dependencies: ["NecessaryCLI", "TestSupport"]),
    ],
    swiftLanguageModes: [.v6]
)

for target in package.targets where target.name.hasPrefix("Necessary") {
    target.swiftSettings = [.enableUpcomingFeature("ExistentialAny"), .enableUpcomingFeature("MemberImportVisibility")]
}
