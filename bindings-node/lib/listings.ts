import { call } from "./bridge.js";
import type { Application, GateReport, ListingReceiptReport, SignedReceipt } from "./generated/types.js";
import type { Clock, ListingReceiptOptions, Document } from "./inputs.js";
import type { PrivateKey } from "./keys.js";

export interface SigningOptions extends Clock {
  /** The destination's key. With it, the report has a signed receipt. */
  key?: PrivateKey | undefined;
  /** How long the receipt lasts, in seconds. The default is one day. */
  lifetime?: number | undefined;
}

export interface GateOptions extends SigningOptions {
  /** Your name as a destination, which signing needs. */
  destination?: string | undefined;
  /** A moderator has blocked the listing. */
  blocked?: boolean | undefined;
}

/** Decides a listing, as its destination. Only `active` is accepted. */
export function gateListing(application: Application | Document, options?: GateOptions): GateReport {
  return call("gate_listing", { application }, options);
}

/** Judges a receipt on its own. `projectBinding` also shows that it is for your version and avatar. */
export function verifyListingReceipt(
  receipt: SignedReceipt | Document,
  options?: ListingReceiptOptions,
): ListingReceiptReport {
  return call("verify_listing_receipt", { receipt }, options);
}
