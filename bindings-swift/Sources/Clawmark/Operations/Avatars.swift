import Foundation

/// Checks a GLB or VRM model's container and bounds, and reads the rights that it states.
public func inspectAvatar(_ artifact: some ArtifactInput) throws -> AvatarReport {
    try call("inspect_avatar", ["artifact": artifact])
}

/// Makes a small GLB model. The same seed always gives the same bytes.
public func generateAvatar(_ seed: String) throws -> Data {
    try call("generate_avatar", ["seed": seed])
}

/// Describes a model as an avatar package.
///
/// - Parameters:
///   - artifact: The GLB or VRM model.
///   - id: The package's id.
///   - version: Its version.
///   - out: A folder to write the package to. Without it, nothing is written.
///   - runtimeManifest: Your own runtime manifest. Without it, the report has one that is made from the model.
///   - license: The name or address of the licence.
///   - commercialUse: Whether it may be used for profit. Nil declares nothing.
///   - redistribution: Whether it may be passed on. Nil declares nothing.
public func newPackage(
    _ artifact: some ArtifactInput,
    id: String,
    version: String,
    out: URL? = nil,
    runtimeManifest: (any DocumentInput)? = nil,
    license: String? = nil,
    commercialUse: Bool? = nil,
    redistribution: Bool? = nil
) throws -> PackageReport {
    try call(
        "new_package",
        [
            "artifact": artifact, "id": id, "version": version, "out": out, "runtimeManifest": runtimeManifest,
            "license": license, "commercialUse": commercialUse, "redistribution": redistribution,
        ])
}

/// Checks that a package's folder holds the model and the runtime manifest that it names.
public func verifyPackage(_ folder: URL) throws -> PackageReport {
    try call("verify_package", ["folder": folder])
}

/// Checks a package whose files are not in one folder.
///
/// - Parameters:
///   - package: Its `package.json`.
///   - artifact: The GLB or VRM model.
///   - runtimeManifest: The package's runtime manifest.
public func verifyPackageFiles(
    _ package: some PackageFileInput,
    artifact: some ArtifactInput,
    runtimeManifest: some DocumentInput
) throws -> PackageReport {
    try call("verify_package_files", ["package": package, "artifact": artifact, "runtimeManifest": runtimeManifest])
}
