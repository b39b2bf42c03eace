import { call, callAsync } from "./bridge.js";
import type { SkillMode, SkillReport } from "./generated/types.js";
import type { Document, Path } from "./inputs.js";

export interface SkillOptions {
  /** A folder of settings, such as {@link skillSettings}. Without one, nobody is trusted and nothing approved. */
  settings?: Path | undefined;
  /** PEM keys and root certificates, beside those of `settings`. */
  trust?: Document | undefined;
  /** A lock file, in place of that of `settings`. */
  lock?: Path | undefined;
  mode?: SkillMode | undefined;
  /** Takes a chain that has expired, if it was good when the signer's certificate began. */
  allowExpired?: boolean | undefined;
  /** The skill's name in the lock file, if that is not its folder's. */
  name?: string | undefined;
  /** The folder is a copy in use: its bytecode is removed, and unchecked Python code is rejected. */
  installed?: boolean | undefined;
  now?: Date | undefined;
}

export interface InstallSkillOptions extends SkillOptions {
  /** The folder that the skill becomes. */
  out: Path;
  /** Replaces the skill or link at `out`, and moves it to the report's `backup`. */
  replace?: boolean | undefined;
  /** Approves and pins the files too. */
  approve?: boolean | undefined;
}

export interface SignSkillOptions {
  /** An ECDSA key, as PEM. */
  signingKey: Document;
  passphrase?: string | undefined;
  /** PEM: the key's own certificate first, and then those above it. */
  certificates?: Document | undefined;
  now?: Date | undefined;
}

/** Judges a skill's signature and files. It is accepted if it is `verified`, or if these files are approved. */
export function verifySkill(folder: Path, options: SkillOptions = {}): SkillReport {
  return call("verify_skill", { folder }, options);
}

/** As {@link verifySkill}, leaving the event loop free. */
export function verifySkillAsync(folder: Path, options: SkillOptions = {}): Promise<SkillReport> {
  return callAsync("verify_skill", { folder }, options);
}

/** As {@link verifySkill}, and pins the files in `lock` or `settings`, unless they are tampered with or revoked. */
export function approveSkill(folder: Path, options: SkillOptions): SkillReport {
  return call("approve_skill", { folder }, options);
}

/** As {@link approveSkill}, leaving the event loop free. */
export function approveSkillAsync(folder: Path, options: SkillOptions): Promise<SkillReport> {
  return callAsync("approve_skill", { folder }, options);
}

/** As {@link verifySkill}, and puts the bytes that were judged at `out`, unless the action is `block`. */
export function installSkill(folder: Path, options: InstallSkillOptions): SkillReport {
  return call("install_skill", { folder }, options);
}

/** As {@link installSkill}, leaving the event loop free. */
export function installSkillAsync(folder: Path, options: InstallSkillOptions): Promise<SkillReport> {
  return callAsync("install_skill", { folder }, options);
}

/** Writes the folder's `skill.oms.sig`. */
export function signSkill(folder: Path, options: SignSkillOptions): SkillReport {
  return call("sign_skill", { folder }, options);
}

/** As {@link signSkill}, leaving the event loop free. */
export function signSkillAsync(folder: Path, options: SignSkillOptions): Promise<SkillReport> {
  return callAsync("sign_skill", { folder }, options);
}

/** Writes a new P-256 key to a file that only its owner can read, and gives its public half as PEM. */
export function newSkillKey(path: Path, options: { passphrase?: string | undefined } = {}): string {
  return call("new_skill_key", { path }, options);
}

/** The folder of settings that the command and the frameworks' plugins share. It need not exist. */
export function skillSettings(): string {
  return call("skill_settings", {});
}

/** Adds public keys, root certificates or revocations to a folder of settings. */
export function trustSkillSigner(pem: Document, options: { settings: Path }): void {
  call("trust_skill_signer", { pem }, options);
}

/** Says in a folder of settings what happens to a skill that is rejected. */
export function setSkillMode(mode: SkillMode, options: { settings: Path }): void {
  call("set_skill_mode", { mode }, options);
}
