// The npm tarballs, installed as a user would, inside the real OpenClaw that CLAWMARK_OPENCLAW names.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import * as clawmark from "clawmark";

import { isolated, publisher, realOpenClaw, succeeded } from "./openclaw-support.mjs";
import { codes, made, tally } from "./support.mjs";

const VERSION = "2026.9.6";
const THEIR_POLICY = { enabled: true, exec: { source: "exec", command: "/usr/bin/true", timeoutMs: 1 } };

function installTarballs(home) {
  const pack = fileURLToPath(new URL("../scripts/pack.mjs", import.meta.url));
  const tarballs = succeeded(spawnSync(process.execPath, [pack, home]))
    .trim()
    .split("\n");
  // Offline, because the other platforms' packages are in no registry.
  const flags = ["--global", "--prefix", join(home, "npm"), "--cache", join(home, "cache"), "--umask", "022"];
  succeeded(spawnSync("npm", ["install", ...flags, "--offline", "--ignore-scripts", "--no-audit", ...tarballs]));
  return join(home, "npm/bin/clawmark");
}

function refused({ status, stdout, stderr }, why) {
  assert.notEqual(status, 0);
  assert.match(`${stdout}${stderr}`, why);
}

/** Runs `use` with a function that invokes a tool. */
async function withGateway(program, env, { port, auth }, use) {
  const gateway = spawn(program, ["gateway", "run"], { env, cwd: env.HOME, detached: true });
  const ended = once(gateway, "exit");
  let log = "";
  for (const stream of [gateway.stdout, gateway.stderr]) stream.on("data", (text) => (log += text));
  const isReady = () =>
    fetch(`http://127.0.0.1:${port}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );
  try {
    for (const deadline = Date.now() + 180_000; !(await isReady()); await setTimeout(250)) {
      assert.ok(gateway.exitCode === null && Date.now() < deadline, log);
    }
    await use(async (tool, args) => {
      const response = await fetch(`http://127.0.0.1:${port}/tools/invoke`, {
        method: "POST",
        headers: { authorization: `Bearer ${auth.token}`, "content-type": "application/json" },
        body: JSON.stringify({ tool: `clawmark_${tool}`, args }),
      });
      const { result, error } = await response.json();
      if (error) throw new Error(error.message, { cause: log });
      return JSON.parse(result.content[0].text);
    });
  } finally {
    if (gateway.exitCode === null) process.kill(-gateway.pid, "SIGKILL");
    await ended;
  }
}

/** A binding, with one receipt from `market` and one from a stranger. */
function listing(workspace, market) {
  const { agentVersion, record } = clawmark.newVersion(made.package, { agentId: "a", owner: "me" });
  const application = {
    agentId: "a",
    agentVersionId: agentVersion.agentVersionId,
    commercial: false,
    moderation: "approved",
    evidence: {
      consentEvidenceRef: "c",
      approvalEvidenceRef: "a",
      outcomeEvidenceRef: "o",
      settlementEvidenceRef: "s",
    },
    registry: {
      authenticatedSubject: "me",
      compatibilityProfiles: ["arena-protocol:1.1"],
      agentVersion: record,
      package: made.record,
    },
  };
  writeFileSync(join(workspace, "binding.json"), clawmark.newBinding(agentVersion).binding.json);
  for (const [name, key] of Object.entries({ market, stranger: clawmark.PrivateKey.generate() })) {
    const { signedReceipt } = clawmark.gateListing(application, { key, destination: "market.example" });
    writeFileSync(join(workspace, `${name}.json`), signedReceipt.json);
  }
}

test(`OpenClaw ${VERSION}`, async (t) => {
  const program = realOpenClaw(t);
  if (!program) return;
  const { home, pem, good, tampered } = publisher(t);
  const { env, config } = await isolated(home, {
    tools: { profile: "coding" },
    plugins: { allow: ["memory-core"], load: { paths: ["${HOME}/plugins"] } },
    security: { installPolicy: THEIR_POLICY },
  });
  mkdirSync(join(home, "plugins"));
  const bin = installTarballs(home);
  const openclaw = (...args) => spawnSync(program, args, { env, cwd: home, timeout: 180_000 });
  const ours = (...args) => spawnSync(bin, ["openclaw", ...args, "--openclaw", program], { env, cwd: home });
  const [file, workspace] = [join(home, ".openclaw/openclaw.json"), join(home, ".openclaw/workspace")];
  const written = () => ({ ...JSON.parse(readFileSync(file, "utf8")), meta: undefined });
  assert.ok(succeeded(openclaw("--version")).includes(VERSION));

  await t.test("setup replaces another's policy only when told to, and keeps the rest", () => {
    refused(ours("setup"), /\/usr\/bin\/true.*--replace-policy/s);
    assert.deepEqual(written().security, config.security);
    succeeded(ours("setup", "--trust", pem, "--replace-policy"));
    const after = written();
    for (const key of ["gateway", "discovery", "update", "tools"]) assert.deepEqual(after[key], config[key]);
    assert.deepEqual(after.plugins.allow, ["memory-core", "clawmark"]);
    assert.deepEqual(after.plugins.load.paths, ["${HOME}/plugins", join(home, "npm/lib/node_modules/clawmark")]);
    assert.equal(after.security.installPolicy.exec.timeoutMs, undefined);
    // Release 0.1.0 wrote these same values, and users' configurations still have them.
    const { command, args } = after.security.installPolicy.exec;
    assert.equal(command, join(home, "npm/lib/node_modules/clawmark/dist/openclaw/cli.js"));
    assert.deepEqual(args, ["policy", "--settings", join(home, ".clawp2p/skills")]);
  });

  const market = clawmark.PrivateKey.generate();
  await t.test("setup again changes nothing, not even what the user added", () => {
    const edited = written();
    edited.security.installPolicy.exec.timeoutMs = 60_000;
    edited.plugins.entries.clawmark.config.destinationKeys = [market.publicKey];
    writeFileSync(file, JSON.stringify({ ...edited, meta: JSON.parse(readFileSync(file, "utf8")).meta }));
    succeeded(ours("setup"));
    assert.deepEqual(written(), edited);
  });

  await t.test("it takes a good skill, and refuses a tampered one with our reason", () => {
    succeeded(openclaw("skills", "install", good));
    refused(
      openclaw("skills", "install", tampered),
      /Clawmark: this skill is tampered.*skill\.file_changed.*SKILL\.md/s,
    );
    const isThere = (name) => existsSync(join(workspace, "skills", name));
    assert.deepEqual([isThere("good"), isThere("tampered")], [true, false]);
  });

  await t.test("its gateway loads the plugin and runs each tool", () =>
    withGateway(program, env, config.gateway, async (invoke) => {
      assert.equal((await invoke("verify_skill", { folder: "skills/good" })).status, "verified");
      assert.equal((await invoke("verify_skill", { folder: tampered })).status, "tampered");

      const { file: bundle, owners } = tally(t);
      assert.deepEqual(codes(await invoke("verify_bundle", { bundle })), ["trust.unknown_owner"]);
      await assert.rejects(invoke("verify_bundle", { bundle, owners }), /takes only bundle/);
      writeFileSync(join(home, ".clawp2p/trusted_keys.txt"), owners[0]);
      assert.equal((await invoke("verify_bundle", { bundle })).verdict, "accepted");

      listing(workspace, market);
      assert.equal((await invoke("check_binding", { binding: "binding.json" })).verdict, "accepted");
      assert.equal((await invoke("check_binding", { binding: "market.json" })).verdict, "rejected");
      const project = (more) => invoke("project_binding", { binding: "binding.json", ...more });
      assert.equal((await project()).marketplace, "not-listed");
      assert.equal((await project({ receipt: "market.json" })).marketplace, "listed");
      assert.equal((await project({ receipt: "stranger.json" })).verdict, "rejected");
      await assert.rejects(project({ receipt: "stranger.json", allowUnauthenticated: true }), /takes only/);
    }),
  );

  await t.test("remove undoes setup", () => {
    succeeded(ours("remove"));
    const { security, plugins } = written();
    assert.equal(security?.installPolicy, undefined);
    assert.deepEqual(
      [plugins.allow, plugins.load, plugins.entries?.clawmark],
      [["memory-core"], config.plugins.load, undefined],
    );
  });
});
