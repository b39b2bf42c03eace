// The plugin's entry: connects OpenClaw's hooks to `clawmark guard`. `clawmark protect` installs it.

import { describeCall } from "./calls.js";
import { RENDERED_CATALOG } from "./catalog.js";
import { ALLOWED, Guard, TIMEOUT_MS, noRuling } from "./guard.js";
import { Session, ensureHooksRun } from "./host.js";
import { addNotices, noteHidden } from "./notices.js";
import { runOf } from "./runs.js";
import { hideRejected, judgePrompt, judgeRequest } from "./turns.js";

/** Longer than all of a hook's questions can take, so that the person gets our message and not OpenClaw's. */
const GATE = { priority: 1000, timeoutMs: 6 * TIMEOUT_MS };

export default {
  id: "clawmark-guard",
  name: "Clawmark guard",

  /** @param {OpenClaw.Api} api */
  register(api) {
    const guard = new Guard(api.rootDir);
    const log = (/** @type {string} */ notice) => notice && api.logger.warn(notice);

    api.on(
      "before_agent_reply",
      async ({ cleanedBody }, context) => {
        const judge = async () => judgeRequest(cleanedBody, new Session(api, context), guard);
        const { action, notice } = await judge().catch(noRuling);
        log(notice);
        if (action === "warn") runOf(context).notices.add(notice);
        // An error is what makes a job fail. An HTTP caller would be shown "internal error" in place of its text.
        const reply = { text: notice, isError: context.trigger !== "user" };
        return action === "block" ? { handled: true, reply } : undefined;
      },
      GATE,
    );

    // OpenClaw hands `to` to String.replace, so it can be a function. Should that change, the next hook stops the turn.
    api.registerTextTransforms({
      input: [{ from: RENDERED_CATALOG, to: (catalog, _, prompt) => hideRejected(catalog, prompt, guard) }],
    });

    api.on(
      "before_agent_run",
      async (turn, context) => {
        const judge = async () => judgePrompt(turn, new Session(api, context), runOf(context), guard);
        const { ruling, stops } = await judge().catch((error) => ({ ruling: noRuling(error), stops: true }));
        log(ruling.notice);
        if (stops) return { outcome: "block", reason: ruling.message, message: ruling.notice };
        noteHidden(ruling, context);
        return { outcome: "pass" };
      },
      GATE,
    );

    api.on(
      "before_tool_call",
      async (call, context) => {
        const run = runOf(context);
        const judge = async () => {
          const session = new Session(api, { ...context, workspaceDir: run.workspaceDir });
          const request = await describeCall(call, session, run.entries, guard.file);
          return request ? guard.ask(request) : ALLOWED;
        };
        const { action, message, notice } = await judge().catch(noRuling);
        log(notice);
        if (notice) run.notices.add(notice);
        // With no run there is no model, and the reason goes straight to the person.
        return action === "block" ? { block: true, blockReason: context.runId ? message : notice } : undefined;
      },
      GATE,
    );

    api.on("reply_payload_sending", addNotices);

    try {
      ensureHooksRun();
    } catch (error) {
      log(`Clawmark may not be guarding this run, because OpenClaw's hooks could not be started: ${error}`);
    }
  },
};
