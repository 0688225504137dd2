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
        .testTarget(name: "NecessaryCoreTests", dependencies: ["NecessaryCore"]),
    ],
    swiftLanguageModes: [.v6]
)

for target in package.targets where target.name.hasPrefix("Necessary") {
    target.swiftSettings = [.enableUpcomingFeature("ExistentialAny"), .enableUpcomingFeature("MemberImportVisibility")]
}
