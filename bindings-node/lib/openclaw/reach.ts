// The tools run in the gateway, outside any sandbox, so they keep to the files that the agent may read.

import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";

/** The part of OpenClaw's tool context that says where an agent may look. */
export interface Reach {
  workspaceDir?: string;
  sandboxed?: boolean;
  fsPolicy?: { workspaceOnly: boolean; root?: string };
}

/** The real path of what the model named. */
export function locate(name: string, { workspaceDir, sandboxed, fsPolicy }: Reach): string {
  const path = resolve(workspaceDir ?? ".", name.startsWith("~/") ? join(homedir(), name.slice(2)) : name);
  if (sandboxed || fsPolicy?.workspaceOnly) {
    const root = fsPolicy?.root ?? workspaceDir;
    // The first test is on the name alone, so that no error tells whether a file outside exists.
    if (!root || !isWithin(root, path) || !isWithin(realpathSync(root), realpathSync(path))) {
      throw new Error("This agent may read only its workspace. Copy the file there.");
    }
  }
  const found = statSync(path);
  // Reading a pipe could hold up the gateway for ever.
  if (!found.isFile() && !found.isDirectory()) throw new Error("It is neither a file nor a folder.");
  return realpathSync(path);
}

function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
