import { call, callAsync } from "./bridge.js";
import type {
  AgentVersion,
  BindingReport,
  Lifecycle,
  LocalReport,
  PackageFile,
  PackageRef,
  Profile,
  ProjectReport,
  SignedReceipt,
  VersionReport,
} from "./generated/types.js";
import type { Binary, Clock, ListingReceiptOptions, Document, FactsLike, Keys, PolicyLike } from "./inputs.js";
import type { PrivateKey } from "./keys.js";
import type { AvatarFiles } from "./avatars.js";

export interface VersionOptions {
  /** The agent's id at its destination. */
  agentId: string;
  /** The destination's name for the owner. Never a credential. */
  owner: string;
  /** The agent's framework. The default is `custom`. */
  framework?: string | undefined;
  /** Your own name for the version, such as `3.0.0`. */
  name?: string | undefined;
}

export interface NewVersionOptions extends VersionOptions {
  /** A bundle of yours to verify, and whose code to pin. */
  bundle?: Binary | undefined;
  /** The key of that bundle's owner. */
  key?: PrivateKey | undefined;
  /** Those who may pass on an agent that an owner signed. */
  peers?: Keys | undefined;
  /** Ceilings on what the agent may ask for, in place of the defaults. */
  policy?: PolicyLike | undefined;
}

export interface NewBindingOptions extends Clock {
  /** Your framework's own id for the agent. */
  externalAgentId?: string | undefined;
  /** The adapter between the framework and Arena. */
  adapterId?: string | undefined;
  /** That adapter's version. */
  adapterVersion?: string | undefined;
  /** The package's lifecycle. The default is `verified`. */
  lifecycle?: Lifecycle | undefined;
  /** The protocol. The default is `arena-protocol:1.1`. */
  compatibility?: string | undefined;
  /** The destination's name for its record of the binding. */
  evidenceRef?: string | undefined;
  /** How long the evidence lasts, in seconds. The default is seven days. */
  lifetime?: number | undefined;
}

export interface BindPackageOptions extends VersionOptions, NewBindingOptions {
  /** The version's id, as its destination issued it. */
  agentVersionId: string;
}

export interface VerifyBindingOptions extends Clock {
  /** What the destination's own registry says. */
  facts: FactsLike;
}

export interface LocalOptions extends AvatarFiles, Clock {
  /** The agent version that the profile must agree with. */
  version?: AgentVersion | Document | undefined;
  /** The running agent, at any hop, whose code that version must pin. */
  bundle?: Binary | undefined;
  /** Those who may sign that bundle's code. */
  owners?: Keys | undefined;
  /** Those who may pass on an agent that an owner signed. */
  peers?: Keys | undefined;
  /** Ceilings on what the agent may ask for, in place of the defaults. */
  policy?: PolicyLike | undefined;
}

export interface ProjectOptions extends ListingReceiptOptions {
  /** The destination's receipt. With none, the state is `not-listed`. */
  receipt?: SignedReceipt | Document | undefined;
  /** A moderator has blocked the listing. */
  blocked?: boolean | undefined;
}

/** Makes an immutable agent version that binds a package. */
export function newVersion(pkg: PackageFile | PackageRef | Document, options: NewVersionOptions): VersionReport {
  return call("new_version", { package: pkg }, options);
}

/** As {@link newVersion}, leaving the event loop free. */
export function newVersionAsync(
  pkg: PackageFile | PackageRef | Document,
  options: NewVersionOptions,
): Promise<VersionReport> {
  return callAsync("new_version", { package: pkg }, options);
}

/** Judges whether an agent version is as it was made, and its pin signed. */
export function readVersion(version: AgentVersion | Document): VersionReport {
  return call("read_version", { version });
}

/** Makes the profile that an agent version stands for. */
export function newBinding(version: AgentVersion | Document, options?: NewBindingOptions): BindingReport {
  return call("new_binding", { version }, options);
}

/** As {@link newBinding}, for a version whose id a destination has issued. */
export function bindPackage(pkg: PackageFile | PackageRef | Document, options: BindPackageOptions): BindingReport {
  return call("bind_package", { package: pkg }, options);
}

/** Reads a profile: all of {@link checkBinding} but the time and the package's lifecycle. */
export function parseBinding(profile: Profile | Document): BindingReport {
  return call("parse_binding", { profile });
}

/** Judges whether a profile is well formed and current. The states in it are still its own claims. */
export function checkBinding(profile: Profile | Document, options?: Clock): BindingReport {
  return call("check_binding", { profile }, options);
}

/** Checks a profile, and holds it against what a destination's registry says. */
export function verifyBinding(profile: Profile | Document, options: VerifyBindingOptions): BindingReport {
  return call("verify_binding", { profile }, options);
}

/** Checks a profile, and hashes the two files that you hold against it. */
export function verifyLocalBinding(profile: Profile | Document, options: LocalOptions): LocalReport {
  return call("verify_local_binding", { profile }, options);
}

/** As {@link verifyLocalBinding}, leaving the event loop free. */
export function verifyLocalBindingAsync(profile: Profile | Document, options: LocalOptions): Promise<LocalReport> {
  return callAsync("verify_local_binding", { profile }, options);
}

/** Checks a profile, and sets its marketplace state from a listing receipt. */
export function projectBinding(profile: Profile | Document, options?: ProjectOptions): ProjectReport {
  return call("project_binding", { profile }, options);
}
