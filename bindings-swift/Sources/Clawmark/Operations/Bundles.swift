import Foundation

/// Judges whether a bundle is intact, from someone you trust, and within your policy.
///
/// - Parameters:
///   - data: The `.claw` file.
///   - owners: The keys that may own the agent.
///   - peers: The keys that may pass it on.
///   - policy: The most that it may ask for, in place of the default policy.
///   - after: The checkpoint of an earlier hop, which this one must continue from.
///   - refuseEarly: Whether to leave unread the content of a bundle that no trusted key signed. `intact` is then false.
///   - threads: How many threads may work. Without it, only the calling one does.
public func verifyBundle(
    _ data: some ArtifactInput,
    owners: some KeyListInput,
    peers: (any KeyListInput)? = nil,
    policy: (any PolicyInput)? = nil,
    after: (any CheckpointInput)? = nil,
    refuseEarly: Bool = false,
    threads: Int? = nil
) throws -> BundleReport {
    try call(
        "verify_bundle",
        [
            "data": data, "owners": owners, "peers": peers, "policy": policy, "after": after,
            "refuseEarly": refuseEarly.ifSet, "threads": threads,
        ])
}

/// Judges several bundles side by side. The batch is accepted only if each one is.
///
/// - Parameters:
///   - bundles: The `.claw` files. There must be at least one.
///   - owners: The keys that may own the agents.
///   - peers: The keys that may pass them on.
///   - policy: The most that each may ask for, in place of the default policy.
///   - refuseEarly: Whether to leave unread the content of a bundle that no trusted key signed. `intact` is then false.
///   - threads: How many threads may work. Without it, there is one for each core.
public func verifyBundles(
    _ bundles: [any ArtifactInput],
    owners: some KeyListInput,
    peers: (any KeyListInput)? = nil,
    policy: (any PolicyInput)? = nil,
    refuseEarly: Bool = false,
    threads: Int? = nil
) throws -> BatchReport {
    try call(
        "verify_bundles",
        [
            "bundles": Each(items: bundles), "owners": owners, "peers": peers, "policy": policy,
            "refuseEarly": refuseEarly.ifSet, "threads": threads,
        ])
}

/// Verifies a bundle, and writes its files to a folder only if it is accepted.
///
/// - Parameters:
///   - data: The `.claw` file.
///   - out: The folder to make.
///   - owners: The keys that may own the agent.
///   - peers: The keys that may pass it on.
///   - policy: The most that it may ask for, in place of the default policy.
///   - after: The checkpoint of an earlier hop, which this one must continue from.
///   - refuseEarly: Whether to leave unread the content of a bundle that no trusted key signed. `intact` is then false.
///   - replace: Whether to replace a folder that was unpacked to `out` before. It is moved to the report's `backup`.
///   - threads: How many threads may work. Without it, only the calling one does.
public func unpackBundle(
    _ data: some ArtifactInput,
    out: URL,
    owners: some KeyListInput,
    peers: (any KeyListInput)? = nil,
    policy: (any PolicyInput)? = nil,
    after: (any CheckpointInput)? = nil,
    refuseEarly: Bool = false,
    replace: Bool = false,
    threads: Int? = nil
) throws -> BundleReport {
    try call(
        "unpack_bundle",
        [
            "data": data, "out": out, "owners": owners, "peers": peers, "policy": policy, "after": after,
            "refuseEarly": refuseEarly.ifSet, "replace": replace.ifSet, "threads": threads,
        ])
}

/// Says what a bundle holds and whether it is intact. It judges neither trust nor policy, so it gives no verdict.
public func inspectBundle(_ data: some ArtifactInput, threads: Int? = nil) throws -> Inspection {
    try call("inspect_bundle", ["data": data, "threads": threads])
}

/// Judges whether a policy would admit an agent. It is a forecast: no signature is checked.
///
/// - Parameters:
///   - manifest: The agent's `manifest.json`, packed or not.
///   - policy: The most that it may ask for, in place of the default policy.
public func checkPolicy(_ manifest: some DocumentInput, policy: (any PolicyInput)? = nil) throws -> PolicyCheckReport {
    try call("check_policy", ["manifest": manifest, "policy": policy])
}

/// Makes a folder with a small agent in it, and returns the agent's id.
///
/// - Parameters:
///   - folder: The folder to make.
///   - name: The agent's name.
///   - owner: The owner's public key.
///   - now: The time to record, if it is not the present.
@discardableResult
public func newAgent(_ folder: URL, name: String, owner: String, now: Date? = nil) throws -> String {
    try call("new_agent", ["folder": folder, "name": name, "owner": owner, "now": now])
}

/// Signs an agent's folder as its owner, and writes the bundle.
///
/// - Parameters:
///   - folder: The agent.
///   - out: The file to write.
///   - key: The owner's key.
///   - replace: Whether to replace an earlier bundle at `out`.
///   - allowSecretsAt: Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays
///     allowed.
///   - allowSecrets: Whether to let every likely secret travel, this once.
///   - resign: Whether to treat an unpacked folder as a first pack, so that its owner can sign a changed core.
///   - now: The time to record, if it is not the present.
///   - threads: How many threads may work. Without it, only the calling one does.
public func packBundle(
    _ folder: URL,
    out: URL,
    key: PrivateKey,
    replace: Bool = false,
    allowSecretsAt: [String] = [],
    allowSecrets: Bool = false,
    resign: Bool = false,
    now: Date? = nil,
    threads: Int? = nil
) throws -> PackReport {
    try call(
        "pack_bundle",
        [
            "folder": folder, "out": out, "key": key, "replace": replace.ifSet, "allowSecretsAt": allowSecretsAt,
            "allowSecrets": allowSecrets.ifSet, "resign": resign.ifSet, "now": now, "threads": threads,
        ])
}

/// Packs an unpacked agent for its next hop, keeping its owner's signature.
///
/// - Parameters:
///   - folder: The agent, as it was unpacked and then run.
///   - out: The file to write.
///   - key: This node's key.
///   - sender: This node, as `<node id>:<port>`.
///   - replace: Whether to replace an earlier bundle at `out`.
///   - allowSecretsAt: Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays
///     allowed.
///   - allowSecrets: Whether to let every likely secret travel, this once.
///   - resign: Whether to sign a changed core again, which needs the owner's key.
///   - now: The time to record, if it is not the present.
///   - threads: How many threads may work. Without it, only the calling one does.
public func repackBundle(
    _ folder: URL,
    out: URL,
    key: PrivateKey,
    sender: String,
    replace: Bool = false,
    allowSecretsAt: [String] = [],
    allowSecrets: Bool = false,
    resign: Bool = false,
    now: Date? = nil,
    threads: Int? = nil
) throws -> PackReport {
    try call(
        "repack_bundle",
        [
            "folder": folder, "out": out, "key": key, "sender": sender, "replace": replace.ifSet,
            "allowSecretsAt": allowSecretsAt, "allowSecrets": allowSecrets.ifSet, "resign": resign.ifSet, "now": now,
            "threads": threads,
        ])
}
