//! Skills from where they are published: adding them to a lock file, and making a machine match that.
//!
//! This module makes every decision. It reaches git and the network only through a [`Fetcher`].
//!
//! Each command fetches all that it needs before it changes anything, so a source that fails leaves no trace. The lock
//! file is written before the skills are put in place, so a [sync](Installer::sync) completes whatever was interrupted.

mod add;
mod catalog;
mod check;
mod checkout;
mod consent;
mod fetcher;
mod import;
mod location;
mod placed;
mod placing;
mod remove;
mod report;
mod repository;
mod sync;
mod target;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use catalog::{OfferedSkill, list};
pub use consent::{Answer, Consent, Question, Reviewer};
pub use fetcher::{EntryKind, Fetcher, Repository, Revision, TreeEntry};
pub use location::Source;
pub use report::{Outcome, SourcedSkill};
pub use sync::SyncMode;
pub use target::Target;

use super::{Approvals, Scope, SkillDetails, SkillReport, Verifier};
use crate::workspace::Environment;
use crate::{Digest, Error, fs};

/// Adds, updates, syncs and removes the skills of one lock file.
///
/// It installs only a skill that is accepted, whatever the policy's mode.
#[derive(Clone, Copy)]
pub struct Installer<'a> {
    verifier: Verifier<'a>,
    approvals: &'a Approvals,
    environment: &'a Environment,
    fetcher: &'a dyn Fetcher,
}

impl<'a> Installer<'a> {
    /// The lock of the verifier's policy must be the one that `approvals` stores.
    pub fn new(
        verifier: Verifier<'a>,
        approvals: &'a Approvals,
        environment: &'a Environment,
        fetcher: &'a dyn Fetcher,
    ) -> Self {
        let verifier = Verifier { name: None, terms: None, ..verifier.installed(true).stored_in(approvals) };
        Self { verifier, approvals, environment, fetcher }
    }

    /// The verdict on each of these folders that is a skill, as a copy in use.
    fn judge_installed(&self, folders: impl Iterator<Item = PathBuf>) -> Result<BTreeMap<PathBuf, SkillReport>, Error> {
        let skills: Vec<_> =
            folders.filter(|folder| fs::is_folder(folder) && super::inventory::is_skill(folder)).collect();
        if skills.is_empty() {
            return Ok(BTreeMap::new());
        }
        let scope = Scope { skills, settings: self.approvals.settings().map(Path::to_owned), ..Scope::default() };
        let entries = self.verifier.judge_where(&scope, |_| true)?.entries;
        entries.into_iter().map(|entry| Ok((entry.path, entry.outcome?))).collect()
    }

    /// Fails if one of these skills was edited since it was judged, which a fetch or a review leaves time for.
    fn require_unchanged<'s>(
        &self,
        slots: impl Iterator<Item = &'s target::Slot>,
        before: &BTreeMap<PathBuf, SkillReport>,
    ) -> Result<(), Error> {
        let version = |report: &SkillReport| Version::of(report.details());
        let mut now = self.judge_installed(slots.map(|slot| slot.folder.clone()))?.into_iter();
        let changed = now.find(|(folder, now)| before.get(folder).map(version) != Some(version(now)));
        changed.map_or(Ok(()), |(folder, _)| Err(Error::Changed(folder)))
    }
}

impl Verifier<'_> {
    /// The verdict on a download, as if it were installed in `folder`.
    fn judge_download(&self, download: &Path, folder: &Path) -> Result<SkillReport, Error> {
        let mut report = self.read(download, &self.lock.anchors.address_of_destination(folder), None)?;
        report.details_mut().name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(report)
    }
}

/// The error for a failure that came after some skills had been changed. `done` names those changes.
fn half_done(error: &Error, done: &str, next_step: &str) -> Error {
    let hint = error.hint().into_iter().chain([next_step]).collect::<Vec<_>>().join(" ");
    Error::invalid(format!("{error}, after {done}"), hint)
}

/// What tells one version of a skill from another, whoever is trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Version {
    digest: Digest,
    signature: Option<Digest>,
}

impl Version {
    fn of(skill: &SkillDetails) -> Option<Self> {
        Some(Self { digest: skill.digest?, signature: skill.evidence.signature })
    }

    /// Whether an installed skill is this version. Packages that were installed into it later are not an edit.
    fn is(self, installed: &SkillReport) -> bool {
        let Some(found) = Self::of(installed.details()) else { return false };
        let without_packages = || {
            let mut snapshot = installed.details().evidence.snapshot.clone();
            snapshot.packages.clear();
            snapshot.digest()
        };
        found.signature == self.signature && (found.digest == self.digest || without_packages() == self.digest)
    }
}

impl super::Origin {
    fn version(&self) -> Version {
        Version { digest: self.digest, signature: self.signature }
    }
}
