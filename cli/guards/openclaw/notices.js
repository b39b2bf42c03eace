// Tells the person in a chat about a turn that went on without a skill, by adding the notices to its reply.

import { isNews, runOf } from "./runs.js";

/**
 * Queues the ruling on a run's catalog. Skills that the person has declined need no reminder.
 * @param {import("./guard.js").Ruling} ruling
 * @param {OpenClaw.Context} context
 */
export function noteHidden({ notice, rejected }, context) {
  runOf(context).hiddenNotice = rejected.every(({ state }) => state === "declined") ? "" : notice;
}

/**
 * A conversation hears of each refused call, and of hidden skills only when they differ from the last time.
 * @param {OpenClaw.Reply} reply
 */
export function addNotices({ payload, kind, runId, sessionKey = "" }) {
  // A message with no run is no reply. The agent may be sending it to someone else.
  if (!runId || kind === "tool" || payload.isReasoning) return undefined;
  const { notices, hiddenNotice } = runOf({ runId });
  if (hiddenNotice !== undefined && isNews(sessionKey, hiddenNotice)) notices.add(hiddenNotice);
  const text = payload.text ?? "";
  const untold = [...notices].filter((notice) => !text.includes(notice.trim()));
  notices.clear();
  return untold.length > 0 ? { payload: { ...payload, text: [text, ...untold].join("\n\n").trim() } } : undefined;
}
