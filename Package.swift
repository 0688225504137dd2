// swift-tools-version: 6.1

import PackageDescription

let package: Package = Package(
    name: "necessary-server",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "NecessaryCore", targets: ["NecessaryCore"]),
        .library(name: "NecessaryReport", targets: ["NecessaryReport"]),
        .library(name: "NecessaryTesting", targets: ["NecessaryTesting"]),
        .executable(name: "necessary", targets: ["NecessaryCLI"]),
    ],
    targets: [
        .target(name: "NecessaryCore"),
        .target(name: "NecessaryReport", dependencies: ["NecessaryCore"]),
        .target(name: "NecessaryTesting", dependencies: ["NecessaryCore"]),
        .executableTarget(name: "NecessaryCLI", dependencies: ["NecessaryCore", "NecessaryReport"]),
        .target(name: "TestSupport", dependencies: ["NecessaryCore"], path: "Tests/TestSupport"),
        .testTarget(name: "NecessaryCoreTests", dependencies: ["NecessaryCore"]),
        .testTarget(
            name: "NecessaryReportTests", dependencies: ["NecessaryReport", "NecessaryTesting", "TestSupport"]),
        .testTarget(name: "NecessaryCLITests", dependencies: ["NecessaryCLI", "NecessaryTesting", "TestSupport"]),
    ],
    swiftLanguageModes: [.v6]
)

for target in package.targets where target.name.hasPrefix("Necessary") {
    target.swiftSettings = [.enableUpcomingFeature("ExistentialAny"), .enableUpcomingFeature("MemberImportVisibility")]
}
