//! The skills that a person has approved, in a file that reads well in a review.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::{Digests, digest_of};
use super::{VerifiedSkill, python};
use crate::size::check_size;
use crate::text::{self, excerpt, printable_json};
use crate::{Digest, Error, Timestamp};

const SCHEMA: &str = "clawmark.skills.lock.v1";

/// Approvals by name. A skill counts as approved under any name that has its digest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SkillLock")]
pub struct Lock {
    #[schemars(extend("const" = SCHEMA))]
    schema: String,
    skills: BTreeMap<String, Approval>,
}

/// One skill, as it was approved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SkillApproval")]
#[non_exhaustive]
pub struct Approval {
    /// Of `files`.
    pub digest: Digest,
    /// When.
    pub approved_at: Timestamp,
    /// The key that had signed it then. Revoking that ends the approval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signer: Option<Digest>,
    /// By path.
    pub files: BTreeMap<String, Digest>,
}

impl Default for Lock {
    fn default() -> Self {
        Self { schema: SCHEMA.to_owned(), skills: BTreeMap::new() }
    }
}

impl Lock {
    /// The largest file that is read.
    pub const MAX_FILE_BYTES: usize = 32 << 20;

    /// Reads its text. A digest must be that of the files beside it, so that what a reviewer reads is what counts.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), Self::MAX_FILE_BYTES, "a lock file")?;
        let hint = "Restore it from version control, or remove that entry and approve the skill again.";
        let lock: Self = serde_json::from_str(&text::decode(bytes)?)
            .map_err(|error| Error::invalid(excerpt(&error.to_string()), hint))?;
        if lock.schema != SCHEMA {
            return Err(Error::invalid(format!("its schema is not {SCHEMA}"), "Use the Clawmark that wrote it."));
        }
        match lock.skills.iter().find(|(_, approval)| approval.digest != digest_of(&approval.files)) {
            Some((name, _)) => {
                Err(Error::invalid(format!("the digest of \"{}\" is not that of its files", excerpt(name)), hint))
            }
            None => Ok(lock),
        }
    }

    /// Sorted, with a line for each file, and with no character that a reviewer could miss.
    pub fn to_json(&self) -> String {
        printable_json(&format!("{:#}", serde_json::json!(self))).into_owned() + "\n"
    }

    /// What was approved under this name.
    pub fn get(&self, name: &str) -> Option<&Approval> {
        self.skills.get(name)
    }

    /// Pins `skill`, in place of whatever had that name. The same files again change nothing.
    pub(super) fn pin(&mut self, name: &str, skill: &VerifiedSkill, now: Timestamp) {
        let digest = digest_of(&skill.files);
        if self.get(name).is_none_or(|before| before.digest != digest) {
            self.skills.insert(
                name.to_owned(),
                Approval { digest, approved_at: now.whole(), signer: skill.signer, files: skill.files.clone() },
            );
        }
    }

    /// The approvals that cover `files`, starting with the one under `name`. `signature` is the signature's file name.
    pub(super) fn approvals_of<'a>(
        &'a self,
        name: &str,
        files: &'a Digests,
        signature: Option<&'a str>,
    ) -> impl Iterator<Item = &'a Approval> {
        let covers = move |approval: &&Approval| {
            let is_required = |(path, _): &(&String, _)| !may_be_absent(path, signature) || files.contains_key(*path);
            approval.files.iter().filter(is_required).eq(files)
        };
        self.get(name).into_iter().chain(self.skills.values()).filter(covers)
    }
}

/// Whether an approval still holds without a file that it pins.
///
/// Bytecode is pinned if it was there at the time, and an audit removes it. A `model.sig` is pinned in lock files of
/// release 0.1.0, which took it for an ordinary file.
pub(super) fn may_be_absent(path: &str, signature: Option<&str>) -> bool {
    python::is_cache(path) || signature == Some(path)
}
