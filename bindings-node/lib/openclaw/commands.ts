// What a person asks of `clawmark-openclaw`. Each returns its exit status.

import { pathToFileURL } from "node:url";

import type { SkillMode } from "../generated/types.js";
import { approveSkill, setSkillMode, skillSettings, trustSkillSigner } from "../index.js";
import { Config } from "./config.js";
import { requireFitPlace } from "./place.js";
import { planSetup, remove as removeFrom } from "./setup.js";
import { describe, printable } from "./text.js";

export interface Options {
  trust?: string[] | undefined;
  mode?: string | undefined;
  "replace-policy"?: boolean | undefined;
  openclaw?: string | undefined;
  name?: string | undefined;
  installed?: boolean | undefined;
}

const say = (line: string) => console.log(printable(line));
const configOf = (options: Options) => new Config(options.openclaw ?? "openclaw");

export function setup(options: Options): number {
  requireFitPlace();
  const [config, settings] = [configOf(options), skillSettings()];
  const { changes, notes } = planSetup(config, settings, options["replace-policy"] ?? false);
  options.trust?.forEach((file) => trust(file));
  if (options.mode !== undefined) mode(options.mode);
  config.set(changes);
  say(`OpenClaw now asks Clawmark before it installs a skill, by the settings in ${settings}.`);
  say("Skills that it has already are not checked. Restart its gateway to give the agent Clawmark's tools.");
  notes.forEach(say);
  return 0;
}

export function remove(options: Options): number {
  removeFrom(configOf(options));
  say("OpenClaw no longer uses Clawmark. Your trusted signers and approvals are kept.");
  return 0;
}

export function approve(folder: string, { name, installed }: Options): number {
  const report = approveSkill(folder, { settings: skillSettings(), name, installed });
  if (report.verdict === "accepted") {
    say(`Approved ${report.name}, as ${report.digest}.`);
    return 0;
  }
  say(`${report.name} is ${report.status}, and cannot be approved.`);
  report.reasons.forEach((reason) => say(`  ${describe(reason)} ${reason.hint ?? ""}`.trimEnd()));
  return 1;
}

export function trust(file: string): number {
  trustSkillSigner(pathToFileURL(file), { settings: skillSettings() });
  say(`Added ${file} to the trusted signers.`);
  return 0;
}

export function mode(name: string): number {
  // The core refuses any other word, and lists the right ones.
  setSkillMode(name as SkillMode, { settings: skillSettings() });
  say(`The mode is ${name}.`);
  return 0;
}
