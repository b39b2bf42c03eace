import type { Facts, KeyList, Policy } from "./generated/types.js";

/** A path, or a `file:` URL. */
export type Path = string | URL;

/** A bundle or a model: its bytes, or its path. */
export type Binary = Uint8Array | ArrayBuffer | Path;

/** A document: its bytes, its text, or a `file:` URL. A string is never taken for a path. */
export type Document = Uint8Array | ArrayBuffer | string | URL;

/** Public keys, each `ed25519:<hex>`; or a key list, which can also revoke. */
export type Keys = readonly string[] | ReadonlySet<string> | KeyList | Document;

export type PolicyLike = Policy | Document;

export type FactsLike = Facts | Document;

export interface Clock {
  /** The time to act at. The default is the system's. */
  now?: Date | undefined;
}

export interface Threads {
  /** How many threads a large bundle may use. The default is one. */
  threads?: number | undefined;
}

/** Whose signature a receipt must have. */
export interface DestinationOptions extends Clock {
  /** The destination's keys. A receipt needs them, since anyone can write one. */
  destinationKeys?: Keys | undefined;
  /** The name that the receipt must give its destination. */
  destination?: string | undefined;
}

export interface ListingReceiptOptions extends DestinationOptions {
  /** Takes a receipt without `destinationKeys`. It is then at best well formed. */
  allowUnauthenticated?: boolean | undefined;
}
