// What one hook has learnt about a run, kept for the hooks that follow.

/**
 * @typedef {object} Run
 * @property {string} [trigger]
 * @property {string} [workspaceDir]
 * @property {import("./catalog.js").Entry[]} entries The run's catalog, with its hidden entries.
 * @property {Set<string>} notices What the person has still to be told.
 * @property {string} [hiddenNotice] The notice about its catalog, which a session is given only once.
 *
 * @typedef {object} Memory
 * @property {Map<string, Run>} runs
 * @property {Map<string, string>} told The last notice of hidden skills that each session was given.
 * @property {(import("./catalog.js").Filtered & {time: number})[]} filtered Catalogs that no run has claimed yet.
 */

const MAX_ENTRIES = 512;
const CLAIM_WITHIN_MS = 60_000;

// OpenClaw may load a plugin several times in one process, and take the text transform and the hooks from different
// copies. So the memory belongs to the process, and not to this module.
const shared = /** @type {Record<symbol, Memory | undefined>} */ (/** @type {unknown} */ (globalThis));
const memory = (shared[Symbol.for("clawmark-guard.v1")] ??= { runs: new Map(), told: new Map(), filtered: [] });

/**
 * @template Value
 * @param {Map<string, Value>} map
 * @param {string} key
 * @param {Value} value
 */
function keepRecent(map, key, value) {
  map.delete(key);
  map.set(key, value);
  if (map.size > MAX_ENTRIES) map.delete([...map.keys()][0]);
}

/**
 * @param {OpenClaw.Context} context
 * @returns {Run}
 */
export function runOf({ runId, trigger, workspaceDir }) {
  /** @type {Run} */
  const run = memory.runs.get(runId ?? "") ?? { entries: [], notices: new Set() };
  run.trigger ??= trigger;
  run.workspaceDir ??= workspaceDir;
  if (runId) keepRecent(memory.runs, runId, run);
  return run;
}

/**
 * Notes what a session is told about its hidden skills, and returns whether that differs from the last time.
 * @param {string} sessionKey
 * @param {string} notice
 */
export function isNews(sessionKey, notice) {
  const isRepeat = memory.told.get(sessionKey) === notice;
  keepRecent(memory.told, sessionKey, notice);
  return !isRepeat;
}

/**
 * A text transform is not told which run it serves. It leaves its result here, and the run claims it by its text, so
 * that the skills are hashed once in a turn.
 * @param {import("./catalog.js").Filtered} filtered
 */
export function offerFiltered(filtered) {
  memory.filtered = [...unclaimed(), { ...filtered, time: performance.now() }].slice(-MAX_ENTRIES);
}

/** @param {string} catalog */
export function claimFiltered(catalog) {
  const claimed = unclaimed().findLast(({ text }) => text === catalog);
  memory.filtered = unclaimed().filter((each) => each !== claimed);
  return claimed;
}

function unclaimed() {
  return memory.filtered.filter(({ time }) => performance.now() - time < CLAIM_WITHIN_MS);
}
