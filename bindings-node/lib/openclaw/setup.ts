// Puts the install policy and the plugin into OpenClaw's configuration, and takes them out.

import { dirname } from "node:path";

import type { Change, Config } from "./config.js";
import { at, listAt } from "./json.js";
import { PLUGIN_FOLDER, PLUGIN_ID, SCRIPT, isOurPlugin, isOurScript } from "./place.js";

const POLICY = "security.installPolicy";
const ENTRY = `plugins.entries.${PLUGIN_ID}`;

export interface Plan {
  changes: Change[];
  /** What the person should know, and is theirs to change. */
  notes: string[];
}

/** Reads, and writes nothing. */
export function planSetup(config: Config, settings: string, replacePolicy: boolean): Plan {
  const policy = planPolicy(config.get(POLICY), settings, replacePolicy);
  const plugin = planPlugin(config.get("plugins"), settings);
  return { changes: [...policy, ...plugin.changes], notes: plugin.notes };
}

function planPolicy(before: unknown, settings: string, replace: boolean): Change[] {
  // The script finds Node on OpenClaw's PATH, and so outlasts an upgrade of Node. Windows cannot start it that way.
  // There the folder goes in the environment, since OpenClaw takes any path among Node's arguments for a script.
  const launch =
    process.platform === "win32"
      ? { command: process.execPath, args: [SCRIPT, "policy"], env: { CLAWP2P_DATA_DIR: dirname(settings) } }
      : { command: SCRIPT, args: ["policy", "--settings", settings], passEnv: ["PATH"] };
  if (isOurPolicy(before)) {
    // Keeps what the person has added, such as a longer timeout.
    const leaves = Object.entries(launch).map(([key, value]) => ({ path: `${POLICY}.exec.${key}`, value }));
    return [...leaves, { path: `${POLICY}.enabled`, value: true }, { path: `${POLICY}.targets`, value: ["skill"] }];
  }
  if (at(before, "exec") !== undefined && !replace) {
    const theirs = String(at(before, "exec", "command"));
    throw new Error(`OpenClaw takes one install policy, and has ${theirs}. To replace it, pass --replace-policy.`);
  }
  return [{ path: POLICY, value: { enabled: true, targets: ["skill"], exec: { source: "exec", ...launch } } }];
}

function planPlugin(plugins: unknown, settings: string): Plan {
  const changes: Change[] = [
    put("plugins.load.paths", listAt(plugins, "load", "paths"), PLUGIN_FOLDER, isOurPlugin),
    { path: `${ENTRY}.enabled`, value: true },
    { path: `${ENTRY}.config.data`, value: dirname(settings) },
  ];
  // An empty list allows every plugin, and one name in it would shut out the rest.
  const allowed = listAt(plugins, "allow");
  if (allowed.length > 0) changes.push(put("plugins.allow", allowed, PLUGIN_ID, (id) => id === PLUGIN_ID));

  const notes = [];
  if (at(plugins, "enabled") === false) notes.push("The agent gets no tools while plugins.enabled is false.");
  if (listAt(plugins, "deny").includes(PLUGIN_ID))
    notes.push("The agent gets no tools while plugins.deny has clawmark.");
  return { changes, notes };
}

/** Writes one item, since the others were read with their variables expanded. */
function put(path: string, list: unknown[], value: string, isOurs: (item: unknown) => boolean): Change {
  if (list.length === 0) return { path, value: [value] };
  const index = list.findIndex(isOurs);
  return { path: `${path}[${index < 0 ? list.length : index}]`, value };
}

/** Leaves another's policy as it is. */
export function remove(config: Config): void {
  const plugins = config.get("plugins");
  if (isOurPolicy(config.get(POLICY))) config.unset(POLICY);
  const allowed = listAt(plugins, "allow");
  // The last name stays, since an empty list would allow every plugin.
  if (allowed.length > 1 && allowed.includes(PLUGIN_ID)) config.unset(`plugins.allow[${allowed.indexOf(PLUGIN_ID)}]`);
  const index = listAt(plugins, "load", "paths").findIndex(isOurPlugin);
  if (index < 0) return;
  if (at(plugins, "entries", PLUGIN_ID) !== undefined) config.unset(ENTRY);
  config.unset(`plugins.load.paths[${index}]`);
}

function isOurPolicy(policy: unknown): boolean {
  return [at(policy, "exec", "command"), listAt(policy, "exec", "args")[0]].some(isOurScript);
}
