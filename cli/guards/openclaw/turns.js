// Judges a turn in three steps: what it asks for, the catalog that it is given, and the prompt that is about to be sent.

import { filterCatalog, findCatalogs } from "./catalog.js";
import { ALLOWED, noRuling } from "./guard.js";
import { claimFiltered, offerFiltered } from "./runs.js";
import { filesOf, mentions, referencedNames, typedCommands } from "./typed.js";

/** @import { Guard, Ruling } from "./guard.js" */
/** @import { Session } from "./host.js" */
/** @import { Run } from "./runs.js" */

/**
 * Step 1, before the prompt is built. It asks even if nothing was typed: a refusal here reaches every kind of caller
 * as text, and a command that hangs is found out without holding up the gateway.
 * @param {string} prompt
 * @param {Session} session
 * @param {Guard} guard
 */
export async function judgeRequest(prompt, session, guard) {
  const typed = filesOf(typedCommands(prompt, await session.commands()));
  if (await session.isDelegated()) return guard.ask({ event: "turn", ...session.scope, skills: typed.skills });
  return guard.ask({ event: "call", ...typed });
}

/**
 * Step 2, as a text transform.
 * @param {string} catalog
 * @param {string} systemPrompt
 * @param {Guard} guard
 */
export function hideRejected(catalog, systemPrompt, guard) {
  try {
    const filtered = filterCatalog(catalog, guard, hasSandboxSection(systemPrompt));
    offerFiltered(filtered);
    return [filtered.text, filtered.ruling.message].filter(Boolean).join("\n");
  } catch (error) {
    const text = "<available_skills>\n</available_skills>";
    offerFiltered({ text, entries: [], hidden: [], ruling: noRuling(error) });
    return text;
  }
}

/**
 * Step 3, which OpenClaw fails closed. Returns the ruling, and whether the turn can go on all the same.
 * @param {{prompt: string, systemPrompt?: string}} turn
 * @param {Session} session
 * @param {Run} run
 * @param {Guard} guard
 * @returns {Promise<{ruling: Ruling, stops: boolean}>}
 */
export async function judgePrompt({ prompt, systemPrompt = "" }, session, run, guard) {
  const rulings = [];
  run.entries = [];
  for (const catalog of findCatalogs(systemPrompt)) {
    const claimed = claimFiltered(catalog);
    const filtered = claimed ?? filterCatalog(catalog, guard, session.isSandboxed);
    const { entries, ruling } = filtered;
    run.entries.push(...entries);
    const hasFailed = ruling.action === "block" && ruling.rejected.length === 0;
    // Without a claim, the transform did not run, and what it would have hidden is still in the prompt.
    const isExposed = !claimed && filtered.text.replace(/\s/g, "") !== catalog.replace(/\s/g, "");
    if (hasFailed || isExposed || needsHidden(prompt, run, filtered)) return { ruling: explained(ruling), stops: true };
    rulings.push(ruling);
  }

  for (const ruling of [
    await judgeCopies(systemPrompt, session, guard),
    await judgeWorkshopList(prompt, session, guard),
  ]) {
    if (ruling.action === "block") return { ruling, stops: true };
    rulings.push(ruling);
  }
  return { ruling: rulings.find(({ action }) => action !== "allow") ?? ALLOWED, stops: false };
}

/**
 * Whether the turn would be a failure without the hidden skills. A job declares none, and nobody watches it, so it is
 * taken to need each skill that it names, and each that it could have used before.
 * @param {string} prompt
 * @param {Run} run
 * @param {import("./catalog.js").Filtered} filtered
 */
function needsHidden(prompt, run, { hidden, ruling }) {
  // A job in the main session runs as a heartbeat.
  if (run.trigger === "heartbeat") return hidden.some((entry) => mentions(prompt, entry));
  if (run.trigger !== "cron") return hidden.some(({ name }) => referencedNames(prompt).includes(name));
  const wasAccepted = ruling.rejected.some(({ state }) => !["new", "declined"].includes(state));
  return hidden.some((entry) => wasAccepted || mentions(prompt, entry));
}

/**
 * An entry that fits no file is taken out without a ruling, and so without a reason.
 * @param {Ruling} ruling
 */
function explained(ruling) {
  return ruling.action === "block" ? ruling : noRuling("a listed skill matches no file on this machine");
}

/**
 * A sandbox has copies, listed under the container's paths. They lack `node_modules`, so no approval fits them, and the
 * originals are judged instead. Any command in the container can read a copy, so a rejected one stops the turn.
 * @param {string} systemPrompt
 * @param {Session} session
 * @param {Guard} guard
 */
async function judgeCopies(systemPrompt, session, guard) {
  if (!hasSandboxSection(systemPrompt) && !session.isSandboxed) return ALLOWED;
  return guard.ask({ event: "turn", ...session.scope });
}

/**
 * OpenClaw's review of a finished conversation lists the skills that it has written, with their descriptions.
 * @param {string} prompt
 * @param {Session} session
 * @param {Guard} guard
 */
async function judgeWorkshopList(prompt, session, guard) {
  if (!/^Existing Workshop-generated skills:\n- /m.test(prompt)) return ALLOWED;
  return guard.ask({ event: "turn", skill_folders: [session.workshop] });
}

/**
 * The transform knows of a sandbox only by this heading. A description could forge it, so those are skipped.
 * @param {string} systemPrompt
 */
function hasSandboxSection(systemPrompt) {
  return /^## Sandbox$/m.test(systemPrompt.replace(/<skill>[^]*?<\/skill>/g, ""));
}
