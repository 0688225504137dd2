// swift-tools-version: 6.1

import PackageDescription

let libraries: [String] = [
    "NecessaryCore", "NecessaryCrypto", "NecessaryReport", "NecessaryStore", "NecessaryProtocol", "NecessaryTesting",
]

let package: Package = Package(
    name: "necessary-server",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: libraries.map { .library(name: $0, targets: [$0]) },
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

        .target(name: "TestSupport", path: "Tests/TestSupport"),
        .testTarget(name: "NecessaryCoreTests", dependencies: ["NecessaryCore"]),
    ],
    swiftLanguageModes: [.v6]
)

for target in package.targets where target.name.hasPrefix("Necessary") {
    target.swiftSettings = [.enableUpcomingFeature("ExistentialAny"), .enableUpcomingFeature("MemberImportVisibility")]
}
