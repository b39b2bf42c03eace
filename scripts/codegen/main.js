// Writes each language's types and functions. With --check it writes nothing, and fails if one is stale.

import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { pythonFunctions } from "./functions/python.js";
import { swiftFunctions } from "./functions/swift.js";
import { typescriptFunctions } from "./functions/typescript.js";
import { pythonTypes } from "./types/python.js";
import { swiftTypes } from "./types/swift.js";
import { typescriptTypes } from "./types/typescript.js";

const isCheck = process.argv.includes("--check");
const generators = [pythonTypes, pythonFunctions, swiftTypes, swiftFunctions, typescriptTypes, typescriptFunctions];
const generated = Object.assign({}, ...(await Promise.all(generators.map((generate) => generate()))));

for (const [path, content] of Object.entries(generated)) {
  const file = new URL(`../../${path}`, import.meta.url);
  if (!isCheck) {
    writeFileSync(file, content);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== content) {
    console.error(`${path} is stale: run scripts/generate`);
    process.exitCode = 1;
  }
}
