import type { Reason, Verdict, ifAccepted } from "./generated/types.js";

/** What every report has. Reports are plain data, which can be logged, cloned and sent. */
export interface Report {
  verdict: Verdict;
  reasons: Reason[];
}

type Found<R> = typeof ifAccepted extends keyof R ? NonNullable<R[typeof ifAccepted]> : never;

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
  if (report?.verdict !== "accepted" && report?.verdict !== "rejected") {
    throw new TypeError("report: it must be a report with a verdict. Is an `await` missing?");
  }
  return report.verdict === "accepted";
}

/** Returns the report, or throws a {@link RejectedError}. */
export function requireAccepted<R extends Report>(report: R): Accepted<R> {
  if (isAccepted(report)) return report;
  throw new RejectedError(report);
}
