//! One entry of a lock file.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::Digests;
use super::snapshot::Snapshot;
use super::{Change, MODEL_SIGNATURE_FILE, runnable};
use crate::bundle::layout::is_within;
use crate::digest::Hasher;
use crate::{ChangeKind, Digest, Timestamp};

/// The approval of one skill.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SkillApproval")]
#[non_exhaustive]
pub struct Approval {
    /// The name in the skill's front matter, by which it is recognised after a rename.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The digest of `files`, `links` and `packages`.
    pub digest: Digest,
    /// When the skill was approved.
    pub approved_at: Timestamp,
    /// The fingerprint of the key that had signed the skill at that time. Revoking the key ends the approval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signer: Option<Digest>,
    /// Whether the files differ from the skill's signature, and the user approved them knowing that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub edited: bool,
    /// The files and folders that may change freely, as long as they hold no code.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub data: BTreeSet<String>,
    /// The digests that were approved at this place before, and still are at another.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub retired: BTreeSet<Digest>,
    /// The digest of each approved file, by path.
    pub files: BTreeMap<String, Digest>,
    /// The target of each symbolic link, by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub links: BTreeMap<String, String>,
    /// The digest of each folder of installed packages, by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub packages: BTreeMap<String, Digest>,
}

/// What a person agrees to when they approve a skill, beyond its files as they are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Terms<'a> {
    /// The files may differ from the skill's signature, because the person has edited them.
    pub edited: bool,
    /// Files and folders in the skill that may change freely, beside those that its approval already lists.
    pub data_paths: &'a [String],
    /// The digest that the person was shown. If the skill has another by now, it is not approved.
    pub digest: Option<Digest>,
    /// Gives the verdict that the approval would lead to, and records nothing.
    pub dry_run: bool,
}

impl Approval {
    pub(super) fn of(snapshot: Snapshot, approved_at: Timestamp) -> Self {
        let digest = snapshot.digest();
        let Snapshot { files, links, packages } = snapshot;
        let (data, retired) = Default::default();
        Self { name: None, digest, approved_at, signer: None, edited: false, data, retired, files, links, packages }
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot { files: self.files.clone(), links: self.links.clone(), packages: self.packages.clone() }
    }

    /// Whether the two permit the same, whenever each was made.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (self.digest, self.edited, &self.data) == (other.digest, other.edited, &other.data)
    }

    /// How a skill differs from what was approved.
    ///
    /// A skill that was approved before its signer was trusted may have pinned files that the signature now leaves out.
    /// Those are in `left_out`, with the signature's own file. Pinned bytecode may be missing too, since an audit removes it.
    pub(super) fn changes(&self, now: &Snapshot, left_out: &[&str]) -> Vec<Change> {
        if (&self.files, &self.links, &self.packages) == (&now.files, &now.links, &now.packages) {
            return Vec::new();
        }
        let may_be_absent =
            |path: &str| runnable::is_cache(path) || left_out.iter().any(|folder| is_within(folder, path));
        let mut changes = now.changes_since(&self.snapshot());
        changes.retain(|Change { path, change }| *change != ChangeKind::Missing || !may_be_absent(path));
        changes
    }
}

/// A key that a skill has in common with every approval of its files, by which those are found among thousands.
///
/// Lock files of release 0.1.0 pin `model.sig`, which that release treated as an ordinary file.
pub(super) fn index_key(files: &Digests) -> Digest {
    let mut hasher = Hasher::default();
    for (_, digest) in files.iter().filter(|(path, _)| !runnable::is_cache(path) && *path != MODEL_SIGNATURE_FILE) {
        hasher.update(digest.as_bytes());
    }
    hasher.finish()
}
