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

/** The Node package's generated files by their paths, each formatted and beginning with `notice`. */
export async function typescriptFiles(notice, sources) {
  const file = async ([name, source]) => [
    `bindings-node/lib/generated/${name}`,
    await format(`// ${notice}\n\n${source}`, { printWidth: WIDTH, parser: "typescript" }),
  ];
  return Object.fromEntries(await Promise.all(Object.entries(sources).map(file)));
}
