// Python's functions, its list of exports, and the tools that the Hermes plugin offers.

import { WIDTH, formatPython } from "../format.js";
import { NOTICE, functions, tools, wrap } from "../operations.js";
import { typesOf } from "../parameter-types.js";
import { definitions, snake } from "../schemas.js";

const HOME = "bindings-python/python/clawmark";
const TYPES = Object.keys(definitions(snake));
const HANDWRITTEN = {
  _bridge: ["PassphraseError"],
  _inputs: ["Binary", "Document", "FactsLike", "Keys", "PolicyLike", "SituationLike"],
  _private_key: ["PrivateKey"],
  _record: ["Record"],
  _report: ["RejectedError", "Report"],
};

export function pythonFunctions() {
  const exported = { ...HANDWRITTEN, _operations: functions.map(({ name }) => name), _types: TYPES };
  const files = {
    "_operations.py": [
      "from __future__ import annotations",
      "import binascii\nimport pathlib",
      "from collections.abc import Iterable, Mapping\nfrom datetime import datetime, timedelta\nfrom typing import Any",
      ...imports({ ...HANDWRITTEN, _bridge: ["Each", "call", "call_for"], _types: TYPES }),
      ...imports({ _inputs: ["Path"] }),
      ...functions.map(definition),
    ],
    "_api.py": [...imports(exported), `__all__ = ${JSON.stringify(Object.values(exported).flat())}`],
    "hermes/_tool_schemas.py": [
      "from typing import Any",
      `TOOLS: list[dict[str, Any]] = ${JSON.stringify(tools).replaceAll(":false", ":False")}`,
    ],
  };
  const finish = ([name, parts]) => {
    const path = `${HOME}/${name}`;
    return [path, formatPython(path, `# ${NOTICE}\n\n${parts.join("\n")}\n`)];
  };
  return Object.fromEntries(Object.entries(files).map(finish));
}

const imports = (modules) => Object.entries(modules).map(([name, items]) => `from clawmark.${name} import ${items}`);

function definition(operation) {
  const { name, parameters, result } = operation;
  const signature = parameters.map(declaration);
  const firstNamed = parameters.findIndex((each) => !each.positional && !each.positional_in_python);
  if (firstNamed >= 0) signature.splice(firstNamed, 0, "*");
  const type =
    { Nothing: "None", Boolean: "bool", Text: "str", Bytes: "bytes", Path: "pathlib.Path" }[result.type] ?? result.type;
  const lines = [...docstring(operation), body(operation, type)].map((line) => line && `    ${line}`);
  return `def ${name}(${signature.join(", ")}) -> ${type}${result.optional ? " | None" : ""}:\n${lines.join("\n")}`;
}

function declaration(parameter) {
  const declared = `${parameter.name}: ${typesOf(parameter).python}`;
  if (parameter.required) return declared;
  return parameter.type === "Boolean" && !parameter.nullable ? `${declared} = False` : `${declared} | None = None`;
}

function docstring({ doc, parameters }) {
  const [first, ...rest] = wrap(doc, WIDTH - 10);
  const entries = parameters.flatMap(({ name, doc: text }) => wrap(`${name}: ${text}`, WIDTH - 8, "    "));
  if (entries.length > 0) rest.push("", "Args:", ...entries.map((line) => `    ${line}`));
  return rest.length > 0 ? [`"""${first}`, ...rest, '"""'] : [`"""${first}"""`];
}

function body({ name, parameters, result }, type) {
  const passed = parameters.map(
    (each) => `${each.name}=${each.type === "Binaries" ? `Each(${each.name})` : each.name}`,
  );
  const args = [`"${name}"`, ...passed].join(", ");
  const special = {
    Nothing: `call(${args})`,
    Bytes: `return binascii.a2b_base64(call(${args}))`,
    Path: `return pathlib.Path(call(${args}))`,
  };
  return special[result.type] ?? `return call_for(${type}, ${args})`;
}
