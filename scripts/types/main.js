// Writes each language's types. With --check it writes nothing, and fails if one is stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { python } from "./python.js";
import { swift } from "./swift.js";
import { typescript } from "./typescript.js";

const isCheck = process.argv.includes("--check");
const generated = Object.assign({}, ...(await Promise.all([python(), swift(), typescript()])));

for (const [path, content] of Object.entries(generated)) {
  const file = new URL(`../../${path}`, import.meta.url);
  if (!isCheck) {
    writeFileSync(file, content);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== content) {
    console.error(`${path} is stale: run scripts/generate`);
    process.exitCode = 1;
  }
}
