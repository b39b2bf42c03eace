// The lists of keys in the operator's data folder. They are read at each call, so that a revocation counts at once.

import { existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import type { KeyEntry } from "../generated/types.js";
import { readKeyList } from "../index.js";

const LISTS = ["trusted_keys.txt", "trusted_peers.txt", "trusted_destinations.txt"] as const;

/** The keys that one list trusts. A list that is absent trusts nobody. */
export function trustedIn(data: string, name: (typeof LISTS)[number]): string[] {
  return entriesOf(join(data, name))
    .filter(({ standing }) => standing === "trusted")
    .map(({ key }) => key);
}

/** The lines of a key list that trusts `keys`, and revokes every key that a list in the data folder revokes. */
export function withRevocations(data: string, keys: string[]): string[] {
  const revoked = LISTS.flatMap((name) => entriesOf(join(data, name))).filter(({ standing }) => standing === "revoked");
  return [...keys, ...revoked.map(({ key }) => `revoked ${key}`)];
}

function entriesOf(file: string): readonly KeyEntry[] {
  return isAbsent(file) ? [] : readKeyList(pathToFileURL(file)).entries;
}

/** A list behind a dangling link is not absent. It may hold revocations, so reading it must fail. */
function isAbsent(path: string): boolean {
  if (lstatSync(path, { throwIfNoEntry: false })) return false;
  const parent = dirname(path);
  return parent === path || existsSync(parent) || isAbsent(parent);
}
