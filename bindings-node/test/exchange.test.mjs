import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as clawmark from "clawmark";
import { Code, requireAccepted } from "clawmark";

import { codes, tally } from "./support.mjs";

const own = { cpu_kind: "arm", osName: "linux", expiresAt: "never" };
const provenance = { builtBy: null, git_ref: { issuedAt: 1 } };
const manifest = {
  summary: "Counts.",
  entrypoints: [own],
  compatibility: [own],
  capabilitiesRequested: ["network"],
  dependencies: [{ name: "left-pad", kind: "node", versionConstraint: "^1", optional: true }],
  relatedArtifacts: [],
  provenance,
};
const draft = { name: "tally", kind: "skill", version: "1", summary: "Counts things.", manifest };

test("a draft's fields are respelt, and a publisher's own keys are not", async (t) => {
  const { folder, key } = tally(t);
  const made = requireAccepted(await clawmark.newExchangeBundleAsync(folder, { draft, key }));
  const { files: _, schemaVersion, provenanceJson, ...rest } = made.bundle.manifest;
  assert.deepEqual({ ...rest, provenance: JSON.parse(provenanceJson) }, manifest);
  assert.deepEqual([schemaVersion, made.signedBy], ["1.0", key.publicKey]);
  assert.deepEqual(clawmark.checkExchangeBundle(made.bundle), made);
});

test("an approved bundle is received, by the receiver's own facts", async (t) => {
  const { home, folder, key } = tally(t);
  const { bundle, digest } = requireAccepted(clawmark.newExchangeBundle(folder, { draft }));
  const parties = { bundleDigest: digest, publisherAgentId: "ada", targetAgentId: "bob" };
  const decided = { ...parties, action: "stage", hasContent: true, reviewer: "Rae", approvedAt: new Date() };
  const approval = clawmark.signApproval("s-1", { ...decided, key, destination: "hub" });
  const delivery = { approval, agentId: "bob", destinationKeys: [key.publicKey] };
  assert.deepEqual(codes(clawmark.checkDelivery(bundle, delivery)), [
    Code.DeliveryCapability,
    Code.DeliveryCompatibility,
  ]);

  const situation = { facts: own, allowedCapabilities: ["network"] };
  const options = { ...delivery, situation, content: folder, out: join(home, "out") };
  const report = requireAccepted(await clawmark.receiveDeliveryAsync(bundle, options));
  assert.deepEqual(report.approval, { submissionId: "s-1", ...decided });
  assert.deepEqual(readFileSync(join(home, "out/manifest.json")), readFileSync(join(folder, "manifest.json")));
  assert.throws(() => clawmark.receiveDelivery(bundle, options), { code: "EEXIST", argument: "out" });
});

test("a word that a life cycle does not have is an error", () => {
  const wrong = { code: "ERR_INVALID_ARG_VALUE", argument: "decision" };
  assert.throws(() => clawmark.advanceSubmission("pending", { decision: "approved" }), wrong);
});
