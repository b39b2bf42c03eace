// What the guard needs to know about the running OpenClaw: its folders, and how it runs a session.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";

/** @param {string} path */
export function expandHome(path) {
  return /^~[/\\]/.test(path) ? join(homedir(), path.slice(2)) : path;
}

/** @param {string} path */
export function realPath(path) {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function findPackage(folder) {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).name === "openclaw") return folder;
  return dirname(folder) === folder ? undefined : findPackage(dirname(folder));
}

const PACKAGE = findPackage(dirname(realPath(process.argv[1] ?? "")));

/**
 * Whether a skill ships with OpenClaw. The folders are named because a workspace may lie in a checkout of OpenClaw.
 * @param {string} file
 */
export function isBundled(file) {
  const real = realPath(file);
  const folders = ["skills", "custodian-skills", "extensions", "dist", "dist-runtime"];
  return PACKAGE !== undefined && folders.some((folder) => real.startsWith(join(PACKAGE, folder) + sep));
}

/**
 * `openclaw agent exec` loads plugins, but never starts what runs their hooks. Once started, that finds the hooks of
 * each run by itself, so the list given here can be empty.
 */
export function ensureHooksRun() {
  if (!process.argv.includes("agent") || !process.argv.includes("exec")) return;
  // Loaded only here: a failed import at the top would keep the whole guard from loading, and OpenClaw would run on.
  const load = createRequire(import.meta.url);
  if (load("openclaw/plugin-sdk/plugin-runtime").getGlobalHookRunner()) return;
  load("openclaw/plugin-sdk/hook-runtime").initializeGlobalHookRunner({ plugins: [], hooks: [], typedHooks: [] });
}

/** The agent and session that a hook was called for. */
export class Session {
  #runtime;
  #context;

  /**
   * @param {OpenClaw.Api} api
   * @param {OpenClaw.Context} context
   */
  constructor(api, context) {
    this.#runtime = api.runtime;
    this.#context = context;
    this.config = api.runtime.config.current();
    this.agentId = context.agentId ?? context.sessionKey?.match(/^agent:([^:]+):/)?.[1] ?? "main";
    this.workspace = context.workspaceDir ?? api.runtime.agent.resolveAgentWorkspaceDir(this.config, this.agentId);
  }

  /** The part of a request that covers every skill this session can load. It may work outside the agent's workspace. */
  get scope() {
    const folders = [join(this.workspace, "skills"), join(this.workspace, ".agents", "skills")];
    return { agent: this.agentId, skill_folders: folders.filter((folder) => existsSync(folder)) };
  }

  /** Where OpenClaw keeps the skills that it writes by itself. */
  get workshop() {
    return join(this.#runtime.agent.resolveAgentDir(this.config, this.agentId), "workshop-skills");
  }

  get settingsFile() {
    return expandHome(process.env.OPENCLAW_CONFIG_PATH || join(this.#runtime.state.resolveStateDir(), "openclaw.json"));
  }

  get isSandboxed() {
    const { sessionKey } = this.#context;
    if (!sessionKey) return false;
    const { config, agentId } = this;
    return this.#runtime.sandbox.resolveWorkspaceAuthority({ config, agentId, sessionKey }).sandboxed;
  }

  /** Whether another program runs the turn, such as Codex or Claude Code. Those get their skills past our filter. */
  async isDelegated() {
    const { modelProviderId: provider, modelId } = this.#context;
    // Only the runner of command-line back ends names no model.
    if (!provider) return true;
    const { resolveEffectiveAgentRuntime } = await import("openclaw/plugin-sdk/command-auth-native");
    return resolveEffectiveAgentRuntime({ ...this.#identity(), provider, modelId }) !== "openclaw";
  }

  /** Each command that the user can type, with the file that OpenClaw resolves it to. */
  async commands() {
    const { listSkillCommandsForWorkspace } = await import("openclaw/plugin-sdk/skill-commands-runtime");
    return listSkillCommandsForWorkspace({ ...this.#identity(), workspaceDir: this.workspace });
  }

  #identity() {
    const { agentId } = this;
    const { sessionKey } = this.#context;
    const sessionEntry = sessionKey ? this.#runtime.agent.session.getSessionEntry({ agentId, sessionKey }) : undefined;
    return { cfg: this.config, agentId, sessionKey, sessionEntry };
  }
}
