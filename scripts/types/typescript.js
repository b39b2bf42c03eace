// TypeScript's types, by json-schema-to-typescript, and the values that go with them.

import { compile } from "json-schema-to-typescript";
import { format } from "prettier";

import { FOUND, NOTICE, camel, codes, definitions } from "./shape.js";

const STYLE = { printWidth: 120 };
const HEADER = `// ${NOTICE}`;

export async function typescript() {
  const { Code: _, ...$defs } = definitions(camel);
  const timeKeys = new Set();
  const nameOf = ({ $ref }) => $ref.split("/").at(-1);

  for (const schema of Object.values($defs)) {
    if (schema.open) {
      schema.tsType = [...schema.enum.map((word) => JSON.stringify(word)), "(string & {})"].join(" | ");
    }
    for (const [key, property] of Object.entries(schema.properties ?? {})) {
      const target = property.items ?? property;
      if (target.$ref) {
        target.tsType = nameOf(target);
        delete target.$ref;
      } else if (target.format === "date-time") {
        target.tsType = "Date";
        timeKeys.add(key);
      }
    }
  }

  const options = { bannerComment: "", style: STYLE };
  const types = await Promise.all(Object.entries($defs).map(([name, schema]) => compile(schema, name, options)));
  const constants = codes.map(({ code, meaning }) => `/** ${meaning} */\n${constant(code)}: ${JSON.stringify(code)},`);
  const files = {
    "types.ts": `import type { Code } from "./codes.js";\n\n${types.join("\n")}`,
    "found.ts": `/** The keys that are never absent from an accepted report that has them. */
 export type FoundKey = ${FOUND.map((key) => JSON.stringify(key)).join(" | ")};`,
    "codes.ts": `/** Every reason code that this release can give. */
      export const Code = Object.freeze({\n${constants.join("\n")}\n} as const);\n
      /** A reason code. Later releases add codes; an unknown one never means success. */
      export type Code = (typeof Code)[keyof typeof Code] | (string & {});`,
    "time-keys.ts": `/** The keys of a result whose values are times. */
      export const TIME_KEYS: ReadonlySet<string> = new Set(${JSON.stringify([...timeKeys].toSorted())});`,
  };
  const finish = async ([name, source]) => [
    `bindings-node/lib/generated/${name}`,
    await format(`${HEADER}\n\n${source}`, { ...STYLE, parser: "typescript" }),
  ];
  return Object.fromEntries(await Promise.all(Object.entries(files).map(finish)));
}

const constant = (code) => camel(`_${code}`);
