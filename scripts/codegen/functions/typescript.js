// TypeScript's functions and their options, and the tools that the OpenClaw plugin offers.

import { WIDTH, typescriptFiles } from "../format.js";
import { NOTICE, functions, inCamelCase, operations, pathsToTimes, tools, wrap } from "../operations.js";
import { typesOf } from "../parameter-types.js";
import { camel, definitions } from "../schemas.js";

const IMPORTS = {
  "../inputs.js": ["Binary", "Document", "ExchangeDraft", "FactsLike", "FilledPolicy", "Keys", "Path", "PolicyLike"],
  "../private-key.js": ["PrivateKey"],
  "./codes.js": ["Code"],
  "./types.js": Object.keys(definitions(camel)).filter((name) => name !== "Code"),
};
/** A policy that is returned has had its defaults filled in. */
const RESULTS = {
  Nothing: "void",
  Boolean: "boolean",
  Text: "string",
  Bytes: "Uint8Array",
  Path: "string",
  Policy: "FilledPolicy",
};

export async function typescriptFunctions() {
  const interfaces = new Map();
  const sources = functions.map((operation) => define(operation, optionsOf(operation, interfaces)));
  const code = [...interfaces.values(), ...sources].join("\n\n");
  const withoutComments = code.replaceAll(/\/\*\*.*?\*\//gs, "");
  const isUsed = (name) => new RegExp(`\\b${name}\\b`).test(withoutComments);
  const imports = Object.entries(IMPORTS).map(
    ([file, names]) => `import type {${names.filter(isUsed)}} from "${file}";`,
  );

  const times = operations.map(({ name, result }) => [name, pathsToTimes(result.type).map((path) => path.map(camel))]);
  const files = {
    "operations.ts": `import { Each, call, callAsync } from "../bridge.js";\n${imports.join("\n")}\n\n${code}`,
    "times.ts": `/** For each operation, the keys that lead to each time in its result. */
      export const TIMES: Readonly<Record<string, string[][] | undefined>> =
      ${JSON.stringify(Object.fromEntries(times.filter(([, paths]) => paths.length > 0)))};`,
    "tools.ts": `/** The tools that an agent is offered. \`runTool\` runs one. */
      export const TOOLS = ${JSON.stringify(tools)};`,
  };
  return typescriptFiles(NOTICE, files);
}

/** The name of an operation's options type, which is added to `interfaces` with those that it extends. */
function optionsOf(operation, interfaces) {
  if (operation.named.length === 0) return undefined;
  const { bases, fields } = contents(operation, interfaces);
  if (!operation.interface && bases.length === 1 && fields.length === 0) return bases[0];
  return declare(operation.interface ?? camel(`_${operation.name}_options`), operation, interfaces);
}

function declare(name, declaration, interfaces) {
  const { bases, fields } = contents(declaration, interfaces);
  const isGroup = !declaration.parameters;
  const summary = comment(isGroup ? declaration.doc : `The options of {@link ${camel(declaration.name)}}.`);
  const heritage = bases.length > 0 ? `extends ${bases}` : "";
  const source =
    fields.length > 0
      ? `export interface ${name} ${heritage} {\n${fields.map(field).join("\n")}\n}`
      : `export type ${name} = ${bases.join(" & ")};`;
  interfaces.set(name, `${summary}\n${source}`);
  return name;
}

/** A group with an interface of its own is extended, and any other is written out. */
function contents({ members }, interfaces) {
  const parts = members.map((member) => {
    if (!member.members) return { bases: [], fields: member.positional ? [] : [member] };
    if (member.interface) return { bases: [declare(member.interface, member, interfaces)], fields: [] };
    return contents(member, interfaces);
  });
  return { bases: parts.flatMap(({ bases }) => bases), fields: parts.flatMap(({ fields }) => fields) };
}

function field(parameter) {
  const [name, type] = [camel(parameter.name), typesOf(parameter).typescript];
  const doc = parameter.type === "Duration" ? parameter.doc.replace(".", ", in seconds.") : parameter.doc;
  return `${comment(doc)}\n${parameter.required ? `${name}: ${type}` : `${name}?: ${type} | undefined`};`;
}

function define({ name, doc, positional, named, result, slow }, options) {
  // `package` is a reserved word.
  const variable = (parameter) => (parameter.name === "package" ? "pkg" : camel(parameter.name));
  const declared = positional.map(
    (each) => `${variable(each)}${each.required ? "" : "?"}: ${typesOf(each).typescript}`,
  );
  if (options) declared.push(`options${named.some(({ required }) => required) ? "" : "?"}: ${options}`);
  const passed = positional.map((each) => {
    const value = each.type === "Binaries" ? `new Each(${variable(each)})` : variable(each);
    return value === camel(each.name) ? value : `${camel(each.name)}: ${value}`;
  });
  const args = `"${name}", {${passed}}${options ? ", options" : ""}`;
  const type = (RESULTS[result.type] ?? result.type) + (result.optional ? " | undefined" : "");
  const special = { Nothing: `call(${args});`, Bytes: `return Buffer.from(call<string>(${args}), "base64");` };
  const tags = positional.map((each) => `\n@param ${variable(each)} ${each.doc}`).join("");

  const blocking = `${comment(tags ? `${doc}\n${tags}` : doc)}
    export function ${camel(name)}(${declared}): ${type} { ${special[result.type] ?? `return call(${args});`} }`;
  const promised = `${comment(`As {@link ${camel(name)}}, leaving the event loop free.`)}
    export function ${camel(name)}Async(${declared}): Promise<${type}> { return callAsync(${args}); }`;
  return slow ? `${blocking}\n\n${promised}` : blocking;
}

function comment(text) {
  const lines = wrap(inCamelCase(text), WIDTH - 9);
  return lines.length === 1
    ? `/** ${lines[0]} */`
    : `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */`;
}
