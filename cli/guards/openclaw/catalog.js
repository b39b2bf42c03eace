// Reads the list of skills in OpenClaw's system prompt, and takes the rejected ones out of it.

import { readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, sep } from "node:path";

import { expandHome, isBundled, realPath } from "./host.js";

/**
 * @typedef {object} Entry
 * @property {string} text The whole `<skill>` element.
 * @property {string} name
 * @property {string} description
 * @property {string} file
 * @property {string} [content] Absent if the file is not on this machine.
 *
 * @typedef {object} Filtered
 * @property {string} text The catalog without the hidden entries.
 * @property {Entry[]} entries
 * @property {Entry[]} hidden
 * @property {import("./guard.js").Ruling} ruling
 */

/** OpenClaw escapes `<` in every field, so a skill cannot forge or close an element. */
const ENTRY = /\s*<skill>[^]*?<\/skill>/g;
const ENTITIES = { lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" };

/** A catalog as OpenClaw renders it. The sentence before it tells it from one that a message merely quotes. */
export const RENDERED_CATALOG = /(?<=in tool commands\.\s{1,4})<available_skills>[^]*?<\/available_skills>/g;

/**
 * Every catalog in a system prompt, however it is introduced, so that a reworded OpenClaw still fails closed.
 * @param {string} prompt
 */
export function findCatalogs(prompt) {
  return prompt.match(/<available_skills>\s*(?:<skill>[^]*?)?<\/available_skills>/g) ?? [];
}

/**
 * @param {string} catalog
 * @param {import("./guard.js").Guard} guard
 * @param {boolean} isSandboxed If so, entries with a container's paths stay, and the caller judges their originals.
 * @returns {Filtered}
 */
export function filterCatalog(catalog, guard, isSandboxed) {
  const entries = (catalog.match(ENTRY) ?? []).map(parseEntry);
  const judged = entries.filter((entry) => entry.content !== undefined && !isBundled(entry.file));
  const ruling = guard.askSync({ event: "turn", skills: judged.map(folderOf) });
  if ((ruling.mode ?? "enforce") !== "enforce" || ruling.action === "warn") {
    return { text: catalog, entries, hidden: [], ruling };
  }

  const rejected = new Set(ruling.action === "block" ? ruling.rejected.map(({ path }) => realPath(path)) : []);
  const isRejected = (/** @type {Entry} */ entry) => rejected.has(realPath(folderOf(entry)));
  // A refusal that fits none of the entries must not let them all through.
  const hidesAll = ruling.action === "block" && !judged.some(isRejected);
  const isAbsent = (/** @type {Entry} */ entry) =>
    entry.content === undefined && !(isSandboxed && isAbsolute(entry.file));
  const hidden = entries.filter((entry) => hidesAll || isRejected(entry) || isAbsent(entry));

  const kept = entries.filter((entry) => !hidden.includes(entry));
  const body = kept.map((entry) => (judged.includes(entry) ? withoutStaleText(entry) : entry.text)).join("");
  return { text: `<available_skills>${body}\n</available_skills>`, entries, hidden, ruling };
}

/**
 * OpenClaw lists a plugin's skill through a link of its own making, but the approval belongs to the place in the plugin.
 * @param {Entry} entry
 */
export function folderOf(entry) {
  const folder = dirname(entry.file);
  return basename(dirname(folder)) === "plugin-skills" ? realPath(folder) : folder;
}

/**
 * @param {string} text
 * @returns {Entry}
 */
function parseEntry(text) {
  const field = (/** @type {string} */ tag) =>
    (text.match(`<${tag}>([^<]*)</${tag}>`)?.[1] ?? "").replace(
      /&(lt|gt|quot|apos|amp);/g,
      (_, /** @type {keyof typeof ENTITIES} */ entity) => ENTITIES[entity],
    );
  const entry = { text, name: field("name"), description: field("description"), file: expandHome(field("location")) };
  try {
    return isAbsolute(entry.file) ? { ...entry, content: readFileSync(entry.file, "utf8") } : entry;
  } catch {
    return entry;
  }
}

/**
 * A session keeps the catalog that it began with. If a skill was changed then, and has since been put back, the files
 * pass while the entry still has the rejected text. So a name or description stays only if it is in the file now.
 * @param {Entry} entry
 */
function withoutStaleText(entry) {
  const content = entry.content ?? "";
  const spellings = [content, decodeEscapes(content)].map(withoutQuoting);
  const isCurrent = (/** @type {string} */ text) => spellings.some((each) => each.includes(withoutQuoting(text)));
  const folderName = basename(folderOf(entry));
  // OpenClaw makes up the names of library skills, whose revisions never change.
  const keepsName =
    isCurrent(entry.name) || entry.name === folderName || entry.file.includes(`${sep}skill-library${sep}`);

  let { text } = entry;
  if (!isCurrent(entry.description.replace(/\.\.\.$/, "")))
    text = text.replace(/\s*<description>[^<]*<\/description>/, "");
  return keepsName ? text : text.replace(/(?<=<name>)[^<]*/, folderName.replace(/[^\w.-]/g, "-"));
}

/**
 * Drops what YAML's styles of quoting and folding add to a text.
 * @param {string} text
 */
function withoutQuoting(text) {
  return text.replace(/[\s"'\\]/g, "");
}

/**
 * Reads the escapes of YAML's double quotes.
 * @param {string} text
 */
function decodeEscapes(text) {
  return text.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[nrt_\\])/g, (_, escape) =>
    escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : " ",
  );
}
