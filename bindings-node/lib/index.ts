// Checks for what AI agents pass each other: signed bundles, avatar bindings and marketplace receipts.

export * from "./generated/codes.js";
export * from "./generated/operations.js";
export * from "./private-key.js";
export * from "./report.js";
export type * from "./generated/types.js";
export type * from "./inputs.js";
