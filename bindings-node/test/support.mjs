import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import * as clawmark from "clawmark";

/** A packed agent in a folder that is removed when the test ends. */
export function tally(test) {
  const home = mkdtempSync(join(tmpdir(), "clawmark-"));
  test.after(() => rmSync(home, { recursive: true }));
  const [key, folder, file] = [clawmark.PrivateKey.generate(), join(home, "tally"), join(home, "tally.claw")];
  clawmark.newAgent(folder, { name: "tally", owner: key.publicKey });
  clawmark.requireAccepted(clawmark.packBundle(folder, { out: file, key }));
  return { home, key, folder, file, owners: [key.publicKey] };
}

export const artifact = clawmark.generateAvatar("scout");
export const made = clawmark.newPackage(artifact, { id: "scout", version: "1" });
export const profile = clawmark.bindPackage(made.package, { agentId: "a", agentVersionId: "a-1", owner: "me" }).binding;
export const codes = (report) => report.reasons.map(({ code }) => code);
