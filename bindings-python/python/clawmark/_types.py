# Generated from schemas/results.schema.json by scripts/generate.

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from clawmark._record import Record, Word
from clawmark._report import NoVerdict, Report


class Agent(Record):
    """Who an agent is."""

    id: str
    """`did:claw:<text>`, the same on every hop."""
    name: str
    """For people."""
    version: str
    """Any text; it need not be semver."""
    created_at: str
    """When it was made, as its owner wrote it."""
    owner_pubkey: str
    """The key that signs the core."""


class ArenaState(Word):
    """
    How far a handoff to Arena has come.

    Any other value is kept, and never means success.
    """

    NOT_SUBMITTED = "not-submitted"
    SUBMITTED = "submitted"
    ADMITTED = "admitted"
    REJECTED = "rejected"


class ArtifactKind(Word):
    """What sort of file a related artifact is."""

    DOCUMENT = "document"
    SPEC = "spec"
    SCRIPT = "script"
    CONFIG = "config"
    TEST = "test"
    SCHEMA = "schema"
    OTHER = "other"


class Assurance(Word):
    """How much is known of where a receipt came from."""

    AUTHENTICATED = "authenticated"
    WELL_FORMED = "well_formed"


class AvatarPermission(Word):
    """Who may use a model as an avatar."""

    ONLY_AUTHOR = "onlyAuthor"
    ONLY_SEPARATELY_LICENSED_PERSON = "onlySeparatelyLicensedPerson"
    EVERYONE = "everyone"


class BoundAgent(Record):
    """The agent version that an avatar is bound to."""

    agent_id: str
    """The agent, as its destination names it."""
    agent_version_id: str
    """The immutable version."""
    framework_id: str
    """Any framework's name. It only describes, and none has special rights."""
    adapter_id: str | None = None
    """The adapter between the framework and Arena."""
    adapter_version: str | None = None
    """That adapter's version."""
    external_agent_id: str | None = None
    """The client's own id for the agent. It never stands in for `agentId`."""
    version: str | None = None
    """The owner's own name for that version."""


class BundleKind(Word):
    """What sort of thing a bundle is."""

    SKILL = "skill"
    ARTIFACT = "artifact"
    DOCUMENT = "document"
    MIXED = "mixed"


class ChangeKind(Word):
    """How a file differs."""

    CHANGED = "changed"
    ADDED = "added"
    MISSING = "missing"


class Code(Word):
    """A reason code. Later releases add codes; an unknown one never means success."""

    ARCHIVE_UNREADABLE = "archive.unreadable"
    ARCHIVE_TOO_LARGE = "archive.too_large"
    ARCHIVE_UNSAFE_PATH = "archive.unsafe_path"
    ARCHIVE_LINK = "archive.link"
    ARCHIVE_AMBIGUOUS = "archive.ambiguous"
    MANIFEST_MISSING = "manifest.missing"
    MANIFEST_MALFORMED = "manifest.malformed"
    MANIFEST_UNSUPPORTED_VERSION = "manifest.unsupported_version"
    MANIFEST_INVALID_FIELD = "manifest.invalid_field"
    MANIFEST_UNSIGNED_ENTRYPOINT = "manifest.unsigned_entrypoint"
    TRUST_UNKNOWN_OWNER = "trust.unknown_owner"
    TRUST_UNKNOWN_RELAY = "trust.unknown_relay"
    TRUST_REVOKED_KEY = "trust.revoked_key"
    INTEGRITY_CORE_HASH = "integrity.core_hash"
    INTEGRITY_CORE_SIGNATURE = "integrity.core_signature"
    INTEGRITY_BUNDLE_HASH = "integrity.bundle_hash"
    INTEGRITY_STATE_HASH = "integrity.state_hash"
    INTEGRITY_HOP_SIGNATURE = "integrity.hop_signature"
    POLICY_MEMORY = "policy.memory"
    POLICY_CPU = "policy.cpu"
    POLICY_DISK = "policy.disk"
    POLICY_RUNTIME = "policy.runtime"
    POLICY_REPLICATION = "policy.replication"
    POLICY_EGRESS = "policy.egress"
    POLICY_HOPS = "policy.hops"
    POLICY_INTERPRETER = "policy.interpreter"
    POLICY_IMAGE = "policy.image"
    CONTINUITY_AGENT = "continuity.agent"
    CONTINUITY_OWNER = "continuity.owner"
    CONTINUITY_HOP = "continuity.hop"
    CONTINUITY_HISTORY = "continuity.history"
    PACK_NOT_OWNER = "pack.not_owner"
    PACK_CORE_CHANGED = "pack.core_changed"
    PACK_SECRET = "pack.secret"
    PACK_SPECIAL_FILE = "pack.special_file"
    PACK_HOP_LIMIT = "pack.hop_limit"
    EXPORT_SECRET = "export.secret"
    EXPORT_NO_PERSONA = "export.no_persona"
    EXPORT_LINK = "export.link"
    WORKSPACE_OPEN_DATABASE = "workspace.open_database"
    WORKSPACE_UNFINISHED_RESTORE = "workspace.unfinished_restore"
    RESTORE_NOT_AN_EXPORT = "restore.not_an_export"
    RESTORE_MISPLACED_FILE = "restore.misplaced_file"
    RESTORE_CONFLICT = "restore.conflict"
    MEMORY_LOCKED = "memory.locked"
    MEMORY_DAMAGED = "memory.damaged"
    BINDING_MALFORMED = "binding.malformed"
    BINDING_TOO_LARGE = "binding.too_large"
    BINDING_UNSUPPORTED_VERSION = "binding.unsupported_version"
    BINDING_UNBOUND = "binding.unbound"
    BINDING_MISSING_FIELD = "binding.missing_field"
    BINDING_MALFORMED_ID = "binding.malformed_id"
    BINDING_MALFORMED_HASH = "binding.malformed_hash"
    BINDING_INVALID_FIELD = "binding.invalid_field"
    BINDING_EXPIRED = "binding.expired"
    BINDING_NOT_YET_VALID = "binding.not_yet_valid"
    BINDING_CLAIMS_AUTHORITY = "binding.claims_authority"
    BINDING_FORBIDDEN_CONTENT = "binding.forbidden_content"
    BINDING_AGENT_MISMATCH = "binding.agent_mismatch"
    BINDING_OWNER_MISMATCH = "binding.owner_mismatch"
    BINDING_VERSION_REVOKED = "binding.version_revoked"
    BINDING_INCOMPATIBLE = "binding.incompatible"
    BINDING_CORE_MISMATCH = "binding.core_mismatch"
    VERSION_MALFORMED = "version.malformed"
    VERSION_ALTERED = "version.altered"
    PACKAGE_MALFORMED = "package.malformed"
    PACKAGE_UNKNOWN = "package.unknown"
    PACKAGE_REVOKED = "package.revoked"
    PACKAGE_NOT_VERIFIED = "package.not_verified"
    PACKAGE_ARTIFACT_HASH = "package.artifact_hash"
    PACKAGE_RUNTIME_MANIFEST_HASH = "package.runtime_manifest_hash"
    PACKAGE_RIGHTS_CONFLICT = "package.rights_conflict"
    AVATAR_MALFORMED = "avatar.malformed"
    AVATAR_UNSUPPORTED_VERSION = "avatar.unsupported_version"
    AVATAR_EXTERNAL_RESOURCE = "avatar.external_resource"
    AVATAR_TOO_LARGE = "avatar.too_large"
    LISTING_UNKNOWN_STATE = "listing.unknown_state"
    LISTING_NO_RECEIPT = "listing.no_receipt"
    LISTING_MISSING_EVIDENCE = "listing.missing_evidence"
    LISTING_WRONG_AGENT_VERSION = "listing.wrong_agent_version"
    LISTING_DUPLICATE = "listing.duplicate"
    LISTING_IN_REVIEW = "listing.in_review"
    LISTING_MODERATION = "listing.moderation"
    LISTING_NOT_APPROVED = "listing.not_approved"
    LISTING_RIGHTS = "listing.rights"
    LISTING_TERMS_UNCONFIRMED = "listing.terms_unconfirmed"
    RECEIPT_MALFORMED = "receipt.malformed"
    RECEIPT_UNSIGNED = "receipt.unsigned"
    RECEIPT_UNKNOWN_KEY = "receipt.unknown_key"
    RECEIPT_SIGNATURE = "receipt.signature"
    RECEIPT_WRONG_DESTINATION = "receipt.wrong_destination"
    RECEIPT_EXPIRED = "receipt.expired"
    RECEIPT_NOT_YET_VALID = "receipt.not_yet_valid"
    RECEIPT_WRONG_PACKAGE = "receipt.wrong_package"
    RECEIPT_SUPERSEDED = "receipt.superseded"
    HANDOFF_MALFORMED = "handoff.malformed"
    HANDOFF_WRONG_DESTINATION = "handoff.wrong_destination"
    REQUEST_MALFORMED = "request.malformed"
    REQUEST_SIGNATURE = "request.signature"
    REQUEST_WRONG_KEY = "request.wrong_key"
    REQUEST_WRONG_PURPOSE = "request.wrong_purpose"
    REQUEST_EXPIRED = "request.expired"
    REQUEST_NOT_YET_VALID = "request.not_yet_valid"
    EXCHANGE_MALFORMED = "exchange.malformed"
    EXCHANGE_TOO_LARGE = "exchange.too_large"
    EXCHANGE_MISSING_FIELD = "exchange.missing_field"
    EXCHANGE_INVALID_FIELD = "exchange.invalid_field"
    EXCHANGE_UNSAFE_PATH = "exchange.unsafe_path"
    EXCHANGE_SIGNATURE = "exchange.signature"
    EXCHANGE_TRANSITION = "exchange.transition"
    DELIVERY_WRONG_BUNDLE = "delivery.wrong_bundle"
    DELIVERY_WRONG_TARGET = "delivery.wrong_target"
    DELIVERY_ACTION = "delivery.action"
    DELIVERY_PUBLISHER = "delivery.publisher"
    DELIVERY_NO_CONTENT = "delivery.no_content"
    DELIVERY_FILE = "delivery.file"
    DELIVERY_ARTIFACT = "delivery.artifact"
    DELIVERY_DEPENDENCY = "delivery.dependency"
    DELIVERY_CAPABILITY = "delivery.capability"
    DELIVERY_COMPATIBILITY = "delivery.compatibility"
    SKILL_UNSIGNED = "skill.unsigned"
    SKILL_CHANGED = "skill.changed"
    SKILL_NO_INSTRUCTIONS = "skill.no_instructions"
    SKILL_MALFORMED = "skill.malformed"
    SKILL_SIGNATURE = "skill.signature"
    SKILL_UNSUPPORTED = "skill.unsupported"
    SKILL_KEYLESS = "skill.keyless"
    SKILL_UNKNOWN_SIGNER = "skill.unknown_signer"
    SKILL_REVOKED = "skill.revoked"
    SKILL_CERTIFICATE_EXPIRED = "skill.certificate_expired"
    SKILL_CERTIFICATE_PURPOSE = "skill.certificate_purpose"
    SKILL_CERTIFICATE_NOT_CA = "skill.certificate_not_ca"
    SKILL_FILE_CHANGED = "skill.file_changed"
    SKILL_FILE_ADDED = "skill.file_added"
    SKILL_FILE_MISSING = "skill.file_missing"
    SKILL_BYTECODE = "skill.bytecode"
    SKILL_UNCHECKED_CODE = "skill.unchecked_code"
    SKILL_LINK = "skill.link"
    SKILL_UNSAFE_PATH = "skill.unsafe_path"
    SKILL_TOO_LARGE = "skill.too_large"
    SERVICE_BAD_REQUEST = "service.bad_request"
    SERVICE_MEDIA_TYPE = "service.media_type"
    SERVICE_NOT_FOUND = "service.not_found"
    SERVICE_UNAUTHORIZED = "service.unauthorized"
    SERVICE_REPLAYED = "service.replayed"
    SERVICE_CONFLICT = "service.conflict"
    SERVICE_BUSY = "service.busy"
    SERVICE_TOO_LARGE = "service.too_large"
    SERVICE_RATE_LIMITED = "service.rate_limited"
    SERVICE_UNAVAILABLE = "service.unavailable"
    RUN_NO_RUNTIME = "run.no_runtime"
    RUN_HOST_FAULT = "run.host_fault"
    RUN_EXIT = "run.exit"
    RUN_TIMEOUT = "run.timeout"
    RUN_MEMORY = "run.memory"
    RUN_DISK = "run.disk"
    RUN_PROCESSES = "run.processes"
    RUN_OUTPUT = "run.output"
    RUN_EGRESS = "run.egress"
    RUN_HISTORY = "run.history"
    RUN_SPECIAL_FILE = "run.special_file"
    RUN_BAD_NAME = "run.bad_name"
    MIGRATION_NOT_ALLOWED = "migration.not_allowed"
    MIGRATION_REJECTED = "migration.rejected"


class CommercialUsage(Word):
    """Who may profit from a model."""

    PERSONAL_NON_PROFIT = "personalNonProfit"
    PERSONAL_PROFIT = "personalProfit"
    CORPORATION = "corporation"


class Credential(Record):
    """Something to set up again after a restore."""

    what: str
    """What is missing."""
    how: str
    """How to set it up."""


class DeliveryEvent(Word):
    """What a delivery's target says."""

    ACKNOWLEDGE = "acknowledge"
    NEEDS_ATTENTION = "needs_attention"
    IMPLEMENTED = "implemented"
    FAILED = "failed"


class DeliveryStatus(Word):
    """Where a delivery stands."""

    PENDING = "pending"
    ACKNOWLEDGED = "acknowledged"
    NEEDS_ATTENTION = "needs_attention"
    IMPLEMENTED = "implemented"
    FAILED = "failed"


class DependencyKind(Word):
    """What sort of thing a dependency is."""

    PYTHON = "python"
    NODE = "node"
    SYSTEM = "system"
    BINARY = "binary"
    SERVICE = "service"
    API = "api"
    OTHER = "other"


class Difference(Record):
    """One file that differs."""

    path: str
    """Its name in a bundle."""
    change: ChangeKind
    """How it differs."""
    executable: bool | None = None
    """Whether it is executable now, if that has changed."""
    patch: str | None = None
    """A unified diff, with likely secrets withheld. Absent unless both sides are small texts."""


class Evidence(Record):
    """When the binding was verified, and for how long that counts."""

    profile_version: str
    """Its major is 1."""
    verified_at: datetime
    """When it was verified."""
    expires_at: datetime
    """From this moment it is expired."""
    reason_codes: list[Code]
    """Codes that came with it, each as text or as an object with a `code`. They are kept, and decide nothing."""


class EvidenceRefs(Record):
    """Opaque references to the records behind a listing. An active listing has all four."""

    approval_evidence_ref: str | None = None
    """The moderator's approval."""
    consent_evidence_ref: str | None = None
    """The owner's consent."""
    outcome_evidence_ref: str | None = None
    """The outcome of verification."""
    settlement_evidence_ref: str | None = None
    """The terms of settlement."""


class ExchangeAction(Word):
    """What the target may do with a bundle. Each allows those before it."""

    INSPECT = "inspect"
    STAGE = "stage"
    INSTALL = "install"


class ExchangeFile(Record):
    """One file of a bundle. Whatever else the publisher said of it is in the bundle's `json`."""

    path: str
    """Relative, with `/` between parts."""
    sha256: str
    """Of its content, as 64 hex digits in lower case."""
    size: int
    """In bytes."""
    executable: bool | None = None
    """True for a file that is installed as executable. Absent for any other."""


class Explanation(Record):
    """What a reason code means."""

    meaning: str
    """When the code is given."""
    next_step: str
    """What to do about it."""


class FileEntry(Record):
    """A file of a bundle."""

    path: str
    """From the top of the bundle, with `/` between parts."""
    size: int
    """Its length in bytes, inflated."""


class FileRole(Word):
    """The part of an agent that a file belongs to."""

    PERSONA = "persona"
    SKILL = "skill"
    MEMORY = "memory"


class Format(Word):
    """A kind of binary glTF."""

    GLB = "glb"
    VRM0 = "vrm0"
    VRM1 = "vrm1"


class Framework(Word):
    """A framework whose agents can be exported and restored. Its word is such a bundle's interpreter."""

    OPENCLAW = "openclaw"
    HERMES = "hermes"


class History(Record):
    """A `history.log`. One that is absent is empty."""

    len: int
    """Its length in bytes."""
    digest: str
    """Its SHA-256."""


class IfDifferent(Word):
    """What a restore does where the folder has something other than the bundle's file."""

    REFUSE = "refuse"
    REPLACE = "replace"
    KEEP = "keep"


class Installed(Record):
    """Something that a receiver has."""

    kind: DependencyKind
    """What sort of thing."""
    name: str
    """Its name."""
    version: str | None = None
    """Without one, it meets only the constraint `*`."""


class Integrity(Record):
    """What a bundle claims of its own content, and who vouches for that."""

    core_hash: str
    """Covers `code/`, `instructions/` and the owner's blocks of the manifest."""
    core_signature: str
    """The owner's signature on `core_hash`."""
    state_hash: str
    """Covers `state/`."""
    bundle_hash: str
    """Covers every file, and all of the manifest but this block."""
    hop_signature: str
    """The last packer's signature on `bundle_hash`."""
    hop_pubkey: str
    """The last packer."""
    core_signed_at: str | None = None
    """When the owner signed. No signature covers this."""
    hop_signed_at: str | None = None
    """When that packer signed. No signature covers this."""


class Lifecycle(Word):
    """
    How far a package has come.

    Any other value is kept, and never means success.
    """

    DRAFT = "draft"
    VERIFIED = "verified"
    APPROVED = "approved"
    REVOKED = "revoked"


class ListingFields(Record):
    """A profile's `marketplaceListing`: what it keeps of the last receipt that was projected onto it."""

    approval_evidence_ref: str | None = None
    """The moderator's approval."""
    consent_evidence_ref: str | None = None
    """The owner's consent."""
    gate_hash: str | None = None
    """The digest of the gate's decision."""
    issued_at: datetime | None = None
    """When the receipt was issued. An older one cannot replace it."""
    listing_id: str | None = None
    """The destination's id for the listing."""
    manifest_digest: str | None = None
    """The digest of what is listed."""
    outcome_evidence_ref: str | None = None
    """The outcome of verification."""
    reason_codes: list[str] | None = None
    """Why the listing is not active, each as text or as an object with a `code`."""
    settlement_evidence_ref: str | None = None
    """The terms of settlement."""


class LocalState(Word):
    """
    Whether the client holds the very files that the profile binds.

    Any other value is kept, and never means success.
    """

    UNBOUND = "unbound"
    BOUND = "bound"


class Look(Word):
    """The destination's own default, or the avatar that the version was admitted with."""

    DEFAULT = "default"
    AVATAR = "avatar"


class Marketplace(Word):
    """A profile's marketplace state."""

    NOT_LISTED = "not-listed"
    REVIEW = "review"
    LISTED = "listed"
    REJECTED = "rejected"
    BLOCKED = "blocked"


class MemoryEncryption(Word):
    """What opens encrypted memory."""

    RECIPIENTS = "recipients"
    PASSPHRASE = "passphrase"


class Migration(Record):
    """Where an agent has been."""

    hop_count: int
    """Hops made so far."""
    max_hops: int
    """The most that it may make."""
    origin_node: str | None = None
    """The first node that sent it on."""
    previous_node: str | None = None
    """The last node that sent it on."""
    requested_next: str | None = None
    """Where it would like to go."""


class Moderation(Word):
    """
    What a destination's moderators have said of a listing.

    Any other value is kept, and never means success.
    """

    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"


class Modification(Word):
    """Whether a model may be changed."""

    PROHIBITED = "prohibited"
    ALLOW_MODIFICATION = "allowModification"
    ALLOW_MODIFICATION_REDISTRIBUTION = "allowModificationRedistribution"


class Omission(Word):
    """Why something was not packed. Only the last three apply to a pack."""

    CREDENTIAL = "credential"
    CHAT_LOG = "chat_log"
    SETTINGS = "settings"
    DEPENDENCIES = "dependencies"
    RUNTIME = "runtime"
    OTHER = "other"
    LITTER = "litter"
    EXCLUDED = "excluded"
    OUTPUT = "output"


class Ownership(Record):
    """Whose the binding claims to be."""

    owner_subject_ref: str
    """The destination's opaque name for the owner. Never a credential."""
    binding_evidence_ref: str | None = None
    """The destination's opaque name for its record of the binding."""


class PackageRef(Record):
    """One version of one package, down to its bytes."""

    package_id: str
    """The same for every version."""
    package_version: str
    """A version never changes."""
    artifact_hash: str
    """The hash of the model file."""
    runtime_manifest_hash: str
    """The hash of the runtime manifest."""


class Permissions(Record):
    """What an agent may do."""

    network_egress: list[str]
    """The addresses that it may reach."""
    filesystem_write: list[str]
    """The paths that it means to write."""
    may_replicate: bool
    """Whether it asks to be copied."""
    max_replicas: int
    """0 unless it may replicate, and then at least 1."""


class Pin(Record):
    """
    A `.claw` core, and its owner's word that this version is that code.

    The core leaves out memory and history, so the pin holds from hop to hop.
    """

    core_hash: str
    """The bundle's `core_hash`."""
    owner_key: str
    """The key that signed that core."""
    signature: str
    """That key's signature on the whole version."""


class Place(Record):
    """Where a fault is. The fields hold exact names; `Display` makes them safe to print."""

    file: str | None = None
    """A file within the thing that was judged. Never a path of the judge's own machine."""
    line: int | None = None
    """A line of that file or document, counted from 1."""
    pointer: str | None = None
    """A JSON pointer (RFC 6901) into it."""


class Policy(Record):
    """Ceilings on what an agent may ask for. A request over one is refused, never clamped."""

    allow_replication: bool | None = None
    """Whether an agent may ask to replicate."""
    allowed_egress: list[str] | None = None
    """The addresses that an agent may ask to reach."""
    allowed_images: list[str] | None = None
    """The images that an agent may name. Absent means any."""
    allowed_interpreters: list[str] | None = None
    """The interpreters that an agent may name. Absent means any."""
    max_cpu_cores: float | None = None
    """Processor cores."""
    max_disk_mb: float | None = None
    """Disk, in megabytes."""
    max_hops: int | None = None
    """A ceiling on the hops made so far, not on the manifest's own `max_hops`."""
    max_memory_mb: float | None = None
    """Memory, in megabytes."""
    max_runtime_seconds: float | None = None
    """The longest run, in seconds."""


class ProhibitedUse(Word):
    """A kind of content that a model may not appear in."""

    VIOLENT = "violent"
    SEXUAL = "sexual"
    POLITICAL_OR_RELIGIOUS = "politicalOrReligious"
    ANTISOCIAL_OR_HATE = "antisocialOrHate"


class Readiness(Word):
    """
    Whether a local place may show the avatar.

    Any other value is kept, and never means success.
    """

    NOT_READY = "not-ready"
    READY = "ready"


class Reason(Record):
    """
    One independent ground for a rejection.

    The code is for programs and never changes. The texts are for people, and those that Clawmark
    writes are safe to print.
    """

    code: Code
    """The permanent name of this kind of fault."""
    message: str
    """The fault, in a sentence."""
    expected: str | None = None
    """What should have been there."""
    found: str | None = None
    """What was there."""
    hint: str | None = None
    """The usual cause, or the next step."""
    place: Place | None = None
    """Where it is."""


class RelatedArtifact(Record):
    """A file that belongs to a bundle without being what it is for."""

    kind: ArtifactKind
    """What sort of file."""
    path: str
    """Its path among the bundle's files."""
    reason: str | None = None
    """Why it belongs."""
    sha256: str | None = None
    """Of its content."""


class Resources(Record):
    """What an agent needs. Each is more than zero."""

    memory_mb: float
    """Memory, in megabytes."""
    cpu_cores: float
    """Processor cores."""
    disk_mb: float
    """Disk, in megabytes."""
    max_runtime_seconds: float
    """The longest run, in seconds."""


class RestoreOutcome(Word):
    """What a restore does with one file."""

    ADDED = "added"
    SAME = "same"
    CONFLICT = "conflict"
    REPLACED = "replaced"
    KEPT = "kept"


class RestoredFile(Record):
    """A file of the agent, and what the restore does with it."""

    path: str
    """From the top of the workspace."""
    outcome: RestoreOutcome
    """What is done."""
    role: FileRole | None = None
    """The part of the agent that it belongs to. Absent for the file that keeps its id."""


class ReviewChoice(Word):
    """What a person says to a submission."""

    APPROVE = "approve"
    REJECT = "reject"


class Rights(Record):
    """What a package's maker declares that others may do with it. The model's own terms apply as well."""

    license: str
    """The name or address of the licence."""
    commercial_use: bool
    """Whether it may be used for profit."""
    redistribution: bool
    """Whether it may be passed on."""


class Runtime(Record):
    """How an agent is started."""

    entrypoint: str
    """A file in `code/` or `instructions/`."""
    interpreter: str
    """The program that is given the entrypoint."""
    image: str
    """The container image that has the interpreter."""


class Seal(Record):
    """Who signed a receipt, and for how long."""

    destination: str
    """The destination's name for itself."""
    issued_at: datetime
    """When it signed."""
    expires_at: datetime
    """From this moment the receipt counts for nothing. Offline, that is how a revocation arrives."""
    key: str
    """The key that it signed with."""


class ServerState(Word):
    """A listing's state at its destination."""

    REVIEW = "review"
    ACTIVE = "active"
    REJECTED = "rejected"


class Session(NoVerdict):
    """One competitor's look. It has no verdict: an agent competes with an avatar or without one."""

    agent_id: str
    """The agent."""
    agent_version_id: str
    """The version that competes."""
    look: Look
    """What to draw."""
    reasons: list[Reason]
    """Why a receipt that was offered did not count."""
    avatar_package: PackageRef | None = None
    """The avatar, unless the look is the default."""


class SignedReceipt(Record):
    """A receipt that you have just signed."""

    destination: str
    """The destination's name for itself."""
    issued_at: datetime
    """When it signed."""
    expires_at: datetime
    """From this moment the receipt counts for nothing. Offline, that is how a revocation arrives."""
    key: str
    """The key that it signed with."""
    json: str
    """The receipt. Send this."""


class SignedRequest(Record):
    """A request as it travels."""

    schema: str
    """Always `clawmark.request.v1`. It is also the label of the signature."""
    action: str
    """What is to be done, such as `node.fetch`."""
    subject: str
    """What it is to be done to."""
    audience: str
    """The one service that may do it."""
    nonce: str
    """Random. A service remembers it until `expires_at`, so that the request works once."""
    expires_at: datetime
    """From this moment the request counts for nothing."""
    key: str
    """Who asks."""
    signature: str
    """Covers every other field. Lower case."""


class Situation(Record):
    """The facts and the policy that a delivery is held against. The default has nothing, and grants no capability."""

    allowed_capabilities: list[str] | None = None
    """The capabilities that a bundle may ask for."""
    facts: dict[str, str] | None = None
    """What `compatibility` is held against, such as `runtime`, `version` and `os`."""
    installed: list[Installed] | None = None
    """What `dependencies` are held against."""
    max_action: ExchangeAction | None = None
    """The most that this receiver does, whatever was approved."""
    publishers: list[str] | None = None
    """If there are any, a bundle must be signed by one of them."""


class SkillAction(Word):
    """What the policy's mode makes of the verdict."""

    ALLOW = "allow"
    WARN = "warn"
    BLOCK = "block"


class SkillChange(Record):
    """One file that differs."""

    path: str
    """Within the skill."""
    change: ChangeKind
    """How."""


class SkillMode(Word):
    """What happens to a skill that is rejected."""

    AUDIT = "audit"
    WARN = "warn"
    ENFORCE = "enforce"


class SkillSigner(Record):
    """Who a signature says made it. That is only a claim unless the status is `verified`."""

    fingerprint: str
    """The SHA-256 of the public key's PEM."""
    name: str | None = None
    """The subject of its certificate, if it has one."""


class SkillStatus(Word):
    """What a skill's signature comes to. Of several, the last one counts, but an unknown signer's changed files leave it `untrusted`."""

    VERIFIED = "verified"
    UNSIGNED = "unsigned"
    UNTRUSTED = "untrusted"
    TAMPERED = "tampered"
    REVOKED = "revoked"


class Standing(Word):
    """What a list says of a key."""

    TRUSTED = "trusted"
    REVOKED = "revoked"


class SubmissionStatus(Word):
    """Where a submission stands."""

    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"


class Summary(Record):
    """What a bundle says of itself, in brief."""

    agent_id: str
    """The agent's id."""
    name: str
    """The agent's name."""
    version: str
    """The agent's version."""
    owner: str
    """Who signed the core."""
    packer: str
    """Who packed this hop."""
    hop_count: int
    """Hops made so far."""
    core_hash: str
    """The same on every hop."""
    bundle_hash: str
    """The same however the bundle is zipped."""
    files: int
    """The number of files, not counting the manifest."""
    bytes: int
    """Their size in bytes."""


class TakenFile(Record):
    """A file that an export packs."""

    path: str
    """From the top of the workspace."""
    role: FileRole
    """The part of the agent that it belongs to."""
    size: int
    """Its length in bytes."""
    executable: bool
    """Whether it will be executable after a restore."""


class Terms(Record):
    """The terms of a VRM. Where the file makes several statements about one right, this has the strictest."""

    avatar_permission: AvatarPermission
    """Who may use it as an avatar."""
    commercial_usage: CommercialUsage
    """Who may profit from it."""
    redistribution_prohibited: bool
    """Whether the file forbids passing it on. If not, a text in `licenses` still may."""
    modification: Modification
    """Whether it may be changed."""
    credit_required: bool
    """Whether its authors must be credited."""
    authors: list[str]
    """Whom to credit."""
    prohibited_uses: list[ProhibitedUse]
    """The kinds of content that it may not appear in."""
    licenses: list[str]
    """Every licence and further term that the file names, as a name, an address or a text. All of them apply."""


class Tie(Word):
    """What a local binding was shown to belong to. Each includes those before it."""

    PROFILE = "profile"
    VERSION = "version"
    CODE = "code"


class Verdict(Word):
    """The answer."""

    ACCEPTED = "accepted"
    REJECTED = "rejected"


class VersionStatus(Word):
    """
    Whether an agent version may still be used. It is the one thing about a version that changes.

    Any other value is kept, and never means success.
    """

    ACTIVE = "active"
    REVOKED = "revoked"


class Workspace(Record):
    """A folder in which a framework keeps an agent."""

    framework: Framework
    """Whose it is."""
    folder: str
    """Where it is."""


class Admission(Record):
    """
    Proof that a destination's registry agreed with a profile. It is no listing.

    It comes from `admit`, or from a receipt that the destination signed.
    """

    agent_id: str
    agent_version_id: str
    avatar_package: PackageRef
    compatibility_profile: str
    """The protocol that it is admitted for."""
    core_hash: str | None = None
    """The `.claw` core that the version pins, or null."""
    owner_digest: str | None = None
    """The digest of its owner."""


class AgentVersion(Record):
    """An agent version whose content gives its id."""

    agent_version_id: str
    """`ver_` and 32 hex digits of the content's digest."""
    agent_id: str
    """The agent that it belongs to."""
    framework_id: str
    """The framework that it runs in."""
    owner_subject_ref: str
    """Its owner."""
    avatar_package: PackageRef
    """The avatar that it binds."""
    json: str
    """The whole document. Store this."""
    pin: Pin | None = None
    """The code that it pins."""
    version: str | None = None
    """The owner's own name for this version."""


class Approval(Record):
    """
    That exactly this bundle may go to exactly this agent, for this and no more.

    Its fields are those of one signed format, so it will gain none.
    """

    submission_id: str
    """The submission that was approved."""
    bundle_digest: str
    """The bundle."""
    publisher_agent_id: str
    """The agent that sent it."""
    target_agent_id: str
    """The agent that may have it."""
    action: ExchangeAction
    """The most that it may do."""
    has_content: bool
    """The reviewer could read the files. If not, only the metadata was approved."""
    reviewer: str
    """The reviewer's name for themselves."""
    approved_at: datetime
    """When they decided."""


class Avatar(Record):
    """A sound binary glTF with all of its content inside."""

    format: Format
    """Which kind of binary glTF it is."""
    artifact_hash: str
    """The hash of the whole file."""
    bytes: int
    """The length of the whole file."""
    triangles: int
    """Counted once for each mesh, however often it is placed."""
    materials: int
    """How many materials it has."""
    animations: int
    """How many animations it has."""
    authors: list[str]
    """Who made it: at most 16 names."""
    commercial_usage: str | None = None
    """The word in the file's field for commercial use, which a stricter licence overrules."""
    commercial_use: bool | None = None
    """Whether anyone may profit from it. `terms` says whether a company may."""
    license: str | None = None
    """The name or address of its licence."""
    redistribution: bool | None = None
    """Whether the model may be passed on. Null where only the licence's text can tell."""
    terms: Terms | None = None
    """All of its terms. Null for a plain GLB."""
    title: str | None = None
    """The model's name."""


class AvatarPackage(Record):
    """The avatar that is bound."""

    package_id: str
    """The same for every version."""
    package_version: str
    """A version never changes."""
    artifact_hash: str
    """The hash of the model file."""
    runtime_manifest_hash: str
    """The hash of the runtime manifest."""
    lifecycle_status: Lifecycle
    """What the profile claims of its lifecycle."""
    compatibility_profile: str
    """The protocol that it is made for, such as `arena-protocol:1.1`."""


class AvatarReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    avatar: Avatar | None = None
    """The model, if it is accepted."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedAvatarReport: ...


class Checkpoint(Record):
    """All that is needed of one hop to judge a later one. Store it in place of the bundle."""

    agent_id: str
    """The agent's id."""
    owner: str
    """The agent's owner."""
    hop_count: int
    """Hops made by then."""
    history: History
    """Its `history.log` by then."""


class Comparison(NoVerdict):
    """How two states of an agent differ. It has no verdict, and says nothing of whether either is trusted."""

    identical: bool
    """Everything was compared, and nothing differs."""
    same_core: bool
    """Both sides were read, and what the owner signs does not differ."""
    reasons: list[Reason]
    """Why a side could not be read or is not intact, or why the memory was not compared."""
    signed: list[Difference]
    """In the persona, the skills or code, and the owner's part of the manifest."""
    learned: list[Difference]
    """In the memory, and all else that changes from hop to hop."""
    locked: MemoryEncryption | None = None
    """What would open the memory that was not compared."""


class Decision(Record):
    """The gate's decision on one listing. Only the gate makes one, so only its decisions get signed."""

    state: ServerState
    reason_codes: list[Code]
    """Why it is not active: each code once, sorted."""
    agent_id: str
    """The agent."""
    agent_version_id: str
    """Its version."""
    avatar_package: PackageRef
    """The avatar that the version binds."""
    commercial: bool
    """Whether it is offered for money."""
    owner_digest: str
    """The digest of the version's owner."""
    listing_id: str
    """The same whenever its owner asks for one offer."""
    gate_hash: str
    """The digest of the decision and its grounds."""
    manifest_digest: str
    """The digest of the offer."""
    approval_evidence_ref: str | None = None
    """The moderator's approval."""
    consent_evidence_ref: str | None = None
    """The owner's consent."""
    core_hash: str | None = None
    """The `.claw` core that the version pins, or null."""
    outcome_evidence_ref: str | None = None
    """The outcome of verification."""
    rights: Rights | None = None
    """The package's declared rights, or null."""
    settlement_evidence_ref: str | None = None
    """The terms of settlement."""


class DeliveryReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    obstacles: list[Reason]
    """What would stand in the way of staging or installing a bundle that is only inspected."""
    action: ExchangeAction | None = None
    """What the receiver was to do."""
    approval: Approval | None = None
    """The approval, if the hub did sign it."""
    backup: str | None = None
    """Where the folder or link that was replaced is kept, as an absolute path."""
    digest: str | None = None
    """The digest of the bundle, if it could be read."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedDeliveryReport: ...


class DeliveryStatusStepReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    status: DeliveryStatus
    """The status now."""
    changed: bool
    """False for a repeat, which is accepted and must change nothing."""


class Dependency(Record):
    """Something that a bundle needs and does not bring."""

    name: str
    """As its own registry spells it."""
    kind: DependencyKind
    """Which registry that is."""
    version_constraint: str
    """Such as `>=2.31`, `^4`, or `*` for any."""
    optional: bool | None = None
    """The bundle works without it."""
    reason: str | None = None
    """What it is needed for."""
    source: str | None = None
    """Where to get it."""


class Destinations(Record):
    """The states that a profile claims. Anyone can write them, so act only on an operation's proof."""

    arena_global: ArenaState | None = None
    """Arena."""
    home: Readiness | None = None
    """Its Home."""
    local_mite_claw: LocalState | None = None
    """The local client."""
    marketplace: Marketplace | None = None
    """The marketplace."""
    office3d: Readiness | None = None
    """Its 3D Office."""


class ExchangeManifest(Record):
    """What a bundle of the exchange holds and needs."""

    schema_version: str
    """Always `1.0`."""
    summary: str
    """In a line."""
    files: list[ExchangeFile]
    """Its files."""
    entrypoints: list[dict[str, str]]
    """Where to begin. The keys are the publisher's own."""
    compatibility: list[dict[str, str]]
    """Where it works: any one entry must fit, and none means anywhere. The keys are the publisher's own."""
    capabilities_requested: list[str]
    """What it asks to be allowed."""
    dependencies: list[Dependency]
    """What must be there already, directly or not."""
    related_artifacts: list[RelatedArtifact]
    """The docs, tests and the like that belong to it."""
    provenance_json: str
    """The text of `provenance`, which is any JSON object."""


class FoundAgent(Record):
    """An OpenClaw agent or a Hermes profile, with its skills. Its folders need not exist yet."""

    framework: Framework
    """The framework that runs it."""
    name: str
    """OpenClaw's agent id or Hermes's profile name. An agent in another OpenClaw profile is `PROFILE/ID`."""
    is_default: bool
    """Whether the framework uses this agent when none is named."""
    workspace: str
    """The folder with its persona and its memory."""
    skill_folders: list[str]
    """Every folder that it loads skills from, apart from those that ship inside the framework."""
    skills: list[str]
    """The folder of each skill that it loads."""


class KeyEntry(Record):
    """One key of a list."""

    key: str
    """The key."""
    standing: Standing
    """What its line says of it."""
    comment: str | None = None
    """The comment after it."""


class KeyList(Record):
    """Trusted and revoked keys."""

    entries: list[KeyEntry]
    """The keys, in the order of the file."""
    text: str
    """The file, with its comments. This is what counts when the list is passed back."""


class LeftOut(Record):
    """A file or folder that was not packed."""

    path: str
    """From the top of the agent's folder. A folder ends in `/`."""
    why: Omission
    """Why."""


class Manifest(Record):
    """A manifest whose fields all keep their rules. That alone says nothing of its signatures."""

    schema_version: str
    """Always `1.0`."""
    agent: Agent
    """Who the agent is. Signed by the owner."""
    runtime: Runtime
    """How it is started. Signed by the owner."""
    resources: Resources
    """What it needs. Signed by the owner."""
    permissions: Permissions
    """What it may do. Signed by the owner."""
    migration: Migration
    """Where it has been. Signed by the last packer."""


class PackReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    left_out: list[LeftOut]
    """What was not packed, and why."""
    litter: list[str]
    """What tools left in an unpacked folder. It was packed, because a repack must lose nothing."""
    secrets: list[Place]
    """Likely secrets that were packed because that was allowed."""
    bundle: Summary | None = None
    """The bundle, if one was written."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedPackReport: ...


class PackageFile(Record):
    """An avatar package's `package.json`."""

    schema_version: str
    package_id: str
    """The same for every version."""
    package_version: str
    """A version never changes."""
    artifact_hash: str
    """The hash of the model file."""
    runtime_manifest_hash: str
    """The hash of the runtime manifest."""
    artifact_format: Format
    """Which kind of model the artifact is."""
    lifecycle_status: Lifecycle
    """The maker's word. Only a destination's registry can say `approved`."""
    rights: Rights
    """What its maker declares that others may do with it."""
    json: str
    """The document. Store this."""
    terms: Terms | None = None
    """The terms of its model, if that is a VRM. Where they are stricter than `rights`, they win."""


class PackageRecord(Record):
    """A package, as a registry holds it. A `package.json` is one."""

    package_id: str
    """The same for every version."""
    package_version: str
    """A version never changes."""
    artifact_hash: str
    """The hash of the model file."""
    runtime_manifest_hash: str
    """The hash of the runtime manifest."""
    lifecycle_status: Lifecycle
    """How far it has come at this destination."""
    rights: Rights | None = None
    """Its declared rights, which only a listing needs."""
    terms: Terms | None = None
    """The terms of its model, if that is a VRM. Take them from the verified package."""


class PackageReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    avatar: Avatar | None = None
    """Its model."""
    package: PackageFile | None = None
    """The package, if it is accepted."""
    record: PackageRecord | None = None
    """What a registry would hold of it, as `verified`."""
    runtime_manifest: str | None = None
    """The runtime manifest that was made for a new package, if none was given."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedPackageReport: ...


class PolicyCheckReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    manifest: Manifest | None = None
    """The manifest, if it could be read."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedPolicyCheckReport: ...


class Profile(Record):
    """A visual binding (RFC-0007)."""

    binding_id: str
    """The binding's own id."""
    agent: BoundAgent
    """The agent version."""
    avatar_package: AvatarPackage
    """The avatar."""
    ownership: Ownership
    """The owner."""
    destinations: Destinations
    """The states that it claims."""
    evidence: Evidence
    """Its time of validity."""
    json: str
    """The whole document, unknown fields included. Store this."""
    marketplace_listing: ListingFields | None = None
    """What it keeps of its listing receipt."""


class Provenance(Record):
    """Where an accepted receipt came from."""

    assurance: Assurance
    """Whether that is proven."""
    seal: Seal | None = None
    """Null for a plain receipt."""


class PublicListing(Record):
    """
    The public projection of a listing. Its fields are the allowlist: it has no room for any other,
    so no owner's subject, evidence reference or unknown field can get through.
    """

    listing_id: str
    """The destination's id for it."""
    state: ServerState
    """`review` or `active`."""
    blocked: bool
    """Whether a moderator has blocked it, whatever its state."""
    agent_id: str
    """The agent."""
    agent_version_id: str
    """Its version."""
    avatar_package: PackageRef
    """The avatar. A destination finds the preview by `artifactHash`."""
    commercial: bool
    """Whether it is offered for money."""
    rights: Rights
    """What others may do with the avatar: the package's rights, less what its licence or its model withholds."""
    core_hash: str | None = None
    """The `.claw` core that the version pins."""
    creator_name: str | None = None
    """The creator's name."""
    framework_id: str | None = None
    """The framework that it runs in."""
    terms: Terms | None = None
    """The terms of the model, if it is a VRM. Show them, and credit its authors where they ask for that."""


class ReceiptBody(Record):
    """What a listing receipt says. A plain receipt is only this."""

    state: ServerState
    """The listing's state at its destination."""
    agent_id: str
    """The agent that is listed."""
    agent_version_id: str
    """The version that is listed."""
    approval_evidence_ref: str | None = None
    """The moderator's approval."""
    avatar_package: PackageRef | None = None
    """The avatar that it binds. Every signed receipt has this."""
    consent_evidence_ref: str | None = None
    """The owner's consent."""
    gate_hash: str | None = None
    """The digest of the gate's decision."""
    issued_at: datetime | None = None
    """When the receipt was issued. An older one cannot replace it."""
    listing_id: str | None = None
    """The destination's id for the listing."""
    manifest_digest: str | None = None
    """The digest of what is listed."""
    outcome_evidence_ref: str | None = None
    """The outcome of verification."""
    owner_digest: str | None = None
    """The digest of its owner, which ours have too."""
    reason_codes: list[str] | None = None
    """Why the listing is not active, each as text or as an object with a `code`."""
    settlement_evidence_ref: str | None = None
    """The terms of settlement."""


class RequestCheckReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    request: SignedRequest | None = None
    """What the request says, if it could be read."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedRequestCheckReport: ...


class RestoreReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    intact: bool
    """All three hashes and both signatures hold."""
    trusted: bool
    """The keys that the bundle names are trusted. That proves nothing unless it is also intact."""
    restored: bool
    """Whether the folder now holds the agent. It does not after a dry run."""
    files: list[RestoredFile]
    """Each file of the agent, by path."""
    credentials: list[Credential]
    """What has to be set up again."""
    backup: str | None = None
    """Where the replaced files are, from the top of the workspace."""
    bundle: Summary | None = None
    """What the bundle says of itself, if its manifest could be read."""
    encryption: MemoryEncryption | None = None
    """What opens the memory, if it is encrypted."""
    framework: Framework | None = None
    """Whose agent it is."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedRestoreReport: ...


class SkillReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    status: SkillStatus
    """Of its signature."""
    action: SkillAction
    """What a host should do with it."""
    name: str
    """What it goes by in a lock file: its folder's name, unless another was given."""
    approved: bool
    """The lock file has that digest."""
    changes: list[SkillChange]
    """Each file that is not as it was signed."""
    since_approval: list[SkillChange]
    """Each file that is not as it was approved under this name."""
    tolerated: list[str]
    """Of the four files that installers add, those that no trusted signer signed. Unsigned ones are not installed."""
    ignored: list[str]
    """What the signature leaves out, and the bytecode that was cleared from an installed copy. Neither is installed."""
    backup: str | None = None
    """After an install, where the folder or link that it replaced is kept, as an absolute path."""
    digest: str | None = None
    """Of its files' names and contents. Null if the folder holds what cannot be covered, such as a link."""
    signature_file: str | None = None
    """The name of its signature, if it has one: `skill.oms.sig` or `model.sig`."""
    signer: SkillSigner | None = None
    """Who signed it."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedSkillReport: ...


class SubmissionStatusStepReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    status: SubmissionStatus
    """The status now."""
    changed: bool
    """False for a repeat, which is accepted and must change nothing."""


class VersionRecord(Record):
    """An agent version, as a registry holds it. An `AgentVersion` document with a `status` added is one."""

    agent_id: str
    """The agent that it belongs to."""
    agent_version_id: str
    """Its own id."""
    status: VersionStatus
    """Whether it may still be used."""
    owner_subject_ref: str
    """Its owner."""
    artifact_hash: str | None = None
    """The model that it binds, where the registry keeps that with the version."""
    core_hash: str | None = None
    """The `.claw` core that it pins, which the registry has verified. It is also read from `pin.coreHash`."""
    framework_id: str | None = None
    """The framework that it runs in. This only describes."""
    package_id: str | None = None
    """The package that it binds, if any."""
    package_version: str | None = None
    """The version of that package."""
    runtime_manifest_hash: str | None = None
    """The runtime manifest, likewise."""


class VersionReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    agent_version: AgentVersion | None = None
    """The version, if it is accepted."""
    record: VersionRecord | None = None
    """What a registry would hold of it, as `active`."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedVersionReport: ...


class AdmissionReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    arena_global: ArenaState
    """`admitted` if the verdict is accepted, and otherwise `rejected`, whatever the profile claimed."""
    admission: Admission | None = None
    """What was admitted."""
    binding: Profile | None = None
    """The admitted profile with `arenaGlobal` set."""
    receipt: Provenance | None = None
    """Who signed the receipt, where one was judged."""
    signed_receipt: SignedReceipt | None = None
    """The receipt for a handoff that was admitted, if a key was given."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedAdmissionReport: ...


class AgentList(Record):
    """Every agent that was found."""

    agents: list[FoundAgent]
    """OpenClaw's, and then Hermes's."""


class BindingReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    binding: Profile | None = None
    """The profile, if it is accepted."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedBindingReport: ...


class BundleReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    intact: bool
    """All three hashes and both signatures hold."""
    trusted: bool
    """The keys that the bundle names are trusted. That proves nothing unless it is also intact."""
    backup: str | None = None
    """After unpacking, where the folder or link that was replaced is kept, as an absolute path."""
    bundle: Summary | None = None
    """What the bundle says of itself, if its manifest could be read."""
    checkpoint: Checkpoint | None = None
    """What a later hop must continue from, if the bundle is accepted."""
    manifest: Manifest | None = None
    """The manifest, if the bundle is accepted."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedBundleReport: ...


class Envelope(Record):
    """A profile on its way to an Arena destination."""

    binding: Profile
    """The profile, with `arenaGlobal` set to `submitted`."""
    json: str
    """The whole envelope. Send this."""


class ExchangeBundle(Record):
    """What a publisher offers on the exchange: a manifest that names files by their hashes."""

    name: str
    """For people."""
    kind: BundleKind
    """What sort of thing it is."""
    version: str
    """Any text."""
    summary: str
    """What it is for."""
    manifest: ExchangeManifest
    """What it holds and needs."""
    json: str
    """The whole document, with any signature. Publish and store this."""


class ExchangeBundleReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    bundle: ExchangeBundle | None = None
    """The bundle, if it is accepted."""
    digest: str | None = None
    """The digest of an accepted bundle."""
    folder_name: str | None = None
    """Its name as one plain part of a path, to install it under."""
    signed_by: str | None = None
    """Who signed it, if anyone did. Whether to trust them is the receiver's question."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedExchangeBundleReport: ...


class ExportReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    framework: Framework
    """Whose workspace it is."""
    taken: list[TakenFile]
    """What was packed, or would have been."""
    left_out: list[LeftOut]
    """What was not, and why."""
    followed: list[str]
    """The symbolic links whose targets were taken in their place."""
    secrets: list[Place]
    """Likely secrets that were packed because that was allowed."""
    bundle: Summary | None = None
    """The bundle, if one was written."""
    encryption: MemoryEncryption | None = None
    """What opens the memory, if it is encrypted."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedExportReport: ...


class Facts(Record):
    """What a destination resolved, from its own registry, for one profile or listing."""

    agent_version: VersionRecord | None = None
    """The agent version that was named, if it exists."""
    authenticated_subject: str | None = None
    """Who is asking, if the destination has authenticated anyone."""
    compatibility_profiles: list[str] | None = None
    """The protocols that the destination supports."""
    package: PackageRecord | None = None
    """The package that was named, if it exists."""


class GateReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    state: ServerState
    """`review` if nothing stands in the way but a decision that the destination has yet to make."""
    decision: Decision | None = None
    """Null where there is nothing of the caller's own to list, or the request holds forbidden content."""
    public_listing: PublicListing | None = None
    """What anyone may see. A rejected listing has none."""
    signed_receipt: SignedReceipt | None = None
    """The receipt, in whichever state the listing is, if a key was given."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedGateReport: ...


class HandoffReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    envelope: Envelope | None = None
    """The envelope, if the profile is accepted."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedHandoffReport: ...


class Inspection(NoVerdict):
    """What a bundle holds. It has no verdict, because anyone can make a bundle that is intact."""

    intact: bool
    """All three hashes and both signatures hold."""
    reasons: list[Reason]
    """The faults that every verifier would find, whatever its trust and policy."""
    files: list[FileEntry]
    """Every file but the manifest, by name, if the archive could be read."""
    integrity: Integrity | None = None
    """The hashes and signatures that it claims."""
    manifest: Manifest | None = None
    """The manifest, if it could be read."""
    manifest_json: str | None = None
    """The same as JSON text, with the fields that we do not know and each number as it was spelt."""


class ListingReceiptReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    listing: ReceiptBody | None = None
    """What it says, if it is accepted. An accepted receipt may well say `rejected`."""
    receipt: Provenance | None = None
    """Whether it was authenticated, or is only well formed."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedListingReceiptReport: ...


class LocalReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    local_mite_claw: LocalState
    """`bound` only if the verdict is accepted, whatever the profile claimed."""
    home: Readiness
    """`ready` likewise."""
    office3d: Readiness
    """`ready` likewise."""
    binding: Profile | None = None
    """If it is accepted, the profile with these three states set."""
    core_hash: str | None = None
    """The running code that the avatar was shown to be tied to, if a bundle was given."""
    tie: Tie | None = None
    """What the avatar was shown to belong to, if it is accepted."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedLocalReport: ...


class ProjectReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    binding: Profile | None = None
    """The profile with its marketplace state and listing set."""
    marketplace: Marketplace | None = None
    """The state, if the verdict is accepted."""
    receipt: Provenance | None = None
    """Whether the receipt was authenticated, or is only well formed."""

    if TYPE_CHECKING:

        def raise_if_rejected(self) -> _AcceptedProjectReport: ...


class Application(Record):
    """An owner's request to list an agent version, with what the destination knows of it."""

    commercial: bool
    """Whether it is offered for money."""
    moderation: Moderation
    """What the moderators have said."""
    registry: Facts
    """Who is asking, the version, and the package that it binds."""
    active_listing_id: str | None = None
    """The listing of this version that is active now, if there is one."""
    agent_id: str | None = None
    """The agent to list. A request without one is for a naked avatar, and is rejected."""
    agent_version_id: str | None = None
    """The version to list. The same holds."""
    creator_name: str | None = None
    """The creator's name, as the public may see it."""
    evidence: EvidenceRefs | None = None
    """The four references. Approval may be absent while moderation is pending."""
    terms_confirmed: bool | None = None
    """Whether someone at the destination has checked that the listing meets the terms of its model."""


class BatchReport(Report):
    """A verdict with every independent reason for it."""

    verdict: Verdict
    reasons: list[Reason]
    """Empty exactly when the verdict is `accepted`. At most 32 of each code."""
    reports: list[BundleReport]
    """One for each bundle, in the order given."""


if TYPE_CHECKING:

    class _AcceptedAdmissionReport(AdmissionReport):
        admission: Admission

    class _AcceptedAvatarReport(AvatarReport):
        avatar: Avatar

    class _AcceptedBindingReport(BindingReport):
        binding: Profile

    class _AcceptedBundleReport(BundleReport):
        bundle: Summary
        checkpoint: Checkpoint
        manifest: Manifest

    class _AcceptedDeliveryReport(DeliveryReport):
        action: ExchangeAction
        approval: Approval
        digest: str

    class _AcceptedExchangeBundleReport(ExchangeBundleReport):
        bundle: ExchangeBundle
        digest: str

    class _AcceptedExportReport(ExportReport):
        bundle: Summary

    class _AcceptedGateReport(GateReport):
        decision: Decision
        public_listing: PublicListing

    class _AcceptedHandoffReport(HandoffReport):
        envelope: Envelope

    class _AcceptedListingReceiptReport(ListingReceiptReport):
        listing: ReceiptBody

    class _AcceptedLocalReport(LocalReport):
        binding: Profile
        tie: Tie

    class _AcceptedPackReport(PackReport):
        bundle: Summary

    class _AcceptedPackageReport(PackageReport):
        avatar: Avatar
        package: PackageFile
        record: PackageRecord

    class _AcceptedPolicyCheckReport(PolicyCheckReport):
        manifest: Manifest

    class _AcceptedProjectReport(ProjectReport):
        binding: Profile
        marketplace: Marketplace

    class _AcceptedRequestCheckReport(RequestCheckReport):
        request: SignedRequest

    class _AcceptedRestoreReport(RestoreReport):
        bundle: Summary

    class _AcceptedSkillReport(SkillReport):
        digest: str

    class _AcceptedVersionReport(VersionReport):
        agent_version: AgentVersion
        record: VersionRecord
