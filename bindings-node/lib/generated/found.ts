// Generated from schemas/results.schema.json by scripts/generate.

/** The keys that are never absent from an accepted report that has them. */
export type FoundKey =
  | "action"
  | "admission"
  | "agentVersion"
  | "approval"
  | "avatar"
  | "bundle"
  | "checkpoint"
  | "decision"
  | "digest"
  | "envelope"
  | "listing"
  | "manifest"
  | "marketplace"
  | "package"
  | "publicListing"
  | "record"
  | "request"
  | "tie";
