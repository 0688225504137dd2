// swift-tools-version: 6.3

import PackageDescription

let libraries: [String] = [
    "NecessaryConsole", "NecessaryServer", "NecessarySQL", "NecessarySQLite", "NecessaryPostgres",
]

let package: Package = Package(
    name: "sample-backend",
    platforms: [.macOS(.v13)],
    products: [.executable(name: "sample-backend", targets: ["SampleBackend"])],
    dependencies: [.package(name: "necessary-server", path: "../..", traits: ["SQLite", "Postgres"])],
    targets: [
        .systemLibrary(
            name: "CMicroHTTPD", pkgConfig: "libmicrohttpd",
            providers: [.apt(["libmicrohttpd-dev"]), .yum(["libmicrohttpd-devel"]), .brew(["libmicrohttpd"])]),
        .executableTarget(
            name: "SampleBackend",
            dependencies: ["CMicroHTTPD"] + libraries.map { .product(name: $0, package: "necessary-server") }),
        .executableTarget(
            name: "sample-week",
            dependencies: ["NecessarySQLite", "NecessaryTesting"].map {
                .product(name: $0, package: "necessary-server")
            },
            path: "Sources/SampleWeek"),
        .testTarget(
            name: "SampleBackendTests",
            dependencies: ["NecessaryHandoff", "NecessaryTesting"].map {
                .product(name: $0, package: "necessary-server")
            }),
    ],
    swiftLanguageModes: [.v6]
)
