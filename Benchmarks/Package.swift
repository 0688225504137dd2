// swift-tools-version: 6.3

import PackageDescription

let libraries: [String] = [
    "NecessaryConsole", "NecessaryHandoff", "NecessaryRisk", "NecessaryPostgres", "NecessarySQL", "NecessarySQLite",
    "NecessaryTesting",
]

let package: Package = Package(
    name: "benchmark",
    products: [.executable(name: "benchmark", targets: ["Benchmark"])],
    dependencies: [.package(name: "necessary-server", path: "..", traits: ["Postgres", "SQLite"])],
    targets: [
        .target(name: "CMeter", linkerSettings: [.linkedLibrary("crypto")]),
        .executableTarget(
            name: "Benchmark",
            dependencies: ["CMeter"] + libraries.map { .product(name: $0, package: "necessary-server") }),
    ],
    swiftLanguageModes: [.v6]
)
