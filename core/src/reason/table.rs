//! The one table of reason codes. Schemas and docs are generated from it. A released code is permanent.

use super::code::{Explanation, UnknownCode, codes};

codes! {
    ArchiveUnreadable = "archive.unreadable",
        "The file is not a zip, is cut short or damaged, or uses encryption or a method other than stored and deflate.",
        "Fetch the file again, or pack it again.";
    ArchiveTooLarge = "archive.too_large",
        "The archive, its content, its number of entries, a name or the manifest is past a limit. The message names the limit.",
        "Leave large or numerous files out, and pack again.";
    ArchiveUnsafePath = "archive.unsafe_path",
        "A name is absolute, has a `..` part, or holds a backslash, a colon or a control character.",
        "Rename the file, and pack again.";
    ArchiveLink = "archive.link",
        "An entry is a symbolic link.",
        "Put the file itself in place of the link, and pack again.";
    ArchiveAmbiguous = "archive.ambiguous",
        "Two zip readers could find different files in the archive: a name occurs twice, headers disagree, entries overlap, or bytes lie outside any record.",
        "Do not open it with another tool. Ask the sender to pack it again.";

    ManifestMissing = "manifest.missing",
        "There is no `manifest.json` at the top.",
        "Pack the agent's own folder, not the folder around it.";
    ManifestMalformed = "manifest.malformed",
        "The manifest is not JSON that we accept: one object, no repeated key, no NaN or Infinity, at most 64 levels.",
        "Mend the line that the reason names, and pack again.";
    ManifestUnsupportedVersion = "manifest.unsupported_version",
        "`schema_version` is not one that this release reads.",
        "Use a newer Clawmark, or ask for a bundle of version 1.0.";
    ManifestInvalidField = "manifest.invalid_field",
        "A required field is absent or breaks its rule. The message names it.",
        "Mend the field, and pack again.";
    ManifestUnsignedEntrypoint = "manifest.unsigned_entrypoint",
        "The entrypoint is outside `code/` and `instructions/`, so the owner did not sign it and any relay could replace it.",
        "Move the program into `code/`, and pack again.";

    TrustUnknownOwner = "trust.unknown_owner",
        "The owner's key is not among the trusted owners.",
        "Confirm the key with its owner by another channel, then add it to the trusted owners.";
    TrustUnknownRelay = "trust.unknown_relay",
        "The last packer is neither the owner nor a trusted peer.",
        "Confirm the key with that node's operator, then add it to the trusted peers.";
    TrustRevokedKey = "trust.revoked_key",
        "The owner's key or the last packer's key is marked as revoked.",
        "Ask for a bundle that is signed with a new key.";

    IntegrityCoreHash = "integrity.core_hash",
        "The code, the instructions or the signed part of the manifest is not what `core_hash` describes.",
        "Do not run it. Get the original file, or have the owner pack it again.";
    IntegrityCoreSignature = "integrity.core_signature",
        "The owner did not sign this `core_hash`.",
        "Do not run it. Someone other than the owner may have changed the code or its grants.";
    IntegrityBundleHash = "integrity.bundle_hash",
        "The files or the manifest are not what `bundle_hash` describes: something was added, removed or changed after packing.",
        "Get the original file, or pack it again.";
    IntegrityStateHash = "integrity.state_hash",
        "`state/` is not what `state_hash` describes.",
        "Get the original file, or pack it again.";
    IntegrityHopSignature = "integrity.hop_signature",
        "The key in `hop_pubkey` did not sign this `bundle_hash`.",
        "Do not run it. Ask the sender to pack it again.";

    PolicyMemory = "policy.memory",
        "The agent asks for more memory than the policy allows.",
        "Raise `max_memory_mb`, or have the owner ask for less.";
    PolicyCpu = "policy.cpu",
        "The agent asks for more cores than the policy allows.",
        "Raise `max_cpu_cores`, or have the owner ask for less.";
    PolicyDisk = "policy.disk",
        "The agent asks for more disk than the policy allows.",
        "Raise `max_disk_mb`, or have the owner ask for less.";
    PolicyRuntime = "policy.runtime",
        "The agent asks for a longer run than the policy allows.",
        "Raise `max_runtime_seconds`, or have the owner ask for less.";
    PolicyReplication = "policy.replication",
        "The agent asks to replicate, and the policy does not allow it.",
        "Set `allow_replication`, or have the owner drop the request.";
    PolicyEgress = "policy.egress",
        "The agent asks to reach an address that the policy does not list.",
        "Add it to `allowed_egress`, or have the owner drop the request.";
    PolicyHops = "policy.hops",
        "The agent has made more hops than the policy allows.",
        "Raise `max_hops` in the policy.";

    ContinuityAgent = "continuity.agent",
        "The bundle has another agent id than the earlier hop.",
        "Compare it with an earlier hop of the same agent.";
    ContinuityOwner = "continuity.owner",
        "The bundle has another owner than the earlier hop.",
        "Treat it as a different agent that has taken the same id.";
    ContinuityHop = "continuity.hop",
        "The hop count has not advanced since the earlier hop.",
        "Treat it as a replay, unless the two bundles were given in the wrong order.";
    ContinuityHistory = "continuity.history",
        "`history.log` does not begin with the history of the earlier hop.",
        "Ask the relays in between: one of them rewrote or dropped lines.";

    PackNotOwner = "pack.not_owner",
        "Only the owner can sign the core, and the key is not the one in `agent.owner_pubkey`.",
        "Pack with the owner's key, or put this key in the manifest.";
    PackCoreChanged = "pack.core_changed",
        "The folder carries an owner's signature that no longer fits its code, instructions or grants.",
        "Undo the change, or have the owner sign the core again.";
    PackSecret = "pack.secret",
        "A file holds a private key or is a `.env` file. Whoever has a bundle can read all of it.",
        "Move the file away or name it in `.clawignore`. If it is meant to travel, allow secrets.";
    PackSpecialFile = "pack.special_file",
        "The folder holds a pipe, a socket or a device.",
        "Remove it, or name it in `.clawignore`.";
    PackHopLimit = "pack.hop_limit",
        "One more hop would pass the `max_hops` of the agent's own manifest.",
        "Return the agent to its owner: its journey is over.";
}
