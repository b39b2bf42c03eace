import { call, callAsync } from "./bridge.js";
import type {
  Approval,
  BundleKind,
  DeliveryEvent,
  DeliveryReport,
  DeliveryStatus,
  DeliveryStatusStepReport,
  ExchangeAction,
  ExchangeBundle,
  ExchangeBundleReport,
  ExchangeManifest,
  ReviewChoice,
  SignedReceipt,
  Situation,
  SubmissionStatus,
  SubmissionStatusStepReport,
} from "./generated/types.js";
import type { DestinationOptions, Document, Keys, Path } from "./inputs.js";
import type { PrivateKey } from "./keys.js";
import type { SigningOptions } from "./listings.js";

/** A bundle without its files. The keys in `entrypoints`, `compatibility` and `provenance` stay as they are spelt. */
export interface ExchangeDraft {
  name: string;
  kind: BundleKind;
  version: string;
  summary: string;
  manifest: Pick<ExchangeManifest, "summary" | "dependencies" | "relatedArtifacts"> &
    Partial<Pick<ExchangeManifest, "entrypoints" | "compatibility" | "capabilitiesRequested">> & {
      provenance?: Record<string, unknown> | undefined;
    };
}

export interface NewExchangeBundleOptions {
  /** Everything about the bundle but its files. */
  draft: ExchangeDraft | ExchangeBundle | Document;
  /** The publisher's key. With it, the bundle is signed. */
  key?: PrivateKey | undefined;
  /** Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays allowed. */
  allowSecretsAt?: readonly string[] | undefined;
  /** Lets every likely secret travel, this once. */
  allowSecrets?: boolean | undefined;
}

export interface ApprovalOptions extends Omit<Approval, "submissionId">, SigningOptions {
  /** The hub's key. */
  key: PrivateKey;
  /** The hub's name for itself. */
  destination: string;
}

export interface DeliveryOptions extends DestinationOptions {
  /** The hub's signed approval. */
  approval: SignedReceipt | Document;
  /** The receiver's own id. */
  agentId: string;
  /** The hub's keys. An approval counts only with its signature. */
  destinationKeys: Keys;
  /** What the receiver has and allows. The default has nothing, and allows no capability. */
  situation?: Situation | Document | undefined;
  /** What the receiver means to do. The default is what was approved, and it may never be more. */
  action?: ExchangeAction | undefined;
}

export interface ReceiveOptions extends DeliveryOptions {
  /** The folder that the files were downloaded to. */
  content: Path;
  /** A folder to fill with the verified files, only if the delivery is accepted. */
  out?: Path | undefined;
  /** Replaces the folder or link at `out`, and moves it to the report's `backup`. */
  replace?: boolean | undefined;
  /** A folder of settings, with the signers and revocations that a skill's signature is checked with. */
  settings?: Path | undefined;
}

/** Judges a bundle of the exchange and any signature on it, and gives its digest. */
export function checkExchangeBundle(bundle: ExchangeBundle | Document): ExchangeBundleReport {
  return call("check_exchange_bundle", { bundle });
}

/** The bundle that a draft describes, with the files of a folder. */
export function newExchangeBundle(folder: Path, options: NewExchangeBundleOptions): ExchangeBundleReport {
  return call("new_exchange_bundle", { folder }, options);
}

/** As {@link newExchangeBundle}, leaving the event loop free. */
export function newExchangeBundleAsync(folder: Path, options: NewExchangeBundleOptions): Promise<ExchangeBundleReport> {
  return callAsync("new_exchange_bundle", { folder }, options);
}

/** Signs a bundle as its publisher, in place of any other. The digest stays the same. */
export function signExchangeBundle(
  bundle: ExchangeBundle | Document,
  options: { key: PrivateKey },
): ExchangeBundleReport {
  return call("sign_exchange_bundle", { bundle }, options);
}

/** Where a decision leaves a submission. It is made once: even the same one again is rejected. */
export function advanceSubmission(
  status: SubmissionStatus,
  options: { decision: ReviewChoice },
): SubmissionStatusStepReport {
  return call("advance_submission", { status }, options);
}

/** Where an event leaves a delivery. Every event is safe to repeat. */
export function advanceDelivery(status: DeliveryStatus, options: { event: DeliveryEvent }): DeliveryStatusStepReport {
  return call("advance_delivery", { status }, options);
}

/** Signs a person's approval, as a hub. */
export function signApproval(submissionId: string, options: ApprovalOptions): SignedReceipt {
  return call("sign_approval", { submissionId }, options);
}

/** Judges a delivery as its target, in all but the bytes of its files. */
export function checkDelivery(bundle: ExchangeBundle | Document, options: DeliveryOptions): DeliveryReport {
  return call("check_delivery", { bundle }, options);
}

/** As {@link checkDelivery}, and judges the files too. */
export function receiveDelivery(bundle: ExchangeBundle | Document, options: ReceiveOptions): DeliveryReport {
  return call("receive_delivery", { bundle }, options);
}

/** As {@link receiveDelivery}, leaving the event loop free. */
export function receiveDeliveryAsync(
  bundle: ExchangeBundle | Document,
  options: ReceiveOptions,
): Promise<DeliveryReport> {
  return callAsync("receive_delivery", { bundle }, options);
}
