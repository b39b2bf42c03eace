// Reads a list of [schema file, document] pairs, and prints Ajv's objections to each document.

const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const requireTool = createRequire(join(__dirname, "../../scripts/package.json"));
const Ajv = requireTool("ajv/dist/2020");
const addFormats = requireTool("ajv-formats");

const validators = new Map();

function objections([schemaFile, document]) {
  if (!validators.has(schemaFile)) {
    const ajv = addFormats(new Ajv());
    validators.set(schemaFile, ajv.compile(JSON.parse(readFileSync(schemaFile, "utf8"))));
  }
  const validate = validators.get(schemaFile);
  return validate(document) ? [] : validate.errors.map((error) => `${error.instancePath} ${error.message}`);
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(objections)));
