// Translates one of OpenClaw's tool calls into what it reads, writes and runs.

import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { folderOf } from "./catalog.js";
import { expandHome, isBundled, realPath } from "./host.js";
import { filesOf } from "./typed.js";

/** @import { Entry } from "./catalog.js" */
/** @import { Session } from "./host.js" */

/** The parameters that name files, in the built-in tools and by convention in plugins' tools. */
const PATH_KEYS = ["path", "paths", "file_path", "filePath", "file", "image", "images", "pdf", "pdfs", "media"];
/** The parameters by which a tool runs text, or types it into a running shell. */
const COMMAND_KEYS = ["command", "code"];
const TYPING_KEYS = ["data", "text", "literal"];
/** A use of Code Mode's `skills`, and not the word in a path or a sentence. A literal name is captured. */
const SKILLS_OBJECT =
  /\bskills\.read\(\s*(["'`])([^"'`]*)\1\s*\)|\bskills\s*\??(?:\.\s*(?:read|list)\b|\.?\[)|=\s*skills\b(?!\/)/g;
const PATCHED_FILE = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/**
 * Returns nothing for a call that touches no file and runs nothing.
 * @param {OpenClaw.ToolCall} call
 * @param {Session} session
 * @param {Entry[]} catalog
 * @param {string} guardFile
 * @returns {Promise<import("./guard.js").Request | undefined>}
 */
export async function describeCall(call, session, catalog, guardFile) {
  const { toolName, params } = call;
  const cwd = resolve(session.workspace, expandHome(texts(params, ["workdir", "cwd"])[0] ?? ""));
  const named = texts(params, PATH_KEYS).flatMap(spellings);
  const patched = texts(params, ["input"]).flatMap((patch) =>
    [...patch.matchAll(PATCHED_FILE)].map(([, file]) => file),
  );
  const command = texts(
    params,
    ["process", "terminal"].includes(toolName) ? [...COMMAND_KEYS, ...TYPING_KEYS] : COMMAND_KEYS,
  ).join("\n");

  const writes = ["write", "edit"].includes(toolName) ? [...named] : [];
  if (toolName === "apply_patch") writes.push(...(call.derivedPaths ?? []), ...patched.flatMap(spellings));
  // `edit` reads too: when its text does not match, it answers with the file's contents. `ls` gives only names.
  const reads = ["write", "ls"].includes(toolName) ? [] : named;
  if (call.toolKind === "code_mode_exec") reads.push(...readByCode(command, catalog));
  if (toolName === "skill_workshop") reads.push(...readFromWorkshop(params, session, catalog));

  // The command cannot follow a container's paths, and the workspace's own skills may be mounted there.
  if ([command, ...reads].some((text) => text.includes("skills/")) && session.isSandboxed) {
    reads.push(...session.scope.skill_folders);
  }

  const writesSettings = writes.some(
    (file) => realPath(resolve(cwd, expandHome(file))) === realPath(session.settingsFile),
  );
  if (switchesGuardOff(call, command, writesSettings)) writes.push(guardFile);

  // A skill with `command-dispatch` calls its tool with no turn, and OpenClaw adds these two parameters.
  const isDispatch = "commandName" in params && "skillName" in params;
  const dispatched = filesOf(
    isDispatch ? (await session.commands()).filter((each) => each.skillName === params.skillName) : [],
  );
  reads.push(...dispatched.reads);

  if (reads.length === 0 && writes.length === 0 && !command) return undefined;
  const listed = catalog.filter((entry) => entry.content !== undefined && !isBundled(entry.file)).map(folderOf);
  const skills = [...listed, ...dispatched.skills];
  return { event: "call", ...session.scope, skills, cwd, reads, writes, ...(command && { command }) };
}

/**
 * @param {Record<string, unknown>} params
 * @param {string[]} keys
 * @returns {string[]}
 */
function texts(params, keys) {
  return keys.flatMap((key) => params[key]).flatMap((value) => (typeof value === "string" && value ? value : []));
}

/**
 * The files that OpenClaw may take a path to mean. It also accepts `@PATH` and `file:` URLs.
 * @param {string} path
 */
function spellings(path) {
  const bare = path.trim().replace(/^@/, "");
  if (/^file:\/\//i.test(bare)) return [fileURLToPath(bare)];
  return /^(https?|data):/i.test(bare) ? [] : [...new Set([path, bare])];
}

/**
 * In Code Mode, `skills.read` and `skills.list` use the unfiltered catalog and pass no hook. Code that does more than
 * read a listed skill by its literal name may reach any of them.
 * @param {string} code
 * @param {Entry[]} catalog
 */
function readByCode(code, catalog) {
  const uses = [...code.matchAll(SKILLS_OBJECT)];
  const used = uses.flatMap(([, , name]) => catalog.find((entry) => entry.name === name) ?? catalog);
  return [...new Set(used.map((entry) => entry.file))];
}

/**
 * These actions answer with the text of a skill that OpenClaw wrote. A name that is not listed may be any of them.
 * @param {Record<string, unknown>} params
 * @param {Session} session
 * @param {Entry[]} catalog
 */
function readFromWorkshop({ action, skill_name: name }, { workshop }, catalog) {
  if (!["read", "prepare_patch", "patch"].includes(String(action))) return [];
  const entry = catalog.find((each) => each.name === name && realPath(dirname(folderOf(each))) === realPath(workshop));
  return [entry?.file ?? workshop];
}

/**
 * Whether the call would disable this plugin through OpenClaw. That is put to the command as a write to the plugin.
 * @param {OpenClaw.ToolCall} call
 * @param {string} command
 * @param {boolean} writesSettings
 */
function switchesGuardOff({ toolName, params }, command, writesSettings) {
  const text = JSON.stringify(params);
  if (writesSettings)
    return toolName === "write" || /clawmark|plugins|allowConversationAccess|Delete File|Move to/i.test(text);
  if (toolName === "plugins") return /clawmark-guard/i.test(text) && /disable|uninstall/.test(String(params.action));
  if (toolName === "openclaw") return /clawmark|plugins\.(enabled|allow|deny)/i.test(text);
  return [
    /\bopenclaw\b.*\bplugins\s+(disable|uninstall|remove)\b.*clawmark-guard/,
    /\bopenclaw\b.*\bconfig\s+(set|unset|patch)\b.*(clawmark-guard|\bplugins(\.(enabled|allow|deny|entries))?(?![\w.[]))/,
  ].some((pattern) => pattern.test(command));
}
