import { call } from "./bridge.js";
import type { AdmissionReport, Envelope, HandoffReport, Profile, Session, SignedReceipt } from "./generated/types.js";
import type { Clock, DestinationOptions, Document, FactsLike, Keys } from "./inputs.js";
import type { SigningOptions } from "./listings.js";

export interface HandoffOptions extends Clock {
  /** The destination's name for itself. */
  destination: string;
}

export interface AdmitOptions extends HandoffOptions, SigningOptions {
  /** What the destination's own registry says. */
  facts: FactsLike;
}

export interface AdmissionReceiptOptions extends DestinationOptions {
  /** The destination's keys. An admission counts only with its signature. */
  destinationKeys: Keys;
  /** A profile that the receipt must be for, and which becomes `admitted`. */
  profile?: Profile | Document | undefined;
}

export interface SessionOptions extends DestinationOptions {
  /** The version that competes. */
  agentVersionId: string;
  /** Its admission receipt, which needs `destinationKeys`. */
  receipt?: SignedReceipt | Document | undefined;
}

/** Checks a profile, and puts it in an envelope for an Arena destination. */
export function newHandoff(profile: Profile | Document, options: HandoffOptions): HandoffReport {
  return call("new_handoff", { profile }, options);
}

/** Decides a handoff, as its destination. */
export function admitHandoff(envelope: Envelope | Document, options: AdmitOptions): AdmissionReport {
  return call("admit_handoff", { envelope }, options);
}

/** Verifies a stored admission offline. */
export function verifyAdmissionReceipt(
  receipt: SignedReceipt | Document,
  options: AdmissionReceiptOptions,
): AdmissionReport {
  return call("verify_admission_receipt", { receipt }, options);
}

/** What a competition shows of an agent: the avatar that it was admitted with, or the default look. */
export function sessionLook(agentId: string, options: SessionOptions): Session {
  return call("session_look", { agentId }, options);
}
