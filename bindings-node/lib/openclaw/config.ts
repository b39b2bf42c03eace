// OpenClaw's configuration, through its own command, which knows its profiles, includes and schema.

import { spawnSync } from "node:child_process";

import { at } from "./json.js";

export interface Change {
  path: string;
  value: unknown;
}

export class Config {
  constructor(private readonly program: string) {}

  /** Undefined if it is not set. Any other failure throws, so that it is never taken for room to write in. */
  get(path: string): unknown {
    const { status, stdout, stderr } = this.run("get", path, "--json");
    const value = parse(stdout);
    if (status === 0 && value !== undefined) return value;
    const message = String(at(value, "error", "message") ?? (stderr || stdout));
    if (message.startsWith("Config path is valid but unset")) return undefined;
    throw new Error(`OpenClaw cannot read ${path}: ${message.trim()}`);
  }

  /** All of them or none. */
  set(changes: Change[]): void {
    this.write("set", "--batch-json", JSON.stringify(changes));
  }

  unset(path: string): void {
    this.write("unset", path);
  }

  private write(...args: string[]): void {
    const { status, stdout, stderr } = this.run(...args);
    if (status !== 0) throw new Error(`OpenClaw refused the change: ${(stderr || stdout).trim()}`);
  }

  private run(...args: string[]) {
    // Windows starts neither a script nor npm's .cmd for one without a shell.
    const isScript = process.platform === "win32" && /\.m?js$/.test(this.program);
    const [program, before] = isScript ? [process.execPath, [this.program]] : [this.program, []];
    const result = spawnSync(program, [...before, "config", ...args], { encoding: "utf8", maxBuffer: 1 << 26 });
    if (result.error) {
      throw new Error(`Cannot run ${this.program} (${result.error.message}). Name OpenClaw with --openclaw PATH.`);
    }
    return result;
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
