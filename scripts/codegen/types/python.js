// Python's types, by datamodel-code-generator.

import { formatPython, run } from "../format.js";
import { NOTICE, definitions, isReport, snake } from "../schemas.js";

const PATH = "bindings-python/python/clawmark/_types.py";

export function pythonTypes() {
  const $defs = definitions(snake);
  for (const schema of Object.values($defs)) {
    if (isReport(schema)) {
      schema.customBasePath = "clawmark._report.Report";
    } else if (schema.noVerdict) {
      schema.customBasePath = "clawmark._report.NoVerdict";
    } else if (schema.kept) {
      schema.customBasePath = "clawmark._record.KeptDocument";
    }
  }
  // The Pydantic flavour is bare annotated classes, which our own light bases bring to life.
  const options = `--input-file-type jsonschema --output-model-type pydantic_v2.BaseModel --target-python-version 3.10
    --base-class clawmark._record.Record --skip-root-model --no-formatters
    --use-subclass-enum --capitalise-enum-members --open-enums all --output-datetime-class datetime
    --use-schema-description --use-field-description --use-single-line-docstring`.split(/\s+/);
  const source = run(
    "datamodel-codegen",
    [
      ...options,
      "--open-enum-base-class-map",
      '{"Enum": "clawmark._record.Word"}',
      "--custom-file-header",
      `# ${NOTICE}`,
    ],
    JSON.stringify({ $defs }, (key, value) => (key === "additionalProperties" && !value ? undefined : value)),
  );
  // `json` and `schema` are methods of Pydantic's models, and not of ours. `Word` is a `str` already.
  const plain = source.replaceAll(/(json|schema)_: str = Field\(.*\)/g, "$1: str").replaceAll("(str, Word)", "(Word)");
  return { [PATH]: formatPython(PATH, withAccepted(plain, $defs)) };
}

const hintOf = ({ $ref, type }) => $ref?.split("/").at(-1) ?? { string: "str" }[type];

/** Tells type checkers which fields are there once `raise_if_rejected()` has returned. */
function withAccepted(source, $defs) {
  let accepted = "\nif TYPE_CHECKING:\n";
  let told = source.replace("from datetime", "from typing import TYPE_CHECKING\nfrom datetime");
  for (const [name, schema] of Object.entries($defs).filter(([, each]) => each.ifAccepted)) {
    const fields = schema.ifAccepted.map((key) => `        ${key}: ${hintOf(schema.properties[key])}\n`);
    accepted += `    class _Accepted${name}(${name}):\n${fields.join("")}\n`;
    const method = `    if TYPE_CHECKING:\n        def raise_if_rejected(self) -> _Accepted${name}: ...\n`;
    told = told.replace(
      new RegExp(`^class ${name}\\(Report\\):\\n(?:(?: .*)?\\n)*`, "m"),
      (block) => `${block}${method}\n\n`,
    );
  }
  return told + accepted;
}
