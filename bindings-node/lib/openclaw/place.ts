// Where this package is, and whether OpenClaw will run a policy from there.

import { readFileSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";

import { at } from "./json.js";

export const PLUGIN_ID = "clawmark";
export const PLUGIN_FOLDER = join(__dirname, "..", "..");
export const SCRIPT = join(__dirname, "cli.js");

/** Of any copy of this package. */
export function isOurScript(path: unknown): boolean {
  return typeof path === "string" && /(clawmark|bindings-node)[\\/]dist[\\/]openclaw[\\/]cli\.js$/.test(path);
}

/** Of any copy of this package, even one that has gone. */
export function isOurPlugin(folder: unknown): boolean {
  if (typeof folder !== "string") return false;
  try {
    return at(JSON.parse(readFileSync(join(folder, "openclaw.plugin.json"), "utf8")), "id") === PLUGIN_ID;
  } catch {
    return /node_modules[\\/]clawmark([\\/]bindings-node)?$/.test(folder);
  }
}

/** OpenClaw applies these rules only when it installs a skill, and would then refuse every one. */
export function requireFitPlace(): void {
  const elsewhere = "Install clawmark in a folder of your own: npm install --global --prefix ~/.local";
  if (SCRIPT.split(sep).includes("_npx"))
    throw new Error(`This copy is in npx's cache, which does not last. ${elsewhere}`);
  const me = process.getuid?.();
  if (me === undefined) return;
  for (let path = SCRIPT, last = ""; path !== last; last = path, path = dirname(path)) {
    const { mode, uid } = statSync(path);
    const isSticky = path !== SCRIPT && mode & 0o1000;
    if (uid !== 0 && uid !== me)
      throw new Error(`OpenClaw runs no policy from ${path}, which is another user's. ${elsewhere}`);
    if (mode & 0o022 && !isSticky) {
      throw new Error(
        `OpenClaw runs no policy from ${path}, since others can write to it. Use chmod go-w. Or: ${elsewhere}`,
      );
    }
  }
}
