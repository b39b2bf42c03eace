// The Node package's conformance adapter. The table of operations says how each argument is passed.
// It takes the Promise form of an operation where there is one.

import { readFileSync, statSync } from "node:fs";
import { createInterface } from "node:readline";

import * as clawmark from "../../../bindings-node/dist/index.mjs";

const { operations } = JSON.parse(readFileSync(new URL("../../../schemas/operations.json", import.meta.url)));
const METHODS = {
  generate_key: () => clawmark.PrivateKey.generate(),
  read_private_key: (pem, options) => clawmark.PrivateKey.fromPemAsync(pem, options),
  write_private_key: (key, options) => key.toPemAsync(options),
  save_private_key: (key, path, options) => key.saveAsync(path, options),
};

const camel = (name) => name.replaceAll(/_(\w)/g, (_, letter) => letter.toUpperCase());
const parameters = ({ members }) => members.flatMap((member) => (member.members ? parameters(member) : [member]));

function argument(type, value) {
  if (value === undefined) return undefined;
  if (type === "Time") return new Date(value);
  if (type === "Binaries") return value.map((file) => argument("Binary", file));
  if (value.path === undefined) return value;
  if (type === "Path" || statSync(value.path).isDirectory()) return value.path;
  return type === "PrivateKey" ? clawmark.PrivateKey.fromPem(readFileSync(value.path)) : readFileSync(value.path);
}

function plain(result) {
  if (result instanceof clawmark.PrivateKey) return { pem: result.toPem(), publicKey: result.publicKey };
  return result instanceof Uint8Array ? Buffer.from(result).toString("base64") : (result ?? null);
}

async function answer(name, given) {
  const operation = operations.find((each) => each.name === name);
  if (!operation) return { unsupported: true };
  const [positional, options] = [[], {}];
  try {
    for (const parameter of parameters(operation)) {
      const value = argument(parameter.type, given[parameter.protocol_name ?? parameter.name]);
      if (parameter.positional) positional.push(value);
      else options[camel(parameter.name)] = value;
    }
    const run = METHODS[name] ?? clawmark[camel(operation.slow ? `${name}_async` : name)];
    return { report: plain(await run(...positional, options)) };
  } catch ({ message }) {
    // The package's errors begin with the name of the argument at fault.
    const [argument] = message.split(": ");
    const isNamed = parameters(operation).some((parameter) => camel(parameter.name) === argument);
    return isNamed ? { argument_error: { argument, message } } : { error: message };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, operation, arguments: given } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...(await answer(operation, given)) }));
}
