//! What became of each skill.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::target::Slot;
use crate::Digest;
use crate::framework::lossy;
use crate::skill::{Origin, Preview, SkillReport};
use crate::vocabulary::choices;

choices! {
    /// What became of one skill. Those up to `ready` need no attention.
    #[schemars(rename = "SkillSourceOutcome")]
    pub enum Outcome {
        /// It was in place already.
        Current = "current",
        /// It was put in place.
        Installed = "installed",
        /// It was put in place of another version, which is now the `backup`.
        Replaced = "replaced",
        /// It was taken out of the lock file or off this machine. Its files are now the `backup`.
        Removed = "removed",
        /// Its source was taken out of the lock file, and it stays as the user's own.
        Kept = "kept",
        /// The user passed over it in a review.
        Skipped = "skipped",
        /// In a dry run: it would be put in place.
        Ready = "ready",
        /// It is neither signed by a trusted signer nor approved, so it waits for somebody to read it.
        NeedsApproval = "needs_approval",
        /// Its signer is not the one that the version before it had, or its signature is gone.
        SignerChanged = "signer_changed",
        /// It is not accepted, and its report says why.
        Rejected = "rejected",
        /// The installed skill has been edited, so it was left alone.
        Edited = "edited",
        /// Something from another source or lock file, or of the user's own, is in its place.
        Occupied = "occupied",
        /// In an update: its source no longer has it there, so it stays as it is.
        Gone = "gone",
        /// In a check: it is not installed.
        Missing = "missing",
        /// In a check: an earlier version is installed.
        Outdated = "outdated",
        /// In a check: it is installed, and the lock file no longer has it.
        Extra = "extra",
        /// In an import: it was copied from a local folder or an npm package, which is not a source.
        Unsupported = "unsupported",
    }
}

impl Outcome {
    /// Whether the skill needs no attention.
    pub fn is_good(self) -> bool {
        self <= Self::Ready
    }

    pub(super) fn is_newly_placed(self) -> bool {
        matches!(self, Self::Installed | Self::Replaced)
    }
}

/// One skill that was added, updated, synced, checked or removed.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SourcedSkill {
    /// The name of its folder.
    pub name: String,
    /// Where it is, or would be.
    #[serde(serialize_with = "lossy")]
    pub folder: PathBuf,
    /// What became of it.
    pub outcome: Outcome,
    /// Where it comes from.
    pub origin: Option<Origin>,
    /// The verdict on it, if it was judged.
    pub report: Option<SkillReport>,
    /// What to read before approving it: its files, or how they differ from the installed ones.
    pub preview: Option<Preview>,
    /// The fingerprint of the signer that the version before it had, if this one's is another or cannot be verified.
    pub earlier_signer: Option<Digest>,
    /// What the source has in its folder, and was not taken: submodules, and files that its signature leaves out.
    pub left_out: Vec<String>,
    /// Where the files that it replaced, or its own that were removed, are now.
    pub backup: Option<String>,
}

impl SourcedSkill {
    pub(super) fn new(slot: &Slot, outcome: Outcome, origin: Option<&Origin>) -> Self {
        Self {
            name: slot.name.clone(),
            folder: slot.folder.clone(),
            outcome,
            origin: origin.cloned(),
            report: None,
            preview: None,
            earlier_signer: None,
            left_out: Vec::new(),
            backup: None,
        }
    }
}
