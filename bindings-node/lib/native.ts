import { existsSync } from "node:fs";
import { join } from "node:path";

import { PLATFORMS, currentPlatform } from "./platform.js";

export type Argument = [name: string, kind: "bytes" | "text" | "path" | "key" | "json", value: Uint8Array | string];

interface Native {
  main(packageFolder: string, argv: string[]): number;
  call(operation: string, args: Argument[]): string;
  callAsync(operation: string, args: Argument[]): Promise<string>;
}

function load(): Native {
  const builtFromSource = join(__dirname, "..", "clawmark.node");
  if (existsSync(builtFromSource)) return require(builtFromSource);

  const platform = currentPlatform();
  try {
    return require(`clawmark-${platform}`);
  } catch (cause) {
    const nextStep = PLATFORMS.includes(platform)
      ? `Install clawmark again with optional dependencies allowed, or install clawmark-${platform}.`
      : "None is prebuilt for it. Install clawmark from its git repository, which builds one with Rust.";
    throw new Error(`Cannot load clawmark's native addon for ${platform}. ${nextStep}`, { cause });
  }
}

export const native = load();
