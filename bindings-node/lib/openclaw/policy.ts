// OpenClaw's `security.installPolicy` protocol: one request in, one decision out.

import { isAbsolute } from "node:path";
import { json } from "node:stream/consumers";

import type { SkillReport } from "../generated/types.js";
import { at } from "./json.js";
import { describe, messageOf, printable } from "./text.js";

interface Answer {
  decision: "allow" | "warn" | "block";
  reason?: string;
  findings?: { ruleId: string; severity: "warn"; message: string }[];
}

/** OpenClaw cuts a reason at 1,000 characters. These leave room for the next step, which comes last. */
const MOST_REASONS = 3;
const REASON_LENGTH = 180;
const HINT_LENGTH = 200;

/** Whatever goes wrong, the answer is `block`, and says why. */
export async function answer(input: NodeJS.ReadableStream, settings: string | undefined): Promise<string> {
  const decided = await json(input)
    .then((request) => decide(request, settings))
    .catch((error: unknown): Answer => {
      return { decision: "block", reason: `Clawmark could not check this: ${printable(messageOf(error), 900)}` };
    });
  return JSON.stringify({ protocolVersion: 1, ...decided });
}

async function decide(request: unknown, chosen: string | undefined): Promise<Answer> {
  if (at(request, "protocolVersion") !== 1) throw new Error("the request is not of protocol 1. Update clawmark.");
  if (at(request, "targetType") !== "skill") {
    throw new Error('it is not a skill. Set security.installPolicy.targets to ["skill"].');
  }
  const [folder, name] = [at(request, "sourcePath"), at(request, "targetName")];
  if (typeof folder !== "string" || !isAbsolute(folder) || typeof name !== "string") {
    throw new Error("the request needs an absolute sourcePath and a targetName.");
  }
  // Loaded here, so that a missing addon is a reason that the person sees, and one that the doctor finds.
  const { explain, skillSettings, verifySkill } = await import("../index.js");
  if (at(request, "origin", "type") === "doctor") return { decision: "allow" };

  // Before it installs a skill's dependencies, OpenClaw asks about the copy in use.
  const installed = at(request, "skill", "installSpec") !== undefined;
  if (installed && isPartOfOpenClaw(request)) return { decision: "allow" };
  const report = verifySkill(folder, { settings: chosen ?? skillSettings(), name, installed });
  if (report.action !== "allow") {
    const [first] = report.reasons;
    return {
      decision: report.action,
      reason: summarise(report, first && (first.hint ?? explain(first.code)?.nextStep)),
    };
  }
  if (report.verdict === "rejected") return { decision: "allow", findings: findings(report) };

  // Clawmark's own installer leaves these out. OpenClaw copies the whole folder.
  const unchecked = report.ignored.filter((path) => path !== ".git" && !path.startsWith(".git/"));
  if (installed || unchecked.length === 0) return { decision: "allow" };
  const names = printable(unchecked.join(", "), 600);
  const nextStep = "Remove them, or use `clawmark skill install`, which leaves them out.";
  return {
    decision: "warn",
    reason: `Clawmark: OpenClaw would also install what the signature leaves out: ${names}. ${nextStep}`,
  };
}

/** Such skills are unsigned, and are as trustworthy as the program that asks. */
function isPartOfOpenClaw(request: unknown): boolean {
  return at(request, "source", "kind") === "bundled" && at(request, "source", "authority") === "openclaw";
}

function summarise({ status, digest, reasons }: SkillReport, hint: string | undefined): string {
  const shown = reasons.slice(0, MOST_REASONS);
  const mayBeApproved = digest && (status === "unsigned" || status === "untrusted");
  return [
    `Clawmark: this skill is ${status}.`,
    ...shown.map((reason) => printable(describe(reason), REASON_LENGTH)),
    reasons.length > shown.length && `And ${reasons.length - shown.length} more.`,
    // The core's step for an unsigned skill names the `clawmark` command, which npm does not install.
    hint && !(mayBeApproved && status === "unsigned") && printable(hint, HINT_LENGTH),
    mayBeApproved && "To approve a copy that you have read: `clawmark-openclaw approve FOLDER`.",
    status === "untrusted" && "To trust its signer: `clawmark-openclaw trust PEM`.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** OpenClaw prints these and goes on, which is what the mode `audit` asks for. */
function findings({ reasons }: SkillReport): NonNullable<Answer["findings"]> {
  return reasons.slice(0, MOST_REASONS).map((reason) => ({
    ruleId: reason.code,
    severity: "warn",
    message: printable(reason.message, REASON_LENGTH),
  }));
}
