// Runs the command, which the addon implements.

import { join } from "node:path";

const ignore = () => {};

/** Sets the process's exit status. `onFailure` is told why, if the addon cannot be loaded. */
export function runCommand(args: string[], onFailure: (problem: string) => void): void {
  // Node's own handlers would end the process before the command could clean up. Node restores the system's default
  // when a signal's last listener is removed.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, ignore).off(signal, ignore);
  try {
    const { native }: typeof import("./native.js") = require("./native.js");
    process.exitCode = native.main(join(__dirname, ".."), ["clawmark", ...args]);
  } catch (error) {
    onFailure((error as Error).message);
  }
}
