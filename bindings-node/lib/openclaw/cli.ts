#!/usr/bin/env node
// What OpenClaw runs as its install policy: `clawmark openclaw`. Users' configurations name this file.

import { runCommand } from "../command.js";

runCommand(["openclaw", ...process.argv.slice(2)], (problem) => {
  const reason = `Clawmark could not check this: ${problem}`;
  console.log(JSON.stringify({ protocolVersion: 1, decision: "block", reason }));
});
