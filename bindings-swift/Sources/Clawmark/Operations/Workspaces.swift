import Foundation

/// Where a framework keeps its default agent, even if it has none yet. Without `framework`, the only such agent.
public func findWorkspace(_ framework: Framework? = nil) throws -> Workspace {
    try call("find_workspace", ["framework": framework?.rawValue])
}

/// Every agent and profile, with its workspace and its skills, as the frameworks' own settings place them.
///
/// With `home`, it looks in that home folder and heeds no environment variable.
public func findAgents(_ framework: Framework? = nil, home: URL? = nil) throws -> AgentList {
    try call("find_agents", ["framework": framework?.rawValue, "home": home])
}

/// Signs an agent's persona, skills and memory into a bundle. Credentials and chat logs stay behind.
///
/// - Parameters:
///   - folder: OpenClaw's workspace, or Hermes's home. The first export keeps the agent's id in it.
///   - out: The file to write.
///   - key: The owner's key.
///   - framework: Whose the workspace is, which is otherwise told from its files.
///   - name: The agent's name, for this export and later ones.
///   - include: Further files and folders to take.
///   - exclude: What to leave out, as further lines of `.clawignore`.
///   - allowSecretsAt: Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays
///     allowed.
///   - allowSecrets: Whether to pack every likely secret.
///   - followLinks: Whether to follow every symbolic link, and not only those to a skill.
///   - encryptTo: The age public keys to encrypt the memory to.
///   - memoryPassphrase: What to encrypt the memory with, in place of keys.
///   - replace: Whether to replace an earlier bundle at `out`.
///   - now: The time to record, if it is not the present.
///   - threads: How many threads may work. Without it, only the calling one does.
public func exportWorkspace(
    _ folder: URL,
    out: URL,
    key: PrivateKey,
    framework: Framework? = nil,
    name: String? = nil,
    include: [String] = [],
    exclude: [String] = [],
    allowSecretsAt: [String] = [],
    allowSecrets: Bool = false,
    followLinks: Bool = false,
    encryptTo: (any RecipientsInput)? = nil,
    memoryPassphrase: String? = nil,
    replace: Bool = false,
    now: Date? = nil,
    threads: Int? = nil
) throws -> ExportReport {
    try call(
        "export_workspace",
        [
            "folder": folder, "out": out, "key": key, "framework": framework?.rawValue, "name": name,
            "include": include, "exclude": exclude, "allowSecretsAt": allowSecretsAt,
            "allowSecrets": allowSecrets.ifSet, "followLinks": followLinks.ifSet, "encryptTo": encryptTo,
            "memoryPassphrase": memoryPassphrase, "replace": replace.ifSet, "now": now, "threads": threads,
        ])
}

/// Verifies a bundle, and brings its agent into a folder, in one step or not at all.
///
/// - Parameters:
///   - data: The `.claw` file that an export made.
///   - into: The workspace. It may hold other files, or not exist yet.
///   - owners: The keys that may own the agent.
///   - peers: The keys that may pass it on.
///   - policy: The most that it may ask for, in place of the default policy.
///   - after: The checkpoint of an earlier hop, which this one must continue from.
///   - refuseEarly: Whether to leave unread the content of a bundle that no trusted key signed. `intact` is then false.
///   - ifDifferent: What to do where the folder has something else. Without it, the restore is rejected.
///   - dryRun: Whether to give the report and write nothing.
///   - memoryKey: The file of the age key that opens the memory.
///   - memoryPassphrase: The passphrase that opens it.
///   - withoutMemory: Whether to restore only the persona and the skills.
///   - inPlace: Whether to move files in one by one, as a mount point needs.
///   - now: The time that names a backup, if it is not the present.
///   - threads: How many threads may work. Without it, only the calling one does.
public func restoreWorkspace(
    _ data: some ArtifactInput,
    into: URL,
    owners: some KeyListInput,
    peers: (any KeyListInput)? = nil,
    policy: (any PolicyInput)? = nil,
    after: (any CheckpointInput)? = nil,
    refuseEarly: Bool = false,
    ifDifferent: IfDifferent? = nil,
    dryRun: Bool = false,
    memoryKey: (any DocumentInput)? = nil,
    memoryPassphrase: String? = nil,
    withoutMemory: Bool = false,
    inPlace: Bool = false,
    now: Date? = nil,
    threads: Int? = nil
) throws -> RestoreReport {
    try call(
        "restore_workspace",
        [
            "data": data, "into": into, "owners": owners, "peers": peers, "policy": policy, "after": after,
            "refuseEarly": refuseEarly.ifSet, "ifDifferent": ifDifferent?.rawValue, "dryRun": dryRun.ifSet,
            "memoryKey": memoryKey, "memoryPassphrase": memoryPassphrase, "withoutMemory": withoutMemory.ifSet,
            "inPlace": inPlace.ifSet, "now": now, "threads": threads,
        ])
}

/// How two bundles differ, in what the owner signs and in what the agent has learned. One may be a folder's URL.
public func diffBundles(
    _ before: some ArtifactInput,
    _ after: some ArtifactInput,
    memoryKey: (any DocumentInput)? = nil,
    memoryPassphrase: String? = nil,
    threads: Int? = nil
) throws -> Comparison {
    try call(
        "diff_bundles",
        [
            "before": before, "after": after, "memoryKey": memoryKey, "memoryPassphrase": memoryPassphrase,
            "threads": threads,
        ])
}

/// Writes a new age key to a file that only its owner can read, and gives its public half, to encrypt to.
@discardableResult
public func newMemoryKey(at path: URL) throws -> String {
    try call("new_memory_key", ["path": path])
}
