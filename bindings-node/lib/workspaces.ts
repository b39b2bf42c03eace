// Moving an OpenClaw or Hermes agent to another machine.

import { call, callAsync } from "./bridge.js";
import type { VerifyOptions } from "./bundles.js";
import type {
  AgentList,
  Comparison,
  ExportReport,
  Framework,
  IfDifferent,
  RestoreReport,
  Workspace,
} from "./generated/types.js";
import type { Binary, Clock, Document, Path, Threads } from "./inputs.js";
import type { PrivateKey } from "./keys.js";

export interface ExportOptions extends Clock, Threads {
  /** The file to write. It appears whole or not at all. */
  out: Path;
  /** The owner's key. */
  key: PrivateKey;
  /** Whose the workspace is, which is otherwise told from its files. */
  framework?: Framework | undefined;
  /** Names the agent, for this export and later ones. */
  name?: string | undefined;
  /** Further files and folders to take, from the top of the workspace. */
  include?: readonly string[] | undefined;
  /** What to leave out, as further lines of `.clawignore`. */
  exclude?: readonly string[] | undefined;
  /** Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays allowed. */
  allowSecretsAt?: readonly string[] | undefined;
  /** Packs every likely secret. Credential files and chat logs still stay behind. */
  allowSecrets?: boolean | undefined;
  /** Follows every symbolic link, and not only those to a skill. */
  followLinks?: boolean | undefined;
  /** Encrypts the memory to these age public keys. */
  encryptTo?: readonly string[] | Document | undefined;
  /** Encrypts the memory with this. */
  memoryPassphrase?: string | undefined;
  /** Replaces an earlier bundle at `out`. */
  replace?: boolean | undefined;
}

/** What opens encrypted memory. */
export interface MemoryOptions extends Threads {
  /** The file of an age key. */
  memoryKey?: Document | undefined;
  memoryPassphrase?: string | undefined;
}

export interface RestoreOptions extends VerifyOptions, MemoryOptions, Clock {
  /** The workspace. It may hold other files, or not exist yet. */
  into: Path;
  /** What to do where the folder has something else. The default refuses, and `replace` keeps a backup. */
  ifDifferent?: IfDifferent | undefined;
  /** Gives the same report, and writes nothing. */
  dryRun?: boolean | undefined;
  /** Restores only the persona and the skills, which needs no key. */
  withoutMemory?: boolean | undefined;
  /** Moves files in one by one, as a mount point needs. If that is killed, the same restore completes it. */
  inPlace?: boolean | undefined;
}

/** Where a framework keeps its default agent, even if it has none yet. Without `framework`, the only such agent. */
export function findWorkspace(framework?: Framework): Workspace {
  return call("find_workspace", { framework });
}

export interface FindAgentsOptions {
  /** Looks in this home folder, and heeds no environment variable. */
  home?: Path | undefined;
}

/** Every agent and profile, with its workspace and its skills, as the frameworks' own settings place them. */
export function findAgents(framework?: Framework, options?: FindAgentsOptions): AgentList {
  return call("find_agents", { framework }, options);
}

/**
 * Signs an agent's persona, skills and memory into a bundle. Credentials and chat logs stay behind.
 * The first export keeps the agent's id in the folder's `.clawmark/agent.json`.
 */
export function exportWorkspace(folder: Path, options: ExportOptions): ExportReport {
  return call("export_workspace", { folder }, options);
}

/** As {@link exportWorkspace}, leaving the event loop free. */
export function exportWorkspaceAsync(folder: Path, options: ExportOptions): Promise<ExportReport> {
  return callAsync("export_workspace", { folder }, options);
}

/** Verifies a bundle, and brings its agent into a folder, in one step or not at all. */
export function restoreWorkspace(data: Binary, options: RestoreOptions): RestoreReport {
  return call("restore_workspace", { data }, options);
}

/** As {@link restoreWorkspace}, leaving the event loop free. */
export function restoreWorkspaceAsync(data: Binary, options: RestoreOptions): Promise<RestoreReport> {
  return callAsync("restore_workspace", { data }, options);
}

/** How two bundles differ, in what the owner signs and in what the agent has learned. One may be a folder. */
export function diffBundles(before: Binary, after: Binary, options?: MemoryOptions): Comparison {
  return call("diff_bundles", { before, after }, options);
}

/** As {@link diffBundles}, leaving the event loop free. */
export function diffBundlesAsync(before: Binary, after: Binary, options?: MemoryOptions): Promise<Comparison> {
  return callAsync("diff_bundles", { before, after }, options);
}

/** Writes a new age key to a file that only its owner can read, and gives its public half, to encrypt to. */
export function newMemoryKey(path: Path): string {
  return call("new_memory_key", { path });
}
