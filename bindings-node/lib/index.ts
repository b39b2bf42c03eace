// Checks for what AI agents pass each other: signed bundles, avatar bindings and marketplace receipts.

export * from "./arena.js";
export * from "./avatars.js";
export * from "./bindings.js";
export * from "./bundles.js";
export * from "./exchange.js";
export * from "./generated/codes.js";
export * from "./keys.js";
export * from "./listings.js";
export * from "./report.js";
export * from "./requests.js";
export * from "./skills.js";
export * from "./workspaces.js";
export type * from "./generated/types.js";
export type * from "./inputs.js";
