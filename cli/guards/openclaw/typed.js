// Finds the skills that a prompt asks for.

import { basename, dirname } from "node:path";

import { folderOf } from "./catalog.js";
import { isBundled } from "./host.js";

/** OpenClaw puts this list before a message with `/skill NAME`, `/NAME` or `$NAME`. */
const REFERENCES = /Use the following explicitly referenced skills.*\n((?:- .*\n)+)/g;

/** @param {string} prompt */
export function referencedNames(prompt) {
  const lines = [...prompt.matchAll(REFERENCES)].flatMap(([, list]) => list.trimEnd().split("\n"));
  return lines.map((line) => line.slice(2).replace(/ \(SKILL\.md: .*\)$/, ""));
}

/**
 * The commands that OpenClaw has expanded into this prompt. One from a Claude Code plugin leaves no name, only its text.
 * @param {string} prompt
 * @param {OpenClaw.SkillCommand[]} commands
 */
export function typedCommands(prompt, commands) {
  const names = referencedNames(prompt);
  return commands.filter(({ skillName, promptTemplate }) =>
    promptTemplate
      ? promptTemplate.split("$ARGUMENTS").every((part) => prompt.includes(part.trim()))
      : names.includes(skillName),
  );
}

/**
 * The part of a request that judges the files behind these commands.
 * @param {OpenClaw.SkillCommand[]} commands
 */
export function filesOf(commands) {
  const skillFiles = commands.flatMap(({ skillFile }) => (skillFile && !isBundled(skillFile) ? skillFile : []));
  const looseFiles = commands.flatMap(({ sourceFilePath }) => sourceFilePath ?? []);
  return { skills: [...skillFiles.map((file) => dirname(file)), ...looseFiles], reads: [...skillFiles, ...looseFiles] };
}

/**
 * Whether a prompt has a skill's name, or its folder's, as whole words.
 * @param {string} prompt
 * @param {import("./catalog.js").Entry} entry
 */
export function mentions(prompt, entry) {
  const words = (/** @type {string} */ text) =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  return [entry.name, basename(folderOf(entry))].some((name) => words(prompt).includes(words(name)));
}
