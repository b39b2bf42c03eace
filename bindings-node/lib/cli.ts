#!/usr/bin/env node
// The `clawmark` command.

import { runCommand } from "./command.js";

runCommand(process.argv.slice(2), (problem) => {
  console.error(`error: ${problem}`);
  process.exitCode = 2;
});
