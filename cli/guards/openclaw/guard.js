// Asks `clawmark guard` for a ruling. Every decision is the command's, and no answer counts as a refusal.

import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {object} Request
 * @property {"turn" | "call"} event
 * @property {string} [agent]
 * @property {string[]} [skill_folders]
 * @property {string[]} [skills]
 * @property {string} [cwd]
 * @property {string[]} [reads]
 * @property {string[]} [writes]
 * @property {string} [command]
 *
 * @typedef {object} Ruling
 * @property {"allow" | "warn" | "block"} action
 * @property {string} message For the model.
 * @property {string} notice For the person.
 * @property {{path: string, state: string}[]} rejected
 * @property {string} [mode]
 */

export const TIMEOUT_MS = 10_000;
const OPTIONS = /** @type {const} */ ({
  encoding: "utf8",
  timeout: TIMEOUT_MS,
  killSignal: "SIGKILL",
  maxBuffer: 64 << 20,
  windowsHide: true,
});

/** @type {Ruling} */
export const ALLOWED = { action: "allow", message: "", notice: "", rejected: [] };

export class Guard {
  /** @param {string} folder The plugin's own folder. */
  constructor(folder) {
    this.file = join(folder, "guard.json");
  }

  /**
   * @param {Request} request
   * @returns {Promise<Ruling>}
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      const [program, ...words] = this.#command();
      const child = execFile(program, words, OPTIONS, (error, output) => (error ? reject(error) : resolve(output)));
      // A command that ends without reading breaks the pipe. Its exit status is the better report.
      child.stdin?.on("error", () => {}).end(JSON.stringify(request));
    })
      .then(parseRuling)
      .catch(noRuling);
  }

  /**
   * For a caller that cannot await. The whole gateway waits meanwhile.
   * @param {Request} request
   */
  askSync(request) {
    try {
      const [program, ...words] = this.#command();
      return parseRuling(execFileSync(program, words, { ...OPTIONS, stdio: "pipe", input: JSON.stringify(request) }));
    } catch (error) {
      return noRuling(error);
    }
  }

  /**
   * Read each time, so that repeating `clawmark protect` repairs a gateway that is running.
   * @returns {string[]}
   */
  #command() {
    return JSON.parse(readFileSync(this.file, "utf8")).command;
  }
}

/**
 * @param {string} output
 * @returns {Ruling}
 */
function parseRuling(output) {
  const ruling = JSON.parse(output);
  const hasTexts = typeof ruling.message === "string" && typeof ruling.notice === "string";
  if (hasTexts && ["allow", "warn", "block"].includes(ruling.action) && Array.isArray(ruling.rejected)) return ruling;
  throw new Error("its answer is not a ruling");
}

/**
 * The refusal for a failure of the command or of this plugin. It names no skill, so it stops the whole turn.
 * @param {unknown} error
 * @returns {Ruling}
 */
export function noRuling(error) {
  const { killed, code, message } = Object(error);
  const why = killed || code === "ETIMEDOUT" ? `no answer in ${TIMEOUT_MS / 1000} seconds` : String(message ?? error);
  const text =
    `Clawmark could not check this agent's skills (${why.trim()}). ` +
    "Run `clawmark status` to see what is wrong, or `clawmark unprotect` to remove the guard.";
  return { action: "block", message: text, notice: text, rejected: [] };
}
