import Foundation

/// Makes an agent version, whose id is the digest of its content.
///
/// - Parameters:
///   - package: The avatar package.
///   - agentId: The agent's id, as the destination gave it.
///   - owner: The destination's reference for the owner.
///   - framework: The framework that it runs in, which is otherwise `custom`.
///   - name: The owner's own name for the version, such as `3.0.0`.
///   - bundle: A bundle whose code the version pins. It is verified first.
///   - key: The key of that bundle's owner, which signs the version.
///   - peers: The keys that may have passed that bundle on.
///   - policy: The most that it may ask for, in place of the default policy.
public func newVersion(
    _ package: some PackageInput,
    agentId: String,
    owner: String,
    framework: String? = nil,
    name: String? = nil,
    bundle: (any ArtifactInput)? = nil,
    key: PrivateKey? = nil,
    peers: (any KeyListInput)? = nil,
    policy: (any PolicyInput)? = nil
) throws -> VersionReport {
    try call(
        "new_version",
        [
            "package": package, "agentId": agentId, "owner": owner, "framework": framework, "name": name,
            "bundle": bundle, "key": key, "peers": peers, "policy": policy,
        ])
}

/// Reads an agent version, and checks that its id and any pin match its content.
public func readVersion(_ version: some VersionInput) throws -> VersionReport {
    try call("read_version", ["version": version])
}

/// Makes the visual binding for an agent version.
///
/// - Parameters:
///   - version: The version, which names the avatar.
///   - externalAgentId: The client's own id for the agent.
///   - adapterId: The adapter between the framework and Arena.
///   - adapterVersion: That adapter's version.
///   - lifecycle: The package's lifecycle, which is otherwise `verified`.
///   - compatibility: The protocol that it is for.
///   - evidenceRef: The destination's record of the binding.
///   - lifetime: How long the evidence lasts, which is otherwise seven days.
///   - now: The time to record, if it is not the present.
public func newBinding(
    _ version: some VersionInput,
    externalAgentId: String? = nil,
    adapterId: String? = nil,
    adapterVersion: String? = nil,
    lifecycle: Lifecycle? = nil,
    compatibility: String? = nil,
    evidenceRef: String? = nil,
    lifetime: TimeInterval? = nil,
    now: Date? = nil
) throws -> BindingReport {
    try call(
        "new_binding",
        [
            "version": version, "externalAgentId": externalAgentId, "adapterId": adapterId,
            "adapterVersion": adapterVersion, "lifecycle": lifecycle?.rawValue, "compatibility": compatibility,
            "evidenceRef": evidenceRef, "lifetime": lifetime, "now": now,
        ])
}

/// Makes a visual binding for a version whose id the destination has issued.
///
/// - Parameters:
///   - package: The avatar package.
///   - agentId: The agent's id, as the destination gave it.
///   - agentVersionId: The version's id, as the destination gave it.
///   - owner: The destination's reference for the owner.
///   - framework: The framework that it runs in, which is otherwise `custom`.
///   - name: The owner's own name for the version, such as `3.0.0`.
///   - externalAgentId: The client's own id for the agent.
///   - adapterId: The adapter between the framework and Arena.
///   - adapterVersion: That adapter's version.
///   - lifecycle: The package's lifecycle, which is otherwise `verified`.
///   - compatibility: The protocol that it is for.
///   - evidenceRef: The destination's record of the binding.
///   - lifetime: How long the evidence lasts, which is otherwise seven days.
///   - now: The time to record, if it is not the present.
public func bindPackage(
    _ package: some PackageInput,
    agentId: String,
    agentVersionId: String,
    owner: String,
    framework: String? = nil,
    name: String? = nil,
    externalAgentId: String? = nil,
    adapterId: String? = nil,
    adapterVersion: String? = nil,
    lifecycle: Lifecycle? = nil,
    compatibility: String? = nil,
    evidenceRef: String? = nil,
    lifetime: TimeInterval? = nil,
    now: Date? = nil
) throws -> BindingReport {
    try call(
        "bind_package",
        [
            "package": package, "agentId": agentId, "agentVersionId": agentVersionId, "owner": owner,
            "framework": framework, "name": name, "externalAgentId": externalAgentId, "adapterId": adapterId,
            "adapterVersion": adapterVersion, "lifecycle": lifecycle?.rawValue, "compatibility": compatibility,
            "evidenceRef": evidenceRef, "lifetime": lifetime, "now": now,
        ])
}

/// Reads a profile, whether or not it is current. The states in it are its own claims.
public func parseBinding(_ profile: some ProfileInput) throws -> BindingReport {
    try call("parse_binding", ["profile": profile])
}

/// Checks that a profile is well formed and current. The states in it are still its own claims.
public func checkBinding(_ profile: some ProfileInput, now: Date? = nil) throws -> BindingReport {
    try call("check_binding", ["profile": profile, "now": now])
}

/// Judges a profile against a registry's facts, as a destination does.
///
/// - Parameters:
///   - profile: The visual binding.
///   - facts: What the destination's own registry holds.
///   - now: The time to judge at, if it is not the present.
public func verifyBinding(
    _ profile: some ProfileInput,
    facts: some FactsInput,
    now: Date? = nil
) throws -> BindingReport {
    try call("verify_binding", ["profile": profile, "facts": facts, "now": now])
}

/// Judges, offline, whether these files are the avatar that a profile names.
///
/// - Parameters:
///   - profile: The visual binding.
///   - artifact: The GLB or VRM model.
///   - runtimeManifest: The package's runtime manifest.
///   - version: The agent version, to show that it binds this avatar too.
///   - bundle: The running agent, to show that the version pins its code. It needs `version` and `owners`.
///   - owners: The keys that may own the agent.
///   - peers: The keys that may pass it on.
///   - policy: The most that it may ask for, in place of the default policy.
///   - now: The time to judge at, if it is not the present.
public func verifyLocalBinding(
    _ profile: some ProfileInput,
    artifact: some ArtifactInput,
    runtimeManifest: some DocumentInput,
    version: (any VersionInput)? = nil,
    bundle: (any ArtifactInput)? = nil,
    owners: (any KeyListInput)? = nil,
    peers: (any KeyListInput)? = nil,
    policy: (any PolicyInput)? = nil,
    now: Date? = nil
) throws -> LocalReport {
    try call(
        "verify_local_binding",
        [
            "profile": profile, "artifact": artifact, "runtimeManifest": runtimeManifest, "version": version,
            "bundle": bundle, "owners": owners, "peers": peers, "policy": policy, "now": now,
        ])
}

/// Works out a profile's marketplace state from a receipt, whatever the profile claims.
///
/// - Parameters:
///   - profile: The visual binding.
///   - receipt: The marketplace's receipt.
///   - blocked: Whether moderation has blocked the listing.
///   - destinationKeys: The keys that the destination signs with. A receipt needs them.
///   - destination: The destination that must have issued the receipt.
///   - allowUnauthenticated: Whether to take a receipt without keys. It is then at best well formed.
///   - now: The time to judge at, if it is not the present.
public func projectBinding(
    _ profile: some ProfileInput,
    receipt: (any ReceiptInput)? = nil,
    blocked: Bool = false,
    destinationKeys: (any KeyListInput)? = nil,
    destination: String? = nil,
    allowUnauthenticated: Bool = false,
    now: Date? = nil
) throws -> ProjectReport {
    try call(
        "project_binding",
        [
            "profile": profile, "receipt": receipt, "blocked": blocked.ifSet, "destinationKeys": destinationKeys,
            "destination": destination, "allowUnauthenticated": allowUnauthenticated.ifSet, "now": now,
        ])
}
