// swift-tools-version: 6.1

import PackageDescription

let package: Package = Package(
    name: "necessary-server",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "NecessaryCore", targets: ["NecessaryCore"])
    ],
    targets: [
        .target(name: "NecessaryCore"),
        .systemLibrary(
            name: "CNecessaryOpenSSL", pkgConfig: "libcrypto",
            providers: [.apt(["libssl-dev"]), .yum(["openssl-devel"]), .brew(["openssl@3"])]),
        .target(
            name: "CNecessaryCrypto", dependencies: ["CNecessaryOpenSSL"], linkerSettings: [.linkedLibrary("crypto")]),
        .target(name: "NecessaryCrypto", dependencies: ["CNecessaryCrypto", "NecessaryCore"]),
        .testTarget(name: "NecessaryCoreTests", dependencies: ["NecessaryCore"]),
    ],
    swiftLanguageModes: [.v6]
)

for target in package.targets where target.name.hasPrefix("Necessary") {
    target.swiftSettings = [.enableUpcomingFeature("ExistentialAny"), .enableUpcomingFeature("MemberImportVisibility")]
}
