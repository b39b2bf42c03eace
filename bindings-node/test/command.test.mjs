// The `clawmark` command that the package brings.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { tally } from "./support.mjs";

const BIN = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

/** A packed agent, and options that keep the command away from the real user's files. */
function user(t) {
  const agent = tally(t);
  const home = dirname(agent.file);
  const options = { cwd: home, env: { HOME: home } };
  const run = (args, input) => spawnSync(process.execPath, [BIN, ...args], { ...options, input });
  return { ...agent, home, options, run };
}

test("the exit status is the verdict on standard input", (t) => {
  const { file, home, owners, run } = user(t);
  writeFileSync(join(home, "owners.txt"), owners[0]);
  const verify = ["verify", "-", "--json", "--trust", "owners.txt"];
  const { status, stdout } = run(verify, readFileSync(file));
  assert.deepEqual([status, JSON.parse(stdout).verdict], [0, "accepted"]);
  assert.equal(run(verify, "not a bundle").status, 1);
  assert.equal(run([...verify, "--no-such-option"]).status, 2);
});

test("an argument need not be UTF-8", { skip: process.platform !== "linux" }, (t) => {
  const { file, home, options } = user(t);
  renameSync(file, Buffer.concat([Buffer.from(join(home, "caf")), Buffer.from([0xe9])]));
  const { status, stderr } = spawnSync("/bin/sh", ["-c", '"$0" "$1" inspect caf*', process.execPath, BIN], options);
  assert.equal(status, 0, String(stderr));
});

test("Ctrl-C stops a pack and removes its staging", { skip: process.platform === "win32" }, async (t) => {
  const { home, options, run } = user(t);
  for (const args of ["key new", "init large"]) assert.equal(run(args.split(" ")).status, 0);
  writeFileSync(join(home, "large/state/zeros"), "");
  truncateSync(join(home, "large/state/zeros"), 600 << 20);
  const written = () => readdirSync(home).filter((name) => name.startsWith(".clawmark") || name === "large.claw");
  const pack = spawn(process.execPath, [BIN, "pack", "large"], { ...options, stdio: "ignore" });
  for (; written().length === 0; await setImmediate()) assert.equal(pack.exitCode, null);
  pack.kill("SIGINT");
  assert.deepEqual(await once(pack, "exit"), [null, "SIGINT"]);
  assert.deepEqual(written(), []);
});

test("it installs a guard that runs this package", (t) => {
  const { run } = user(t);
  const { status, stdout } = run(["protect", "--yes", "--framework", "claude-code", "--json"]);
  assert.deepEqual([status, JSON.parse(stdout).guards[0].proven], [0, true]);
});
