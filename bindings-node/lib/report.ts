import { call } from "./bridge.js";
import type { Code } from "./generated/codes.js";
import type { Explanation, Reason, Verdict } from "./generated/types.js";

/** What every report has. Reports are plain data, which can be logged, cloned and sent. */
export interface Report {
  verdict: Verdict;
  reasons: Reason[];
}

/** The keys that are never absent from an accepted report that has them. */
type Found<R> =
  | "admission"
  | "agentVersion"
  | "avatar"
  | "bundle"
  | "checkpoint"
  | "decision"
  | "envelope"
  | "listing"
  | "manifest"
  | "marketplace"
  | "package"
  | "publicListing"
  | "record"
  | "tie"
  | ("admission" extends keyof R ? never : "binding");

/** A report that is known to be accepted. */
export type Accepted<R extends Report> = R & { verdict: "accepted" } & Required<Pick<R, keyof R & Found<R>>>;

/** A rejected report, as an error. */
export class RejectedError extends Error {
  override readonly name = "RejectedError";
  readonly code = "ERR_CLAWMARK_REJECTED";
  readonly report: Report;

  constructor(report: Report) {
    super(["rejected", ...report.reasons.map(({ code, message }) => `  ${code}: ${message}`)].join("\n"));
    this.report = report;
  }
}

/** Whether every check passed. Test this, never the report itself: any object is truthy. */
export function isAccepted<R extends Report>(report: R): report is Accepted<R> {
  return report.verdict === "accepted";
}

/** Returns the report, or throws a {@link RejectedError}. */
export function requireAccepted<R extends Report>(report: R): Accepted<R> {
  if (isAccepted(report)) return report;
  if (!Array.isArray(report.reasons)) throw new TypeError("report: it must be a report. Is an `await` missing?");
  throw new RejectedError(report);
}

/** What a reason code means and what to do about it, unless it is unknown. */
export function explain(code: Code): Explanation | undefined {
  return call("explain", { code });
}
