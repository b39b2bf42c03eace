// The agent's tools. The model names files and nothing else: whom to trust is the operator's to say.

import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import { checkBinding, projectBinding } from "../index.js";
import { verifyBundleAsync } from "../index.js";
import type { Report } from "../report.js";
import { skillSettings, verifySkillAsync } from "../index.js";
import { trustedIn, withRevocations } from "./key-lists.js";

/** As `configSchema` in openclaw.plugin.json has it. */
export interface PluginConfig {
  data?: string;
  policy?: string;
  destinationKeys?: string[];
  destination?: string;
}

export interface Paths {
  path: string;
  receipt: string | undefined;
}

export interface Tool {
  name: string;
  label: string;
  description: string;
  /** The name of its first argument, which `run` gets as `path`, and what that is. */
  subject: [name: string, about: string];
  /** What `receipt` names, if the tool takes one. */
  receipt?: string;
  run(paths: Paths, config: PluginConfig): Report | Promise<Report>;
}

const dataOf = (config: PluginConfig) => config.data ?? dirname(skillSettings());

export const TOOLS: Tool[] = [
  {
    name: "clawmark_verify_bundle",
    label: "Verify a bundle",
    description:
      "Checks that a .claw agent bundle is intact, signed by an owner the operator trusts, and within policy.",
    subject: ["bundle", "The .claw file."],
    run: ({ path }, config) =>
      verifyBundleAsync(path, {
        owners: withRevocations(dataOf(config), trustedIn(dataOf(config), "trusted_keys.txt")),
        peers: trustedIn(dataOf(config), "trusted_peers.txt"),
        policy: config.policy === undefined ? undefined : pathToFileURL(config.policy),
      }),
  },
  {
    name: "clawmark_check_binding",
    label: "Check a binding",
    description: "Checks that an avatar binding is well formed and current. The states in it remain its own claims.",
    subject: ["binding", "The binding's JSON file."],
    run: ({ path }) => checkBinding(pathToFileURL(path)),
  },
  {
    name: "clawmark_project_binding",
    label: "Project a binding",
    description:
      "Checks an avatar binding, and gives its marketplace state from a receipt that a destination the operator trusts signed.",
    subject: ["binding", "The binding's JSON file."],
    receipt: "The signed listing receipt's JSON file. Without one, the state is not-listed.",
    run: ({ path, receipt }, config) => {
      if (!receipt) return projectBinding(pathToFileURL(path), {});
      return projectBinding(pathToFileURL(path), {
        receipt: pathToFileURL(receipt),
        destinationKeys: withRevocations(dataOf(config), config.destinationKeys ?? []),
        destination: config.destination,
      });
    },
  },
  {
    name: "clawmark_verify_skill",
    label: "Verify a skill",
    description:
      "Checks that a skill is as a trusted signer signed it or a person approved it, and names each changed file.",
    subject: ["folder", "The skill's folder, which has its SKILL.md."],
    // The agent asks before it runs a skill, so the folder counts as a copy in use.
    run: ({ path }, config) => verifySkillAsync(path, { settings: join(dataOf(config), "skills"), installed: true }),
  },
];
