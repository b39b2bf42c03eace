import { Each, call, callAsync } from "./bridge.js";
import type {
  BatchReport,
  BundleReport,
  Checkpoint,
  Inspection,
  PackReport,
  PolicyCheckReport,
} from "./generated/types.js";
import type { Binary, Clock, Document, Keys, Path, PolicyLike, Threads } from "./inputs.js";
import type { PrivateKey } from "./keys.js";

export interface PolicyOptions {
  /** Ceilings on what the agent may ask for, in place of the defaults. */
  policy?: PolicyLike | undefined;
}

export interface VerifyOptions extends PolicyOptions, Threads {
  /** Those who may sign an agent's code. */
  owners: Keys;
  /** Those who may pass on an agent that an owner signed. */
  peers?: Keys | undefined;
  /** The checkpoint of an earlier hop, which this one must continue. */
  after?: Checkpoint | Document | undefined;
  /** Reads no content of a bundle that no trusted key signed. The report says nothing of it, and `intact` is false. */
  refuseEarly?: boolean | undefined;
}

export type BatchOptions = Omit<VerifyOptions, "after">;

export interface UnpackOptions extends VerifyOptions {
  /** The folder to fill. */
  out: Path;
  /** Replaces a link or a folder that was unpacked before, and moves it to the report's `backup`. */
  replace?: boolean | undefined;
}

export interface NewAgentOptions extends Clock {
  /** For people. */
  name: string;
  /** The owner's public key. */
  owner: string;
}

export interface PackOptions extends Clock, Threads {
  /** The file to write. It appears whole or not at all. */
  out: Path;
  /** The packer's key. A first pack needs the owner's. */
  key: PrivateKey;
  /** Replaces an earlier bundle at `out`. */
  replace?: boolean | undefined;
  /** Where likely secrets may travel: each a file, a folder or `file:line`. An unchanged line stays allowed. */
  allowSecretsAt?: readonly string[] | undefined;
  /** Lets every likely secret travel, this once. */
  allowSecrets?: boolean | undefined;
  /** Lets the owner sign an unpacked agent whose code has changed. */
  resign?: boolean | undefined;
}

export interface RepackOptions extends PackOptions {
  /** The node that sends it on, as `<node id>:<port>`. */
  sender: string;
}

/** Judges whether a bundle is intact, trusted and within policy. It writes nothing. */
export function verifyBundle(data: Binary, options: VerifyOptions): BundleReport {
  return call("verify_bundle", { data }, options);
}

/** As {@link verifyBundle}, leaving the event loop free. */
export function verifyBundleAsync(data: Binary, options: VerifyOptions): Promise<BundleReport> {
  return callAsync("verify_bundle", { data }, options);
}

/**
 * As {@link verifyBundle} for each, on every core unless `threads` says otherwise. Accepted only if each one is.
 * An empty array throws, so that a search that found nothing cannot pass for an acceptance.
 */
export function verifyBundles(bundles: readonly Binary[], options: BatchOptions): BatchReport {
  return call("verify_bundles", { bundles: new Each(bundles) }, options);
}

/** As {@link verifyBundles}, leaving the event loop free. */
export function verifyBundlesAsync(bundles: readonly Binary[], options: BatchOptions): Promise<BatchReport> {
  return callAsync("verify_bundles", { bundles: new Each(bundles) }, options);
}

/** As {@link verifyBundle}, and fills a folder only if the bundle is accepted. */
export function unpackBundle(data: Binary, options: UnpackOptions): BundleReport {
  return call("unpack_bundle", { data }, options);
}

/** As {@link unpackBundle}, leaving the event loop free. */
export function unpackBundleAsync(data: Binary, options: UnpackOptions): Promise<BundleReport> {
  return callAsync("unpack_bundle", { data }, options);
}

/** What a bundle holds, and whether it is intact. It has no verdict: anyone can make an intact bundle. */
export function inspectBundle(data: Binary, options?: Threads): Inspection {
  return call("inspect_bundle", { data }, options);
}

/** As {@link inspectBundle}, leaving the event loop free. */
export function inspectBundleAsync(data: Binary, options?: Threads): Promise<Inspection> {
  return callAsync("inspect_bundle", { data }, options);
}

/** Judges whether a policy would admit the agent of a `manifest.json`. It is a forecast: no signature is checked. */
export function checkPolicy(manifest: Document, options?: PolicyOptions): PolicyCheckReport {
  return call("check_policy", { manifest }, options);
}

/** Writes an agent that packs as it is into a new folder, and returns its id. */
export function newAgent(folder: Path, options: NewAgentOptions): string {
  return call("new_agent", { folder }, options);
}

/** Signs a folder into a bundle. */
export function packBundle(folder: Path, options: PackOptions): PackReport {
  return call("pack_bundle", { folder }, options);
}

/** As {@link packBundle}, leaving the event loop free. */
export function packBundleAsync(folder: Path, options: PackOptions): Promise<PackReport> {
  return callAsync("pack_bundle", { folder }, options);
}

/** Packs an unpacked agent for its next hop. */
export function repackBundle(folder: Path, options: RepackOptions): PackReport {
  return call("repack_bundle", { folder }, options);
}

/** As {@link repackBundle}, leaving the event loop free. */
export function repackBundleAsync(folder: Path, options: RepackOptions): Promise<PackReport> {
  return callAsync("repack_bundle", { folder }, options);
}
