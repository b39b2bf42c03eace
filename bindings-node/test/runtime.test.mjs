import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";

import whole, * as clawmark from "clawmark";

import { tally } from "./support.mjs";

const require = createRequire(import.meta.url);

test("import and require give the same functions", () => {
  assert.equal(whole, require("clawmark"));
  for (const [name, value] of Object.entries(require("clawmark"))) assert.equal(clawmark[name], value, name);
});

test("the event loop runs during a Promise call", async (t) => {
  // The call cannot end until the loop has turned and fed its pipe.
  const { home, file, owners } = tally(t);
  const pipe = join(home, "pipe");
  execFileSync("mkfifo", [pipe]);
  const pending = clawmark.verifyBundleAsync(pipe, { owners });
  await setImmediate();
  await writeFile(pipe, readFileSync(file));
  assert.equal((await pending).verdict, "accepted");
});

test("bytes that change after a Promise call has begun do not change its verdict", async (t) => {
  const { file, owners } = tally(t);
  const bytes = new Uint8Array(readFileSync(file));
  const pending = Array.from({ length: 100 }, (_, turn) =>
    clawmark.verifyBundleAsync(bytes, { owners: turn % 2 ? owners : [] }),
  );
  structuredClone(bytes.fill(0), { transfer: [bytes.buffer] });
  (await Promise.all(pending)).forEach((report, turn) =>
    assert.deepEqual([report.intact, report.trusted], [true, turn % 2 === 1]),
  );
});

test("workers call at once, and one can be stopped in mid-call", async (t) => {
  const { file, owners } = tally(t);
  const source = `const { workerData: { entry, file, owners }, parentPort } = require("node:worker_threads");
    const { verifyBundle, verifyBundleAsync } = require(entry);
    for (let turn = 0; turn < 200; turn++) verifyBundleAsync(file, { owners });
    parentPort.postMessage(verifyBundle(file, { owners }).verdict);`;
  const verdict = async () => {
    const worker = new Worker(source, { eval: true, workerData: { entry: require.resolve("clawmark"), file, owners } });
    const [message] = await once(worker, "message");
    await worker.terminate();
    return message;
  };
  assert.deepEqual(await Promise.all([1, 2, 3, 4].map(verdict)), Array(4).fill("accepted"));
});

test("the manifest that git installs use agrees with this one, and both with the crate", () => {
  const [ours, atTheRoot] = [require("../package.json"), require("../../package.json")];
  const inThisFolder = JSON.parse(JSON.stringify(atTheRoot).replaceAll("bindings-node/", ""));
  assert.deepEqual({ ...inThisFolder, scripts: ours.scripts, keywords: ours.keywords }, ours);
  assert.ok(
    readFileSync(new URL("../../Cargo.toml", import.meta.url), "utf8").includes(`\nversion = "${ours.version}"`),
  );
});
