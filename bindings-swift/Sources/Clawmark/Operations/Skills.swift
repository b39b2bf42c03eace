import Foundation

/// Judges a skill's signature and files. It is accepted if it is `verified`, or if these files are approved.
///
/// - Parameters:
///   - folder: The skill.
///   - settings: A folder of settings. Without one, nobody is trusted and nothing approved.
///   - trust: PEM keys and root certificates, beside those of `settings`.
///   - lock: A lock file, in place of that of `settings`.
///   - mode: What happens to a skill that is rejected.
///   - allowExpired: Whether to take a chain that has expired, if it was good when the signer's certificate began.
///   - name: The skill's name in the lock file, if that is not its folder's.
///   - installed: Whether the folder is a copy in use: its bytecode is removed, and unchecked code is rejected.
///   - now: The time to judge at, if it is not the present.
public func verifySkill(
    _ folder: URL,
    settings: URL? = nil,
    trust: (any DocumentInput)? = nil,
    lock: URL? = nil,
    mode: SkillMode? = nil,
    allowExpired: Bool? = nil,
    name: String? = nil,
    installed: Bool = false,
    now: Date? = nil
) throws -> SkillReport {
    try call(
        "verify_skill",
        [
            "folder": folder, "settings": settings, "trust": trust, "lock": lock, "mode": mode?.rawValue,
            "allowExpired": allowExpired, "name": name, "installed": installed.ifSet, "now": now,
        ])
}

/// As `verifySkill`, and pins the files in `lock` or `settings`, unless they are tampered with or revoked.
public func approveSkill(
    _ folder: URL,
    settings: URL? = nil,
    trust: (any DocumentInput)? = nil,
    lock: URL? = nil,
    mode: SkillMode? = nil,
    allowExpired: Bool? = nil,
    name: String? = nil,
    installed: Bool = false,
    now: Date? = nil
) throws -> SkillReport {
    try call(
        "approve_skill",
        [
            "folder": folder, "settings": settings, "trust": trust, "lock": lock, "mode": mode?.rawValue,
            "allowExpired": allowExpired, "name": name, "installed": installed.ifSet, "now": now,
        ])
}

/// As `verifySkill`, and puts the bytes judged at `out` unless the action is `block`. `approve` pins them too.
///
/// With `replace`, the skill or link at `out` is moved to the report's `backup`.
public func installSkill(
    _ folder: URL,
    out: URL,
    replace: Bool = false,
    approve: Bool = false,
    settings: URL? = nil,
    trust: (any DocumentInput)? = nil,
    lock: URL? = nil,
    mode: SkillMode? = nil,
    allowExpired: Bool? = nil,
    name: String? = nil,
    installed: Bool = false,
    now: Date? = nil
) throws -> SkillReport {
    try call(
        "install_skill",
        [
            "folder": folder, "settings": settings, "trust": trust, "lock": lock, "mode": mode?.rawValue,
            "allowExpired": allowExpired, "name": name, "installed": installed.ifSet, "now": now,
            "out": out, "replace": replace.ifSet, "approve": approve.ifSet,
        ])
}

/// Writes the folder's `skill.oms.sig` with a PEM ECDSA key. `certificates` has the key's own first.
public func signSkill(
    _ folder: URL,
    signingKey: some DocumentInput,
    passphrase: String? = nil,
    certificates: (any DocumentInput)? = nil,
    now: Date? = nil
) throws -> SkillReport {
    try call(
        "sign_skill",
        [
            "folder": folder, "signingKey": signingKey, "passphrase": passphrase, "certificates": certificates,
            "now": now,
        ])
}

/// Writes a new P-256 key to a file that only its owner can read, and gives its public half as PEM.
public func newSkillKey(at path: URL, passphrase: String? = nil) throws -> String {
    try call("new_skill_key", ["path": path, "passphrase": passphrase])
}

/// The folder of settings that the command and the frameworks' plugins share. It need not exist.
public func skillSettings() throws -> URL {
    try URL(fileURLWithPath: call("skill_settings"), isDirectory: true)
}

/// Adds public keys, root certificates or revocations to a folder of settings.
public func trustSkillSigner(_ pem: some DocumentInput, settings: URL) throws {
    let _: Bool? = try call("trust_skill_signer", ["pem": pem, "settings": settings])
}

/// Says in a folder of settings what happens to a skill that is rejected.
public func setSkillMode(_ mode: SkillMode, settings: URL) throws {
    let _: Bool? = try call("set_skill_mode", ["mode": mode.rawValue, "settings": settings])
}
