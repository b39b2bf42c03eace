// Builds clawmark.node and dist/. Usage: build.mjs [--profile dev|bindings|dist]

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const home = fileURLToPath(new URL("..", import.meta.url));
const { profile } = parseArgs({ options: { profile: { type: "string", default: "bindings" } } }).values;
const run = (program, args) =>
  execFileSync(program, args, {
    cwd: home,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: ["ignore", "pipe", "inherit"],
  });

function buildAddon() {
  const log = run("cargo", [
    "build",
    "--locked",
    "--package",
    "clawmark-node",
    "--message-format",
    "json-render-diagnostics",
    `--profile=${profile}`,
  ]);
  const messages = log.trim().split("\n").map(JSON.parse);
  const { filenames } = messages.findLast((message) => message.target?.name === "clawmark_node");
  const addon = join(home, "clawmark.node");
  // Overwriting a library in place would corrupt any process that has it loaded.
  rmSync(addon, { force: true });
  copyFileSync(
    filenames.find((name) => /\.(so|dylib|dll)$/.test(name)),
    addon,
  );
}

function buildLibrary() {
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  rmSync(join(home, "dist"), { recursive: true, force: true });
  execFileSync(process.execPath, [join(typescript, "bin/tsc")], { cwd: home, stdio: ["ignore", 2, 2] });
  // OpenClaw runs this file itself, and only if nobody else can write to it.
  chmodSync(join(home, "dist/openclaw/cli.js"), 0o755);
}

try {
  buildAddon();
} catch (error) {
  if (error.code !== "ENOENT") throw error;
  throw new Error("Building Clawmark from source needs Rust's cargo: see https://rustup.rs", { cause: error });
}
buildLibrary();
