// One copy serves both module systems, so a PrivateKey made in one works in the other.

export * from "./index.js";
export { default } from "./index.js";
