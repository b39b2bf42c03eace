// Generated from schemas/results.schema.json by scripts/generate.

/** The keys of a result whose values are times. */
export const TIME_KEYS: ReadonlySet<string> = new Set(["approvedAt", "expiresAt", "issuedAt", "verifiedAt"]);
