// The Node package's conformance adapter. It takes the Promise form of an operation where there is one.

import { readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";

import * as clawmark from "../../../bindings-node/dist/index.mjs";

/** The first of these that a request has is the function's first parameter. */
const SUBJECTS = [
  "folder",
  "envelope",
  "application",
  "agentId",
  "profile",
  "receipt",
  "artifact",
  "version",
  "bundle",
  "bundles",
  "manifest",
  "request",
  "status",
  "submissionId",
];
const OTHER_SUBJECTS = { verifyAdmissionReceipt: "receipt", checkDelivery: "bundle", receiveDelivery: "bundle" };

const camel = (name) => name.replaceAll(/_(\w)/g, (_, letter) => letter.toUpperCase());

function argument(name, value) {
  if (name === "now" || name === "approved_at") return new Date(value);
  if (name === "bundles") return value.map((file) => argument("bundle", file));
  if (value.path === undefined) return value;
  if (["folder", "content", "out", "into", "settings", "lock"].includes(name)) return value.path;
  if (statSync(value.path).isDirectory()) return value.path;
  return name === "key" ? clawmark.PrivateKey.fromPem(readFileSync(value.path)) : readFileSync(value.path);
}

function signAndVerify({ action, key, signer, ...shared }) {
  return clawmark.verifyRequest(clawmark.signRequest(action, { ...shared, key }), { ...shared, action, signer });
}

const diff = ({ before, after, ...options }) => clawmark.diffBundlesAsync(before, after, options);

function run(operation, given) {
  const all = Object.fromEntries(Object.entries(given).map(([name, value]) => [camel(name), argument(name, value)]));
  if (operation === "signRequest") return signAndVerify(all);
  if (operation === "diffBundles") return diff(all);
  if (operation === "findAgents") return clawmark.findAgents(all.framework, { home: all.home });
  const first = OTHER_SUBJECTS[operation] ?? SUBJECTS.find((name) => name in all);
  const { [first]: subject, ...options } = all;
  if (["projectBinding", "verifyListingReceipt"].includes(operation)) options.allowUnauthenticated = true;
  return (clawmark[`${operation}Async`] ?? clawmark[operation])(subject, options);
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, operation, arguments: given } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ id, report: await run(camel(operation), given) }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: error.message }));
  }
}
