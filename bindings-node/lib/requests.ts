import { call } from "./bridge.js";
import type { RequestCheckReport } from "./generated/types.js";
import type { Clock, Document } from "./inputs.js";
import type { PrivateKey } from "./keys.js";

export interface RequestOptions extends Clock {
  /** What the action is to be done to. */
  subject: string;
  /** The one service that may do it. */
  audience: string;
}

export interface SignRequestOptions extends RequestOptions {
  /** The key of the one who asks. */
  key: PrivateKey;
}

export interface VerifyRequestOptions extends RequestOptions {
  /** What is to be done, such as `node.fetch`. */
  action: string;
  /** The public key that may ask for it. */
  signer: string;
}

/** Asks one service for one thing, in one line of ASCII that lasts five minutes. */
export function signRequest(action: string, options: SignRequestOptions): string {
  return call("sign_request", { action }, options);
}

/**
 * Judges whether a request asks for exactly this, is signed by `signer`, and is current.
 *
 * It remembers nothing. For a request to work once, keep its `nonce` until its `expiresAt`.
 */
export function verifyRequest(request: Document, options: VerifyRequestOptions): RequestCheckReport {
  return call("verify_request", { request }, options);
}
