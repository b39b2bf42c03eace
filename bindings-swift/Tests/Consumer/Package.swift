// swift-tools-version: 6.0

import PackageDescription

let package = Package(
    name: "MyApp",
    platforms: [.iOS(.v15), .macOS(.v12)],
    dependencies: [.package(path: "../clawmark/bindings-swift")],
    targets: [
        .executableTarget(name: "MyApp", dependencies: [.product(name: "Clawmark", package: "bindings-swift")])
    ]
)
