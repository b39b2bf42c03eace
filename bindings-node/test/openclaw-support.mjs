import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import * as clawmark from "clawmark";

const { CLAWMARK_OPENCLAW, CLAWMARK_OPENCLAW_NODE, CI, PATH } = process.env;

/** A home folder with a publisher's public key and three skills, which is removed when the test ends. */
export function publisher(test) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "clawmark-")));
  test.after(() => rmSync(home, { recursive: true, maxRetries: 5 }));
  const [key, pem] = [join(home, "signing.pem"), join(home, "publisher.pem")];
  writeFileSync(pem, clawmark.newSkillKey(key));
  const skill = (name, isSigned) => {
    const folder = join(home, name);
    mkdirSync(folder);
    writeFileSync(join(folder, "SKILL.md"), `---\nname: ${name}\ndescription: Greets.\n---\nSay hello.\n`);
    if (isSigned) clawmark.signSkill(folder, { signingKey: pathToFileURL(key) });
    return folder;
  };
  const [good, tampered, unsigned] = [skill("good", true), skill("tampered", true), skill("unsigned", false)];
  appendFileSync(join(tampered, "SKILL.md"), "Say goodbye too.\n");
  return { home, pem, good, tampered, unsigned };
}

/** The program that CLAWMARK_OPENCLAW names. Without one the test is skipped, or in CI fails. */
export function realOpenClaw(test) {
  if (CLAWMARK_OPENCLAW) return resolve(CLAWMARK_OPENCLAW);
  assert.ok(!CI, "missing: OpenClaw, in CLAWMARK_OPENCLAW");
  return test.skip("skipped: OpenClaw, since CLAWMARK_OPENCLAW is not set");
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Nothing of the real user's is in its environment, and all that would reach the network is off. */
export async function isolated(home, settings) {
  const env = {
    HOME: home,
    TMPDIR: home,
    PATH: CLAWMARK_OPENCLAW_NODE ? resolve(CLAWMARK_OPENCLAW_NODE) + delimiter + PATH : PATH,
    DO_NOT_TRACK: "1",
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_NO_RESPAWN: "1",
    OPENCLAW_SKIP_CHANNELS: "1",
    OPENCLAW_SKIP_CRON: "1",
  };
  const config = {
    gateway: { mode: "local", bind: "loopback", port: await freePort(), auth: { mode: "token", token: randomUUID() } },
    discovery: { mdns: { mode: "off" } },
    update: { checkOnStart: false },
    models: { catalogRefresh: { enabled: false } },
    logging: { file: join(home, "openclaw.log") },
    ...settings,
  };
  mkdirSync(join(home, ".openclaw"), { recursive: true });
  writeFileSync(join(home, ".openclaw/openclaw.json"), JSON.stringify(config));
  return { env, config };
}

export function succeeded({ status, stdout, stderr, error }) {
  assert.equal(status, 0, `${error ?? ""}${stdout}${stderr}`);
  return String(stdout);
}
