// swift-tools-version: 6.0

import PackageDescription

let package = Package(
    name: "Adapter",
    platforms: [.macOS(.v12)],
    dependencies: [.package(path: "../../../bindings-swift")],
    targets: [
        .executableTarget(name: "Adapter", dependencies: [.product(name: "Clawmark", package: "bindings-swift")])
    ]
)
