// Generated from schemas/results.schema.json by scripts/generate.

import type { ifAccepted } from "../report.js";
import type { Code } from "./codes.js";

/**
 * Proof that a destination's registry agreed with a profile. It is no listing.
 *
 * It comes from `admit`, or from a receipt that the destination signed.
 */
export interface Admission {
  agentId: string;
  agentVersionId: string;
  avatarPackage: PackageRef;
  /**
   * The protocol that it is admitted for.
   */
  compatibilityProfile: string;
  /**
   * The `.claw` core that the version pins, or null.
   */
  coreHash?: string;
  /**
   * The digest of its owner.
   */
  ownerDigest?: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface AdmissionReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * `admitted` if the verdict is accepted, and otherwise `rejected`, whatever the profile claimed.
   */
  arenaGlobal: ArenaState;
  /**
   * What was admitted.
   */
  admission?: Admission;
  /**
   * The admitted profile with `arenaGlobal` set.
   */
  binding?: Profile;
  /**
   * Who signed the receipt, where one was judged.
   */
  receipt?: Provenance;
  /**
   * The receipt for a handoff that was admitted, if a key was given.
   */
  signedReceipt?: SignedReceipt;
  readonly [ifAccepted]?: "admission";
}

/**
 * Who an agent is.
 */
export interface Agent {
  /**
   * `did:claw:<text>`, the same on every hop.
   */
  id: string;
  /**
   * For people.
   */
  name: string;
  /**
   * Any text; it need not be semver.
   */
  version: string;
  /**
   * When it was made, as its owner wrote it.
   */
  createdAt: string;
  /**
   * The key that signs the core.
   */
  ownerPubkey: string;
}

/**
 * Every agent that was found.
 */
export interface AgentList {
  /**
   * OpenClaw's, and then Hermes's.
   */
  agents: FoundAgent[];
}

/**
 * An agent version whose content gives its id.
 */
export interface AgentVersion {
  /**
   * `ver_` and 32 hex digits of the content's digest.
   */
  agentVersionId: string;
  /**
   * The agent that it belongs to.
   */
  agentId: string;
  /**
   * The framework that it runs in.
   */
  frameworkId: string;
  /**
   * Its owner.
   */
  ownerSubjectRef: string;
  /**
   * The avatar that it binds.
   */
  avatarPackage: PackageRef;
  /**
   * The whole document. Store this.
   */
  json: string;
  /**
   * The code that it pins.
   */
  pin?: Pin;
  /**
   * The owner's own name for this version.
   */
  version?: string;
}

/**
 * An owner's request to list an agent version, with what the destination knows of it.
 */
export interface Application {
  /**
   * Whether it is offered for money.
   */
  commercial: boolean;
  /**
   * What the moderators have said.
   */
  moderation: Moderation;
  /**
   * Who is asking, the version, and the package that it binds.
   */
  registry: Facts;
  /**
   * The listing of this version that is active now, if there is one.
   */
  activeListingId?: string;
  /**
   * The agent to list. A request without one is for a naked avatar, and is rejected.
   */
  agentId?: string;
  /**
   * The version to list. The same holds.
   */
  agentVersionId?: string;
  /**
   * The creator's name, as the public may see it.
   */
  creatorName?: string;
  /**
   * The four references. Approval may be absent while moderation is pending.
   */
  evidence?: EvidenceRefs;
  /**
   * Whether someone at the destination has checked that the listing meets the terms of its model.
   */
  termsConfirmed?: boolean;
}

/**
 * That exactly this bundle may go to exactly this agent, for this and no more.
 *
 * Its fields are those of one signed format, so it will gain none.
 */
export interface Approval {
  /**
   * The submission that was approved.
   */
  submissionId: string;
  /**
   * The bundle.
   */
  bundleDigest: string;
  /**
   * The agent that sent it.
   */
  publisherAgentId: string;
  /**
   * The agent that may have it.
   */
  targetAgentId: string;
  /**
   * The most that it may do.
   */
  action: ExchangeAction;
  /**
   * The reviewer could read the files. If not, only the metadata was approved.
   */
  hasContent: boolean;
  /**
   * The reviewer's name for themselves.
   */
  reviewer: string;
  /**
   * When they decided.
   */
  approvedAt: Date;
}

/**
 * How far a handoff to Arena has come.
 *
 * Any other value is kept, and never means success.
 */
export type ArenaState = "not-submitted" | "submitted" | "admitted" | "rejected" | (string & {});

/**
 * What sort of file a related artifact is.
 */
export type ArtifactKind = "document" | "spec" | "script" | "config" | "test" | "schema" | "other";

/**
 * How much is known of where a receipt came from.
 */
export type Assurance = "authenticated" | "well_formed";

/**
 * A sound binary glTF with all of its content inside.
 */
export interface Avatar {
  /**
   * Which kind of binary glTF it is.
   */
  format: Format;
  /**
   * The hash of the whole file.
   */
  artifactHash: string;
  /**
   * The length of the whole file.
   */
  bytes: number;
  /**
   * Counted once for each mesh, however often it is placed.
   */
  triangles: number;
  /**
   * How many materials it has.
   */
  materials: number;
  /**
   * How many animations it has.
   */
  animations: number;
  /**
   * Who made it: at most 16 names.
   */
  authors: string[];
  /**
   * The word in the file's field for commercial use, which a stricter licence overrules.
   */
  commercialUsage?: string;
  /**
   * Whether anyone may profit from it. `terms` says whether a company may.
   */
  commercialUse?: boolean;
  /**
   * The name or address of its licence.
   */
  license?: string;
  /**
   * Whether the model may be passed on. Null where only the licence's text can tell.
   */
  redistribution?: boolean;
  /**
   * All of its terms. Null for a plain GLB.
   */
  terms?: Terms;
  /**
   * The model's name.
   */
  title?: string;
}

/**
 * The avatar that is bound.
 */
export interface AvatarPackage {
  /**
   * The same for every version.
   */
  packageId: string;
  /**
   * A version never changes.
   */
  packageVersion: string;
  /**
   * The hash of the model file.
   */
  artifactHash: string;
  /**
   * The hash of the runtime manifest.
   */
  runtimeManifestHash: string;
  /**
   * What the profile claims of its lifecycle.
   */
  lifecycleStatus: Lifecycle;
  /**
   * The protocol that it is made for, such as `arena-protocol:1.1`.
   */
  compatibilityProfile: string;
}

/**
 * Who may use a model as an avatar.
 */
export type AvatarPermission = "onlyAuthor" | "onlySeparatelyLicensedPerson" | "everyone";

/**
 * A verdict with every independent reason for it.
 */
export interface AvatarReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The model, if it is accepted.
   */
  avatar?: Avatar;
  readonly [ifAccepted]?: "avatar";
}

/**
 * A verdict with every independent reason for it.
 */
export interface BatchReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * One for each bundle, in the order given.
   */
  reports: BundleReport[];
}

/**
 * A verdict with every independent reason for it.
 */
export interface BindingReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The profile, if it is accepted.
   */
  binding?: Profile;
  readonly [ifAccepted]?: "binding";
}

/**
 * The agent version that an avatar is bound to.
 */
export interface BoundAgent {
  /**
   * The agent, as its destination names it.
   */
  agentId: string;
  /**
   * The immutable version.
   */
  agentVersionId: string;
  /**
   * Any framework's name. It only describes, and none has special rights.
   */
  frameworkId: string;
  /**
   * The adapter between the framework and Arena.
   */
  adapterId?: string;
  /**
   * That adapter's version.
   */
  adapterVersion?: string;
  /**
   * The client's own id for the agent. It never stands in for `agentId`.
   */
  externalAgentId?: string;
  /**
   * The owner's own name for that version.
   */
  version?: string;
}

/**
 * What sort of thing a bundle is.
 */
export type BundleKind = "skill" | "artifact" | "document" | "mixed";

/**
 * A verdict with every independent reason for it.
 */
export interface BundleReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * All three hashes and both signatures hold.
   */
  intact: boolean;
  /**
   * The keys that the bundle names are trusted. That proves nothing unless it is also intact.
   */
  trusted: boolean;
  /**
   * After unpacking, where the folder or link that was replaced is kept, as an absolute path.
   */
  backup?: string;
  /**
   * What the bundle says of itself, if its manifest could be read.
   */
  bundle?: Summary;
  /**
   * What a later hop must continue from, if the bundle is accepted.
   */
  checkpoint?: Checkpoint;
  /**
   * The manifest, if the bundle is accepted.
   */
  manifest?: Manifest;
  readonly [ifAccepted]?: "bundle" | "checkpoint" | "manifest";
}

/**
 * How a file differs.
 */
export type ChangeKind = "changed" | "added" | "missing";

/**
 * All that is needed of one hop to judge a later one. Store it in place of the bundle.
 */
export interface Checkpoint {
  /**
   * The agent's id.
   */
  agentId: string;
  /**
   * The agent's owner.
   */
  owner: string;
  /**
   * Hops made by then.
   */
  hopCount: number;
  /**
   * Its `history.log` by then.
   */
  history: History;
}

/**
 * Who may profit from a model.
 */
export type CommercialUsage = "personalNonProfit" | "personalProfit" | "corporation";

/**
 * How two states of an agent differ. It has no verdict, and says nothing of whether either is trusted.
 */
export interface Comparison {
  /**
   * Everything was compared, and nothing differs.
   */
  identical: boolean;
  /**
   * Both sides were read, and what the owner signs does not differ.
   */
  sameCore: boolean;
  /**
   * Why a side could not be read or is not intact, or why the memory was not compared.
   */
  reasons: Reason[];
  /**
   * In the persona, the skills or code, and the owner's part of the manifest.
   */
  signed: Difference[];
  /**
   * In the memory, and all else that changes from hop to hop.
   */
  learned: Difference[];
  /**
   * What would open the memory that was not compared.
   */
  locked?: MemoryEncryption;
}

/**
 * Something to set up again after a restore.
 */
export interface Credential {
  /**
   * What is missing.
   */
  what: string;
  /**
   * How to set it up.
   */
  how: string;
}

/**
 * The gate's decision on one listing. Only the gate makes one, so only its decisions get signed.
 */
export interface Decision {
  state: ServerState;
  /**
   * Why it is not active: each code once, sorted.
   */
  reasonCodes: Code[];
  /**
   * The agent.
   */
  agentId: string;
  /**
   * Its version.
   */
  agentVersionId: string;
  /**
   * The avatar that the version binds.
   */
  avatarPackage: PackageRef;
  /**
   * Whether it is offered for money.
   */
  commercial: boolean;
  /**
   * The digest of the version's owner.
   */
  ownerDigest: string;
  /**
   * The same whenever its owner asks for one offer.
   */
  listingId: string;
  /**
   * The digest of the decision and its grounds.
   */
  gateHash: string;
  /**
   * The digest of the offer.
   */
  manifestDigest: string;
  /**
   * The moderator's approval.
   */
  approvalEvidenceRef?: string;
  /**
   * The owner's consent.
   */
  consentEvidenceRef?: string;
  /**
   * The `.claw` core that the version pins, or null.
   */
  coreHash?: string;
  /**
   * The outcome of verification.
   */
  outcomeEvidenceRef?: string;
  /**
   * The package's declared rights, or null.
   */
  rights?: Rights;
  /**
   * The terms of settlement.
   */
  settlementEvidenceRef?: string;
}

/**
 * What a delivery's target says.
 */
export type DeliveryEvent = "acknowledge" | "needs_attention" | "implemented" | "failed";

/**
 * A verdict with every independent reason for it.
 */
export interface DeliveryReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * What would stand in the way of staging or installing a bundle that is only inspected.
   */
  obstacles: Reason[];
  /**
   * What the receiver was to do.
   */
  action?: ExchangeAction;
  /**
   * The approval, if the hub did sign it.
   */
  approval?: Approval;
  /**
   * Where the folder or link that was replaced is kept, as an absolute path.
   */
  backup?: string;
  /**
   * The digest of the bundle, if it could be read.
   */
  digest?: string;
  readonly [ifAccepted]?: "action" | "approval" | "digest";
}

/**
 * Where a delivery stands.
 */
export type DeliveryStatus = "pending" | "acknowledged" | "needs_attention" | "implemented" | "failed";

/**
 * A verdict with every independent reason for it.
 */
export interface DeliveryStatusStepReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The status now.
   */
  status: DeliveryStatus;
  /**
   * False for a repeat, which is accepted and must change nothing.
   */
  changed: boolean;
}

/**
 * Something that a bundle needs and does not bring.
 */
export interface Dependency {
  /**
   * As its own registry spells it.
   */
  name: string;
  /**
   * Which registry that is.
   */
  kind: DependencyKind;
  /**
   * Such as `>=2.31`, `^4`, or `*` for any.
   */
  versionConstraint: string;
  /**
   * The bundle works without it.
   */
  optional?: boolean;
  /**
   * What it is needed for.
   */
  reason?: string;
  /**
   * Where to get it.
   */
  source?: string;
}

/**
 * What sort of thing a dependency is.
 */
export type DependencyKind = "python" | "node" | "system" | "binary" | "service" | "api" | "other";

/**
 * The states that a profile claims. Anyone can write them, so act only on an operation's proof.
 */
export interface Destinations {
  /**
   * Arena.
   */
  arenaGlobal?: ArenaState;
  /**
   * Its Home.
   */
  home?: Readiness;
  /**
   * The local client.
   */
  localMiteClaw?: LocalState;
  /**
   * The marketplace.
   */
  marketplace?: Marketplace;
  /**
   * Its 3D Office.
   */
  office3d?: Readiness;
}

/**
 * One file that differs.
 */
export interface Difference {
  /**
   * Its name in a bundle.
   */
  path: string;
  /**
   * How it differs.
   */
  change: ChangeKind;
  /**
   * Whether it is executable now, if that has changed.
   */
  executable?: boolean;
  /**
   * A unified diff, with likely secrets withheld. Absent unless both sides are small texts.
   */
  patch?: string;
}

/**
 * A profile on its way to an Arena destination.
 */
export interface Envelope {
  /**
   * The profile, with `arenaGlobal` set to `submitted`.
   */
  binding: Profile;
  /**
   * The whole envelope. Send this.
   */
  json: string;
}

/**
 * When the binding was verified, and for how long that counts.
 */
export interface Evidence {
  /**
   * Its major is 1.
   */
  profileVersion: string;
  /**
   * When it was verified.
   */
  verifiedAt: Date;
  /**
   * From this moment it is expired.
   */
  expiresAt: Date;
  /**
   * Codes that came with it, each as text or as an object with a `code`. They are kept, and decide nothing.
   */
  reasonCodes: Code[];
}

/**
 * Opaque references to the records behind a listing. An active listing has all four.
 */
export interface EvidenceRefs {
  /**
   * The moderator's approval.
   */
  approvalEvidenceRef?: string;
  /**
   * The owner's consent.
   */
  consentEvidenceRef?: string;
  /**
   * The outcome of verification.
   */
  outcomeEvidenceRef?: string;
  /**
   * The terms of settlement.
   */
  settlementEvidenceRef?: string;
}

/**
 * What the target may do with a bundle. Each allows those before it.
 */
export type ExchangeAction = "inspect" | "stage" | "install";

/**
 * What a publisher offers on the exchange: a manifest that names files by their hashes.
 */
export interface ExchangeBundle {
  /**
   * For people.
   */
  name: string;
  /**
   * What sort of thing it is.
   */
  kind: BundleKind;
  /**
   * Any text.
   */
  version: string;
  /**
   * What it is for.
   */
  summary: string;
  /**
   * What it holds and needs.
   */
  manifest: ExchangeManifest;
  /**
   * The whole document, with any signature. Publish and store this.
   */
  json: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface ExchangeBundleReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The bundle, if it is accepted.
   */
  bundle?: ExchangeBundle;
  /**
   * The digest of an accepted bundle.
   */
  digest?: string;
  /**
   * Its name as one plain part of a path, to install it under.
   */
  folderName?: string;
  /**
   * Who signed it, if anyone did. Whether to trust them is the receiver's question.
   */
  signedBy?: string;
  readonly [ifAccepted]?: "bundle" | "digest";
}

/**
 * One file of a bundle. Whatever else the publisher said of it is in the bundle's `json`.
 */
export interface ExchangeFile {
  /**
   * Relative, with `/` between parts.
   */
  path: string;
  /**
   * Of its content, as 64 hex digits in lower case.
   */
  sha256: string;
  /**
   * In bytes.
   */
  size: number;
  /**
   * True for a file that is installed as executable. Absent for any other.
   */
  executable?: boolean;
}

/**
 * What a bundle of the exchange holds and needs.
 */
export interface ExchangeManifest {
  /**
   * Always `1.0`.
   */
  schemaVersion: string;
  /**
   * In a line.
   */
  summary: string;
  /**
   * Its files.
   */
  files: ExchangeFile[];
  /**
   * Where to begin. The keys are the publisher's own.
   */
  entrypoints: {
    [k: string]: string;
  }[];
  /**
   * Where it works: any one entry must fit, and none means anywhere. The keys are the publisher's own.
   */
  compatibility: {
    [k: string]: string;
  }[];
  /**
   * What it asks to be allowed.
   */
  capabilitiesRequested: string[];
  /**
   * What must be there already, directly or not.
   */
  dependencies: Dependency[];
  /**
   * The docs, tests and the like that belong to it.
   */
  relatedArtifacts: RelatedArtifact[];
  /**
   * The text of `provenance`, which is any JSON object.
   */
  provenanceJson: string;
}

/**
 * What a reason code means.
 */
export interface Explanation {
  /**
   * When the code is given.
   */
  meaning: string;
  /**
   * What to do about it.
   */
  nextStep: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface ExportReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * Whose workspace it is.
   */
  framework: Framework;
  /**
   * What was packed, or would have been.
   */
  taken: TakenFile[];
  /**
   * What was not, and why.
   */
  leftOut: LeftOut[];
  /**
   * The symbolic links whose targets were taken in their place.
   */
  followed: string[];
  /**
   * Likely secrets that were packed because that was allowed.
   */
  secrets: Place[];
  /**
   * The bundle, if one was written.
   */
  bundle?: Summary;
  /**
   * What opens the memory, if it is encrypted.
   */
  encryption?: MemoryEncryption;
  readonly [ifAccepted]?: "bundle";
}

/**
 * What a destination resolved, from its own registry, for one profile or listing.
 */
export interface Facts {
  /**
   * The agent version that was named, if it exists.
   */
  agentVersion?: VersionRecord;
  /**
   * Who is asking, if the destination has authenticated anyone.
   */
  authenticatedSubject?: string;
  /**
   * The protocols that the destination supports.
   */
  compatibilityProfiles?: string[];
  /**
   * The package that was named, if it exists.
   */
  package?: PackageRecord;
}

/**
 * A file of a bundle.
 */
export interface FileEntry {
  /**
   * From the top of the bundle, with `/` between parts.
   */
  path: string;
  /**
   * Its length in bytes, inflated.
   */
  size: number;
}

/**
 * The part of an agent that a file belongs to.
 */
export type FileRole = "persona" | "skill" | "memory" | (string & {});

/**
 * A kind of binary glTF.
 */
export type Format = "glb" | "vrm0" | "vrm1" | (string & {});

/**
 * An OpenClaw agent or a Hermes profile, with its skills. Its folders need not exist yet.
 */
export interface FoundAgent {
  /**
   * The framework that runs it.
   */
  framework: Framework;
  /**
   * OpenClaw's agent id or Hermes's profile name. An agent in another OpenClaw profile is `PROFILE/ID`.
   */
  name: string;
  /**
   * Whether the framework uses this agent when none is named.
   */
  isDefault: boolean;
  /**
   * The folder with its persona and its memory.
   */
  workspace: string;
  /**
   * Every folder that it loads skills from, apart from those that ship inside the framework.
   */
  skillFolders: string[];
  /**
   * The folder of each skill that it loads.
   */
  skills: string[];
}

/**
 * A framework whose agents can be exported and restored. Its word is such a bundle's interpreter.
 */
export type Framework = "openclaw" | "hermes";

/**
 * A verdict with every independent reason for it.
 */
export interface GateReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * `review` if nothing stands in the way but a decision that the destination has yet to make.
   */
  state: ServerState;
  /**
   * Null where there is nothing of the caller's own to list, or the request holds forbidden content.
   */
  decision?: Decision;
  /**
   * What anyone may see. A rejected listing has none.
   */
  publicListing?: PublicListing;
  /**
   * The receipt, in whichever state the listing is, if a key was given.
   */
  signedReceipt?: SignedReceipt;
  readonly [ifAccepted]?: "decision" | "publicListing";
}

/**
 * A verdict with every independent reason for it.
 */
export interface HandoffReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The envelope, if the profile is accepted.
   */
  envelope?: Envelope;
  readonly [ifAccepted]?: "envelope";
}

/**
 * A `history.log`. One that is absent is empty.
 */
export interface History {
  /**
   * Its length in bytes.
   */
  len: number;
  /**
   * Its SHA-256.
   */
  digest: string;
}

/**
 * What a restore does where the folder has something other than the bundle's file.
 */
export type IfDifferent = "refuse" | "replace" | "keep";

/**
 * What a bundle holds. It has no verdict, because anyone can make a bundle that is intact.
 */
export interface Inspection {
  /**
   * All three hashes and both signatures hold.
   */
  intact: boolean;
  /**
   * The faults that every verifier would find, whatever its trust and policy.
   */
  reasons: Reason[];
  /**
   * Every file but the manifest, by name, if the archive could be read.
   */
  files: FileEntry[];
  /**
   * The hashes and signatures that it claims.
   */
  integrity?: Integrity;
  /**
   * The manifest, if it could be read.
   */
  manifest?: Manifest;
  /**
   * The same as JSON text, with the fields that we do not know and each number as it was spelt.
   */
  manifestJson?: string;
}

/**
 * Something that a receiver has.
 */
export interface Installed {
  /**
   * What sort of thing.
   */
  kind: DependencyKind;
  /**
   * Its name.
   */
  name: string;
  /**
   * Without one, it meets only the constraint `*`.
   */
  version?: string;
}

/**
 * What a bundle claims of its own content, and who vouches for that.
 */
export interface Integrity {
  /**
   * Covers `code/`, `instructions/` and the owner's blocks of the manifest.
   */
  coreHash: string;
  /**
   * The owner's signature on `core_hash`.
   */
  coreSignature: string;
  /**
   * Covers `state/`.
   */
  stateHash: string;
  /**
   * Covers every file, and all of the manifest but this block.
   */
  bundleHash: string;
  /**
   * The last packer's signature on `bundle_hash`.
   */
  hopSignature: string;
  /**
   * The last packer.
   */
  hopPubkey: string;
  /**
   * When the owner signed. No signature covers this.
   */
  coreSignedAt?: string;
  /**
   * When that packer signed. No signature covers this.
   */
  hopSignedAt?: string;
}

/**
 * One key of a list.
 */
export interface KeyEntry {
  /**
   * The key.
   */
  key: string;
  /**
   * What its line says of it.
   */
  standing: Standing;
  /**
   * The comment after it.
   */
  comment?: string;
}

/**
 * Trusted and revoked keys.
 */
export interface KeyList {
  /**
   * The keys, in the order of the file.
   */
  entries: KeyEntry[];
  /**
   * The file, with its comments. This is what counts when the list is passed back.
   */
  text: string;
}

/**
 * A file or folder that was not packed.
 */
export interface LeftOut {
  /**
   * From the top of the agent's folder. A folder ends in `/`.
   */
  path: string;
  /**
   * Why.
   */
  why: Omission;
}

/**
 * How far a package has come.
 *
 * Any other value is kept, and never means success.
 */
export type Lifecycle = "draft" | "verified" | "approved" | "revoked" | (string & {});

/**
 * A profile's `marketplaceListing`: what it keeps of the last receipt that was projected onto it.
 */
export interface ListingFields {
  /**
   * The moderator's approval.
   */
  approvalEvidenceRef?: string;
  /**
   * The owner's consent.
   */
  consentEvidenceRef?: string;
  /**
   * The digest of the gate's decision.
   */
  gateHash?: string;
  /**
   * When the receipt was issued. An older one cannot replace it.
   */
  issuedAt?: Date;
  /**
   * The destination's id for the listing.
   */
  listingId?: string;
  /**
   * The digest of what is listed.
   */
  manifestDigest?: string;
  /**
   * The outcome of verification.
   */
  outcomeEvidenceRef?: string;
  /**
   * Why the listing is not active, each as text or as an object with a `code`.
   */
  reasonCodes?: string[];
  /**
   * The terms of settlement.
   */
  settlementEvidenceRef?: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface ListingReceiptReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * What it says, if it is accepted. An accepted receipt may well say `rejected`.
   */
  listing?: ReceiptBody;
  /**
   * Whether it was authenticated, or is only well formed.
   */
  receipt?: Provenance;
  readonly [ifAccepted]?: "listing";
}

/**
 * A verdict with every independent reason for it.
 */
export interface LocalReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * `bound` only if the verdict is accepted, whatever the profile claimed.
   */
  localMiteClaw: LocalState;
  /**
   * `ready` likewise.
   */
  home: Readiness;
  /**
   * `ready` likewise.
   */
  office3d: Readiness;
  /**
   * If it is accepted, the profile with these three states set.
   */
  binding?: Profile;
  /**
   * The running code that the avatar was shown to be tied to, if a bundle was given.
   */
  coreHash?: string;
  /**
   * What the avatar was shown to belong to, if it is accepted.
   */
  tie?: Tie;
  readonly [ifAccepted]?: "binding" | "tie";
}

/**
 * Whether the client holds the very files that the profile binds.
 *
 * Any other value is kept, and never means success.
 */
export type LocalState = "unbound" | "bound" | (string & {});

/**
 * The destination's own default, or the avatar that the version was admitted with.
 */
export type Look = "default" | "avatar";

/**
 * A manifest whose fields all keep their rules. That alone says nothing of its signatures.
 */
export interface Manifest {
  /**
   * Always `1.0`.
   */
  schemaVersion: string;
  /**
   * Who the agent is. Signed by the owner.
   */
  agent: Agent;
  /**
   * How it is started. Signed by the owner.
   */
  runtime: Runtime;
  /**
   * What it needs. Signed by the owner.
   */
  resources: Resources;
  /**
   * What it may do. Signed by the owner.
   */
  permissions: Permissions;
  /**
   * Where it has been. Signed by the last packer.
   */
  migration: Migration;
}

/**
 * A profile's marketplace state.
 */
export type Marketplace = "not-listed" | "review" | "listed" | "rejected" | "blocked";

/**
 * What opens encrypted memory.
 */
export type MemoryEncryption = "recipients" | "passphrase";

/**
 * Where an agent has been.
 */
export interface Migration {
  /**
   * Hops made so far.
   */
  hopCount: number;
  /**
   * The most that it may make.
   */
  maxHops: number;
  /**
   * The first node that sent it on.
   */
  originNode?: string;
  /**
   * The last node that sent it on.
   */
  previousNode?: string;
  /**
   * Where it would like to go.
   */
  requestedNext?: string;
}

/**
 * What a destination's moderators have said of a listing.
 *
 * Any other value is kept, and never means success.
 */
export type Moderation = "pending" | "approved" | "rejected" | (string & {});

/**
 * Whether a model may be changed.
 */
export type Modification = "prohibited" | "allowModification" | "allowModificationRedistribution";

/**
 * Why something was not packed. Only the last three apply to a pack.
 */
export type Omission =
  | "credential"
  | "chat_log"
  | "settings"
  | "dependencies"
  | "runtime"
  | "other"
  | "litter"
  | "excluded"
  | "output"
  | (string & {});

/**
 * Whose the binding claims to be.
 */
export interface Ownership {
  /**
   * The destination's opaque name for the owner. Never a credential.
   */
  ownerSubjectRef: string;
  /**
   * The destination's opaque name for its record of the binding.
   */
  bindingEvidenceRef?: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface PackReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * What was not packed, and why.
   */
  leftOut: LeftOut[];
  /**
   * What tools left in an unpacked folder. It was packed, because a repack must lose nothing.
   */
  litter: string[];
  /**
   * Likely secrets that were packed because that was allowed.
   */
  secrets: Place[];
  /**
   * The bundle, if one was written.
   */
  bundle?: Summary;
  readonly [ifAccepted]?: "bundle";
}

/**
 * An avatar package's `package.json`.
 */
export interface PackageFile {
  schemaVersion: string;
  /**
   * The same for every version.
   */
  packageId: string;
  /**
   * A version never changes.
   */
  packageVersion: string;
  /**
   * The hash of the model file.
   */
  artifactHash: string;
  /**
   * The hash of the runtime manifest.
   */
  runtimeManifestHash: string;
  /**
   * Which kind of model the artifact is.
   */
  artifactFormat: Format;
  /**
   * The maker's word. Only a destination's registry can say `approved`.
   */
  lifecycleStatus: Lifecycle;
  /**
   * What its maker declares that others may do with it.
   */
  rights: Rights;
  /**
   * The document. Store this.
   */
  json: string;
  /**
   * The terms of its model, if that is a VRM. Where they are stricter than `rights`, they win.
   */
  terms?: Terms;
}

/**
 * A package, as a registry holds it. A `package.json` is one.
 */
export interface PackageRecord {
  /**
   * The same for every version.
   */
  packageId: string;
  /**
   * A version never changes.
   */
  packageVersion: string;
  /**
   * The hash of the model file.
   */
  artifactHash: string;
  /**
   * The hash of the runtime manifest.
   */
  runtimeManifestHash: string;
  /**
   * How far it has come at this destination.
   */
  lifecycleStatus: Lifecycle;
  /**
   * Its declared rights, which only a listing needs.
   */
  rights?: Rights;
  /**
   * The terms of its model, if that is a VRM. Take them from the verified package.
   */
  terms?: Terms;
}

/**
 * One version of one package, down to its bytes.
 */
export interface PackageRef {
  /**
   * The same for every version.
   */
  packageId: string;
  /**
   * A version never changes.
   */
  packageVersion: string;
  /**
   * The hash of the model file.
   */
  artifactHash: string;
  /**
   * The hash of the runtime manifest.
   */
  runtimeManifestHash: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface PackageReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * Its model.
   */
  avatar?: Avatar;
  /**
   * The package, if it is accepted.
   */
  package?: PackageFile;
  /**
   * What a registry would hold of it, as `verified`.
   */
  record?: PackageRecord;
  /**
   * The runtime manifest that was made for a new package, if none was given.
   */
  runtimeManifest?: string;
  readonly [ifAccepted]?: "avatar" | "package" | "record";
}

/**
 * What an agent may do.
 */
export interface Permissions {
  /**
   * The addresses that it may reach.
   */
  networkEgress: string[];
  /**
   * The paths that it means to write.
   */
  filesystemWrite: string[];
  /**
   * Whether it asks to be copied.
   */
  mayReplicate: boolean;
  /**
   * 0 unless it may replicate, and then at least 1.
   */
  maxReplicas: number;
}

/**
 * A `.claw` core, and its owner's word that this version is that code.
 *
 * The core leaves out memory and history, so the pin holds from hop to hop.
 */
export interface Pin {
  /**
   * The bundle's `core_hash`.
   */
  coreHash: string;
  /**
   * The key that signed that core.
   */
  ownerKey: string;
  /**
   * That key's signature on the whole version.
   */
  signature: string;
}

/**
 * Where a fault is. The fields hold exact names; `Display` makes them safe to print.
 */
export interface Place {
  /**
   * A file within the thing that was judged. Never a path of the judge's own machine.
   */
  file?: string;
  /**
   * A line of that file or document, counted from 1.
   */
  line?: number;
  /**
   * A JSON pointer (RFC 6901) into it.
   */
  pointer?: string;
}

/**
 * Ceilings on what an agent may ask for. A request over one is refused, never clamped.
 */
export interface Policy {
  /**
   * Whether an agent may ask to replicate.
   */
  allowReplication?: boolean;
  /**
   * The addresses that an agent may ask to reach.
   */
  allowedEgress?: string[];
  /**
   * The images that an agent may name. Absent means any.
   */
  allowedImages?: string[];
  /**
   * The interpreters that an agent may name. Absent means any.
   */
  allowedInterpreters?: string[];
  /**
   * Processor cores.
   */
  maxCpuCores?: number;
  /**
   * Disk, in megabytes.
   */
  maxDiskMb?: number;
  /**
   * A ceiling on the hops made so far, not on the manifest's own `max_hops`.
   */
  maxHops?: number;
  /**
   * Memory, in megabytes.
   */
  maxMemoryMb?: number;
  /**
   * The longest run, in seconds.
   */
  maxRuntimeSeconds?: number;
}

/**
 * A verdict with every independent reason for it.
 */
export interface PolicyCheckReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The manifest, if it could be read.
   */
  manifest?: Manifest;
  readonly [ifAccepted]?: "manifest";
}

/**
 * A visual binding (RFC-0007).
 */
export interface Profile {
  /**
   * The binding's own id.
   */
  bindingId: string;
  /**
   * The agent version.
   */
  agent: BoundAgent;
  /**
   * The avatar.
   */
  avatarPackage: AvatarPackage;
  /**
   * The owner.
   */
  ownership: Ownership;
  /**
   * The states that it claims.
   */
  destinations: Destinations;
  /**
   * Its time of validity.
   */
  evidence: Evidence;
  /**
   * The whole document, unknown fields included. Store this.
   */
  json: string;
  /**
   * What it keeps of its listing receipt.
   */
  marketplaceListing?: ListingFields;
}

/**
 * A kind of content that a model may not appear in.
 */
export type ProhibitedUse = "violent" | "sexual" | "politicalOrReligious" | "antisocialOrHate";

/**
 * A verdict with every independent reason for it.
 */
export interface ProjectReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The profile with its marketplace state and listing set.
   */
  binding?: Profile;
  /**
   * The state, if the verdict is accepted.
   */
  marketplace?: Marketplace;
  /**
   * Whether the receipt was authenticated, or is only well formed.
   */
  receipt?: Provenance;
  readonly [ifAccepted]?: "binding" | "marketplace";
}

/**
 * Where an accepted receipt came from.
 */
export interface Provenance {
  /**
   * Whether that is proven.
   */
  assurance: Assurance;
  /**
   * Null for a plain receipt.
   */
  seal?: Seal;
}

/**
 * The public projection of a listing. Its fields are the allowlist: it has no room for any other,
 * so no owner's subject, evidence reference or unknown field can get through.
 */
export interface PublicListing {
  /**
   * The destination's id for it.
   */
  listingId: string;
  /**
   * `review` or `active`.
   */
  state: ServerState;
  /**
   * Whether a moderator has blocked it, whatever its state.
   */
  blocked: boolean;
  /**
   * The agent.
   */
  agentId: string;
  /**
   * Its version.
   */
  agentVersionId: string;
  /**
   * The avatar. A destination finds the preview by `artifactHash`.
   */
  avatarPackage: PackageRef;
  /**
   * Whether it is offered for money.
   */
  commercial: boolean;
  /**
   * What others may do with the avatar: the package's rights, less what its licence or its model withholds.
   */
  rights: Rights;
  /**
   * The `.claw` core that the version pins.
   */
  coreHash?: string;
  /**
   * The creator's name.
   */
  creatorName?: string;
  /**
   * The framework that it runs in.
   */
  frameworkId?: string;
  /**
   * The terms of the model, if it is a VRM. Show them, and credit its authors where they ask for that.
   */
  terms?: Terms;
}

/**
 * Whether a local place may show the avatar.
 *
 * Any other value is kept, and never means success.
 */
export type Readiness = "not-ready" | "ready" | (string & {});

/**
 * One independent ground for a rejection.
 *
 * The code is for programs and never changes. The texts are for people, and those that Clawmark
 * writes are safe to print.
 */
export interface Reason {
  /**
   * The permanent name of this kind of fault.
   */
  code: Code;
  /**
   * The fault, in a sentence.
   */
  message: string;
  /**
   * What should have been there.
   */
  expected?: string;
  /**
   * What was there.
   */
  found?: string;
  /**
   * The usual cause, or the next step.
   */
  hint?: string;
  /**
   * Where it is.
   */
  place?: Place;
}

/**
 * What a listing receipt says. A plain receipt is only this.
 */
export interface ReceiptBody {
  /**
   * The listing's state at its destination.
   */
  state: ServerState;
  /**
   * The agent that is listed.
   */
  agentId: string;
  /**
   * The version that is listed.
   */
  agentVersionId: string;
  /**
   * The moderator's approval.
   */
  approvalEvidenceRef?: string;
  /**
   * The avatar that it binds. Every signed receipt has this.
   */
  avatarPackage?: PackageRef;
  /**
   * The owner's consent.
   */
  consentEvidenceRef?: string;
  /**
   * The digest of the gate's decision.
   */
  gateHash?: string;
  /**
   * When the receipt was issued. An older one cannot replace it.
   */
  issuedAt?: Date;
  /**
   * The destination's id for the listing.
   */
  listingId?: string;
  /**
   * The digest of what is listed.
   */
  manifestDigest?: string;
  /**
   * The outcome of verification.
   */
  outcomeEvidenceRef?: string;
  /**
   * The digest of its owner, which ours have too.
   */
  ownerDigest?: string;
  /**
   * Why the listing is not active, each as text or as an object with a `code`.
   */
  reasonCodes?: string[];
  /**
   * The terms of settlement.
   */
  settlementEvidenceRef?: string;
}

/**
 * A file that belongs to a bundle without being what it is for.
 */
export interface RelatedArtifact {
  /**
   * What sort of file.
   */
  kind: ArtifactKind;
  /**
   * Its path among the bundle's files.
   */
  path: string;
  /**
   * Why it belongs.
   */
  reason?: string;
  /**
   * Of its content.
   */
  sha256?: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface RequestCheckReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * What the request says, if it could be read.
   */
  request?: SignedRequest;
  readonly [ifAccepted]?: "request";
}

/**
 * What an agent needs. Each is more than zero.
 */
export interface Resources {
  /**
   * Memory, in megabytes.
   */
  memoryMb: number;
  /**
   * Processor cores.
   */
  cpuCores: number;
  /**
   * Disk, in megabytes.
   */
  diskMb: number;
  /**
   * The longest run, in seconds.
   */
  maxRuntimeSeconds: number;
}

/**
 * What a restore does with one file.
 */
export type RestoreOutcome = "added" | "same" | "conflict" | "replaced" | "kept" | (string & {});

/**
 * A verdict with every independent reason for it.
 */
export interface RestoreReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * All three hashes and both signatures hold.
   */
  intact: boolean;
  /**
   * The keys that the bundle names are trusted. That proves nothing unless it is also intact.
   */
  trusted: boolean;
  /**
   * Whether the folder now holds the agent. It does not after a dry run.
   */
  restored: boolean;
  /**
   * Each file of the agent, by path.
   */
  files: RestoredFile[];
  /**
   * What has to be set up again.
   */
  credentials: Credential[];
  /**
   * Where the replaced files are, from the top of the workspace.
   */
  backup?: string;
  /**
   * What the bundle says of itself, if its manifest could be read.
   */
  bundle?: Summary;
  /**
   * What opens the memory, if it is encrypted.
   */
  encryption?: MemoryEncryption;
  /**
   * Whose agent it is.
   */
  framework?: Framework;
  readonly [ifAccepted]?: "bundle";
}

/**
 * A file of the agent, and what the restore does with it.
 */
export interface RestoredFile {
  /**
   * From the top of the workspace.
   */
  path: string;
  /**
   * What is done.
   */
  outcome: RestoreOutcome;
  /**
   * The part of the agent that it belongs to. Absent for the file that keeps its id.
   */
  role?: FileRole;
}

/**
 * What a person says to a submission.
 */
export type ReviewChoice = "approve" | "reject";

/**
 * What a package's maker declares that others may do with it. The model's own terms apply as well.
 */
export interface Rights {
  /**
   * The name or address of the licence.
   */
  license: string;
  /**
   * Whether it may be used for profit.
   */
  commercialUse: boolean;
  /**
   * Whether it may be passed on.
   */
  redistribution: boolean;
}

/**
 * How an agent is started.
 */
export interface Runtime {
  /**
   * A file in `code/` or `instructions/`.
   */
  entrypoint: string;
  /**
   * The program that is given the entrypoint.
   */
  interpreter: string;
  /**
   * The container image that has the interpreter.
   */
  image: string;
}

/**
 * Who signed a receipt, and for how long.
 */
export interface Seal {
  /**
   * The destination's name for itself.
   */
  destination: string;
  /**
   * When it signed.
   */
  issuedAt: Date;
  /**
   * From this moment the receipt counts for nothing. Offline, that is how a revocation arrives.
   */
  expiresAt: Date;
  /**
   * The key that it signed with.
   */
  key: string;
}

/**
 * A listing's state at its destination.
 */
export type ServerState = "review" | "active" | "rejected";

/**
 * One competitor's look. It has no verdict: an agent competes with an avatar or without one.
 */
export interface Session {
  /**
   * The agent.
   */
  agentId: string;
  /**
   * The version that competes.
   */
  agentVersionId: string;
  /**
   * What to draw.
   */
  look: Look;
  /**
   * Why a receipt that was offered did not count.
   */
  reasons: Reason[];
  /**
   * The avatar, unless the look is the default.
   */
  avatarPackage?: PackageRef;
}

/**
 * A receipt that you have just signed.
 */
export interface SignedReceipt {
  /**
   * The destination's name for itself.
   */
  destination: string;
  /**
   * When it signed.
   */
  issuedAt: Date;
  /**
   * From this moment the receipt counts for nothing. Offline, that is how a revocation arrives.
   */
  expiresAt: Date;
  /**
   * The key that it signed with.
   */
  key: string;
  /**
   * The receipt. Send this.
   */
  json: string;
}

/**
 * A request as it travels.
 */
export interface SignedRequest {
  /**
   * Always `clawmark.request.v1`. It is also the label of the signature.
   */
  schema: string;
  /**
   * What is to be done, such as `node.fetch`.
   */
  action: string;
  /**
   * What it is to be done to.
   */
  subject: string;
  /**
   * The one service that may do it.
   */
  audience: string;
  /**
   * Random. A service remembers it until `expires_at`, so that the request works once.
   */
  nonce: string;
  /**
   * From this moment the request counts for nothing.
   */
  expiresAt: Date;
  /**
   * Who asks.
   */
  key: string;
  /**
   * Covers every other field. Lower case.
   */
  signature: string;
}

/**
 * The facts and the policy that a delivery is held against. The default has nothing, and grants no capability.
 */
export interface Situation {
  /**
   * The capabilities that a bundle may ask for.
   */
  allowedCapabilities?: string[];
  /**
   * What `compatibility` is held against, such as `runtime`, `version` and `os`.
   */
  facts?: {
    [k: string]: string;
  };
  /**
   * What `dependencies` are held against.
   */
  installed?: Installed[];
  /**
   * The most that this receiver does, whatever was approved.
   */
  maxAction?: ExchangeAction;
  /**
   * If there are any, a bundle must be signed by one of them.
   */
  publishers?: string[];
}

/**
 * What the policy's mode makes of the verdict.
 */
export type SkillAction = "allow" | "warn" | "block";

/**
 * One file that differs.
 */
export interface SkillChange {
  /**
   * Within the skill.
   */
  path: string;
  /**
   * How.
   */
  change: ChangeKind;
}

/**
 * What happens to a skill that is rejected.
 */
export type SkillMode = "audit" | "warn" | "enforce";

/**
 * A verdict with every independent reason for it.
 */
export interface SkillReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * Of its signature.
   */
  status: SkillStatus;
  /**
   * What a host should do with it.
   */
  action: SkillAction;
  /**
   * What it goes by in a lock file: its folder's name, unless another was given.
   */
  name: string;
  /**
   * The lock file has that digest.
   */
  approved: boolean;
  /**
   * Each file that is not as it was signed.
   */
  changes: SkillChange[];
  /**
   * Each file that is not as it was approved under this name.
   */
  sinceApproval: SkillChange[];
  /**
   * Of the four files that installers add, those that no trusted signer signed. Unsigned ones are not installed.
   */
  tolerated: string[];
  /**
   * What the signature leaves out, and the bytecode that was cleared from an installed copy. Neither is installed.
   */
  ignored: string[];
  /**
   * After an install, where the folder or link that it replaced is kept, as an absolute path.
   */
  backup?: string;
  /**
   * Of its files' names and contents. Null if the folder holds what cannot be covered, such as a link.
   */
  digest?: string;
  /**
   * The name of its signature, if it has one: `skill.oms.sig` or `model.sig`.
   */
  signatureFile?: string;
  /**
   * Who signed it.
   */
  signer?: SkillSigner;
  readonly [ifAccepted]?: "digest";
}

/**
 * Who a signature says made it. That is only a claim unless the status is `verified`.
 */
export interface SkillSigner {
  /**
   * The SHA-256 of the public key's PEM.
   */
  fingerprint: string;
  /**
   * The subject of its certificate, if it has one.
   */
  name?: string;
}

/**
 * What a skill's signature comes to. Of several, the last one counts, but an unknown signer's changed files leave it `untrusted`.
 */
export type SkillStatus = "verified" | "unsigned" | "untrusted" | "tampered" | "revoked";

/**
 * What a list says of a key.
 */
export type Standing = "trusted" | "revoked";

/**
 * Where a submission stands.
 */
export type SubmissionStatus = "pending" | "approved" | "rejected";

/**
 * A verdict with every independent reason for it.
 */
export interface SubmissionStatusStepReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The status now.
   */
  status: SubmissionStatus;
  /**
   * False for a repeat, which is accepted and must change nothing.
   */
  changed: boolean;
}

/**
 * What a bundle says of itself, in brief.
 */
export interface Summary {
  /**
   * The agent's id.
   */
  agentId: string;
  /**
   * The agent's name.
   */
  name: string;
  /**
   * The agent's version.
   */
  version: string;
  /**
   * Who signed the core.
   */
  owner: string;
  /**
   * Who packed this hop.
   */
  packer: string;
  /**
   * Hops made so far.
   */
  hopCount: number;
  /**
   * The same on every hop.
   */
  coreHash: string;
  /**
   * The same however the bundle is zipped.
   */
  bundleHash: string;
  /**
   * The number of files, not counting the manifest.
   */
  files: number;
  /**
   * Their size in bytes.
   */
  bytes: number;
}

/**
 * A file that an export packs.
 */
export interface TakenFile {
  /**
   * From the top of the workspace.
   */
  path: string;
  /**
   * The part of the agent that it belongs to.
   */
  role: FileRole;
  /**
   * Its length in bytes.
   */
  size: number;
  /**
   * Whether it will be executable after a restore.
   */
  executable: boolean;
}

/**
 * The terms of a VRM. Where the file makes several statements about one right, this has the strictest.
 */
export interface Terms {
  /**
   * Who may use it as an avatar.
   */
  avatarPermission: AvatarPermission;
  /**
   * Who may profit from it.
   */
  commercialUsage: CommercialUsage;
  /**
   * Whether the file forbids passing it on. If not, a text in `licenses` still may.
   */
  redistributionProhibited: boolean;
  /**
   * Whether it may be changed.
   */
  modification: Modification;
  /**
   * Whether its authors must be credited.
   */
  creditRequired: boolean;
  /**
   * Whom to credit.
   */
  authors: string[];
  /**
   * The kinds of content that it may not appear in.
   */
  prohibitedUses: ProhibitedUse[];
  /**
   * Every licence and further term that the file names, as a name, an address or a text. All of them apply.
   */
  licenses: string[];
}

/**
 * What a local binding was shown to belong to. Each includes those before it.
 */
export type Tie = "profile" | "version" | "code";

/**
 * The answer.
 */
export type Verdict = "accepted" | "rejected";

/**
 * An agent version, as a registry holds it. An `AgentVersion` document with a `status` added is one.
 */
export interface VersionRecord {
  /**
   * The agent that it belongs to.
   */
  agentId: string;
  /**
   * Its own id.
   */
  agentVersionId: string;
  /**
   * Whether it may still be used.
   */
  status: VersionStatus;
  /**
   * Its owner.
   */
  ownerSubjectRef: string;
  /**
   * The model that it binds, where the registry keeps that with the version.
   */
  artifactHash?: string;
  /**
   * The `.claw` core that it pins, which the registry has verified. It is also read from `pin.coreHash`.
   */
  coreHash?: string;
  /**
   * The framework that it runs in. This only describes.
   */
  frameworkId?: string;
  /**
   * The package that it binds, if any.
   */
  packageId?: string;
  /**
   * The version of that package.
   */
  packageVersion?: string;
  /**
   * The runtime manifest, likewise.
   */
  runtimeManifestHash?: string;
}

/**
 * A verdict with every independent reason for it.
 */
export interface VersionReport {
  verdict: Verdict;
  /**
   * Empty exactly when the verdict is `accepted`. At most 32 of each code.
   */
  reasons: Reason[];
  /**
   * The version, if it is accepted.
   */
  agentVersion?: AgentVersion;
  /**
   * What a registry would hold of it, as `active`.
   */
  record?: VersionRecord;
  readonly [ifAccepted]?: "agentVersion" | "record";
}

/**
 * Whether an agent version may still be used. It is the one thing about a version that changes.
 *
 * Any other value is kept, and never means success.
 */
export type VersionStatus = "active" | "revoked" | (string & {});

/**
 * A folder in which a framework keeps an agent.
 */
export interface Workspace {
  /**
   * Whose it is.
   */
  framework: Framework;
  /**
   * Where it is.
   */
  folder: string;
}
