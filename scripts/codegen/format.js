// Each language's own formatter, so that generated code is laid out as handwritten code is.

import { execFileSync } from "node:child_process";

import { format } from "prettier";

export const WIDTH = 120;

export const run = (program, args, input) => execFileSync(program, args, { input, encoding: "utf8" });

/** Also sorts the imports, and drops those that are not used. */
export function formatPython(path, source) {
  const ruff = (args, input) => run("ruff", [...args, "--quiet", "--stdin-filename", path], input);
  return ruff(["format"], ruff(["check", "--fix-only"], source));
}

export const formatTypeScript = (source) => format(source, { printWidth: WIDTH, parser: "typescript" });
