//! The lock file: the skills that a person has approved, in a form that is easy to review.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::files::{Digests, digest_of};
use super::{VerifiedSkill, runnable};
use crate::json::parse_stored;
use crate::text::{excerpt, printable_json};
use crate::{Digest, Error, Timestamp};

const SCHEMA: &str = "clawmark.skills.lock.v1";

/// Approved skills, by name. A skill is approved if any entry has its digest, whatever that entry's name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SkillLock")]
pub struct Lock {
    #[schemars(extend("const" = SCHEMA))]
    schema: String,
    skills: BTreeMap<String, Approval>,
}

/// The approval of one skill.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "SkillApproval")]
#[non_exhaustive]
pub struct Approval {
    /// The digest of `files`.
    pub digest: Digest,
    /// When the skill was approved.
    pub approved_at: Timestamp,
    /// The fingerprint of the key that had signed the skill at that time. Revoking the key ends the approval.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signer: Option<Digest>,
    /// The digest of each approved file, by path.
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

    /// Parses a lock file. Each digest must match the files listed beside it, so that what a reviewer reads is what is
    /// enforced.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let hint = "Restore it from version control, or remove that entry and approve the skill again.";
        let lock: Self = parse_stored(bytes, Self::MAX_FILE_BYTES, "a lock file", hint)?;
        if lock.schema != SCHEMA {
            return Err(Error::invalid(format!("its schema is not {SCHEMA}"), "Use the Clawmark that wrote it."));
        }
        match lock.skills.iter().find(|(_, approval)| approval.digest != digest_of(&approval.files)) {
            Some((name, _)) => {
                Err(Error::invalid(format!("the digest of \"{}\" does not match its files", excerpt(name)), hint))
            }
            None => Ok(lock),
        }
    }

    /// The text of the lock file: sorted, with one line per file, and with invisible characters escaped.
    pub fn to_json(&self) -> String {
        printable_json(&format!("{:#}", serde_json::json!(self))).into_owned() + "\n"
    }

    /// What was approved under this name.
    pub fn get(&self, name: &str) -> Option<&Approval> {
        self.skills.get(name)
    }

    /// Records the approval of `skill`, replacing any under that name. Returns false, and changes nothing, if that one
    /// has the same files.
    pub(super) fn pin(&mut self, name: &str, skill: &VerifiedSkill, now: Timestamp) -> bool {
        let digest = digest_of(&skill.files);
        if self.get(name).is_some_and(|before| before.digest == digest) {
            return false;
        }
        let approval = Approval { digest, approved_at: now.whole(), signer: skill.signer, files: skill.files.clone() };
        self.skills.insert(name.to_owned(), approval);
        true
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
/// Bytecode is pinned if it existed at the time of approval, and an audit removes it later. Lock files of release 0.1.0
/// also pin `model.sig`, which that release treated as an ordinary file.
pub(super) fn may_be_absent(path: &str, signature: Option<&str>) -> bool {
    runnable::is_cache(path) || signature == Some(path)
}
