#!/usr/bin/env node
// The command line of `clawmark-openclaw`.

import { parseArgs } from "node:util";

import { answer } from "./policy.js";
import { messageOf, printable } from "./text.js";

const USAGE = `Has OpenClaw install only skills that a trusted signer signed, or that you approved.

Usage: clawmark-openclaw COMMAND

  setup                 Set OpenClaw's install policy, and enable the plugin
    --trust PEM           Also trust this key or root certificate; may be repeated
    --mode MODE           Also set the mode
    --replace-policy      Replace another program's install policy
    --openclaw PATH       The openclaw command, if it is not on the PATH
  remove                Undo setup; takes --openclaw too
  approve FOLDER        Approve a skill's files as they are now
    --name NAME           Its name in OpenClaw, if that is not the folder's
    --installed           It is a copy in use: remove Python's bytecode, and pin code that is not signed
  trust PEM             Trust a publisher's key or root certificate
  mode MODE             audit, warn or enforce (the default)
  policy                Answer one request on standard input; OpenClaw runs this
    --settings FOLDER     In place of the usual settings

The settings are in $CLAWP2P_DATA_DIR/skills, else ~/.clawp2p/skills.
Exit status: 0 done, 1 the skill was rejected, 2 an error.`;

const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
// Not imported at the top: `policy` must answer even when the addon does not load.
const commands = () => import("./commands.js");

function only(positionals: string[], name: string): string {
  if (positionals.length === 1 && positionals[0]) return positionals[0];
  throw new Error(`Give one ${name}. See clawmark-openclaw --help.`);
}

async function main([command, ...args]: string[]): Promise<number> {
  if ([command, ...args].some((word) => word === "--help" || word === "-h")) {
    console.log(USAGE);
    return 0;
  }
  switch (command) {
    case "policy":
      console.log(await answer(process.stdin, parseArgs({ args, options: { settings: text } }).values.settings));
      return 0;
    case "setup": {
      const options = {
        trust: { ...text, multiple: true },
        mode: text,
        "replace-policy": flag,
        openclaw: text,
      } as const;
      return (await commands()).setup(parseArgs({ args, options }).values);
    }
    case "remove":
      return (await commands()).remove(parseArgs({ args, options: { openclaw: text } }).values);
    case "approve": {
      const { positionals, values } = parseArgs({
        args,
        options: { name: text, installed: flag },
        allowPositionals: true,
      });
      return (await commands()).approve(only(positionals, "FOLDER"), values);
    }
    case "trust":
      return (await commands()).trust(only(parseArgs({ args, allowPositionals: true }).positionals, "PEM"));
    case "mode":
      return (await commands()).mode(only(args, "MODE"));
    default:
      console.error(USAGE);
      return 2;
  }
}

main(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    const lines = messageOf(error).split("\n");
    console.error(`error: ${lines.map((line) => printable(line)).join("\n  ")}`);
    process.exitCode = 2;
  },
);
