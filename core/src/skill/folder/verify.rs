//! Verifying and installing the skill in a folder.

use std::path::{Component, Path};

use super::{Approvals, read};
use crate::Error;
use crate::fs::{self, Folder, IfExists, StagedFolder};
use crate::skill::content::Classifier;
use crate::skill::signature::Signature;
use crate::skill::signer::CheckedSignature;
use crate::skill::{Action, INSTRUCTIONS, SkillDetails, SkillReport, Verifier};

impl<'a> Verifier<'a> {
    /// Approves the files that are found, and records their digests in `approvals`.
    ///
    /// A skill is still rejected if it differs from its own signature, is revoked or contains a link.
    pub fn approving(self, approvals: &'a Approvals) -> Self {
        Self { is_approving: true, approvals: Some(approvals), ..self }
    }

    /// Verifies the skill in `folder`, reading each file once.
    pub fn verify(&self, folder: impl AsRef<Path>) -> Result<SkillReport, Error> {
        let folder = Folder::open(folder.as_ref())?;
        self.record_approval(&folder, self.read(&folder, None)?)
    }

    /// Verifies a skill and copies it to `out`, unless the action is `block`. The copy has exactly the bytes that were
    /// verified.
    ///
    /// The copy appears atomically. It replaces only a link or another skill, which is kept as the report's `backup`.
    /// The skill is looked up under the name of `out`. A skill without a digest is never installed, in any mode.
    pub fn install(
        &self,
        folder: impl AsRef<Path>,
        out: impl AsRef<Path>,
        if_exists: IfExists,
    ) -> Result<SkillReport, Error> {
        let mut staged =
            StagedFolder::for_skill(out.as_ref(), if_exists, |earlier| fs::is_file(&earlier.join(INSTRUCTIONS)))?;
        let folder = Folder::open(folder.as_ref())?;
        if staged.would_displace(&folder.path_of("")) {
            return Err(Error::invalid(
                "the skill would be installed over itself",
                "It is already installed there. Verify it instead.",
            ));
        }
        let place = out.as_ref().file_name().map(|name| name.to_string_lossy());
        let mut report = Verifier { name: self.name.or(place.as_deref()), ..*self }.read(&folder, Some(&mut staged))?;
        if report.details().digest.is_none() {
            report.details_mut().action = Action::Block;
        }
        // Record the approval first, so that nothing is installed if the lock file cannot be written.
        let mut report = self.record_approval(&folder, report)?;
        if report.details().action != Action::Block {
            report.details_mut().backup = staged.commit()?.backup.map(|path| path.to_string_lossy().into_owned());
        }
        Ok(report)
    }

    fn read(&self, folder: &Folder, mut copy: Option<&mut StagedFolder>) -> Result<SkillReport, Error> {
        let top = folder.list("")?;
        let candidate = read::signature(folder, &top)?;
        let signature = candidate.as_ref().and_then(|(file, bytes)| Signature::new(file, bytes));
        copy.iter_mut().zip(signature).try_for_each(|(copy, signature)| copy.add(signature.file, signature.bytes))?;
        let checked = CheckedSignature::of(signature, self.policy, self.now);

        let as_unsigned = self.needs_digest_as_unsigned(&checked).then(|| {
            // This extra reading must not remove bytecode from a folder that is only being copied.
            let classifier =
                Classifier { checked: &CheckedSignature::default(), is_installed: self.is_installed && copy.is_none() };
            read::content(classifier, folder, folder.list("")?, None, self.work)
                .map(|(content, _)| content.into_digest())
        });
        let (content, stamps) = read::content(self.classifier(&checked), folder, top, copy, self.work)?;
        let line_ends = |path: &str, signed| read::differs_in_line_ends(folder, path, stamps[path], signed);
        Ok(self.judge(self.name.unwrap_or(&folder.name()), checked, content, as_unsigned.transpose()?, line_ends))
    }

    fn record_approval(&self, folder: &Folder, report: SkillReport) -> Result<SkillReport, Error> {
        if let Some((approvals, skill)) = self.approvals.zip(report.proof()) {
            approvals.record(&report.details().name, folder, skill, self.now)?;
        }
        Ok(report)
    }
}

impl SkillDetails {
    /// Whether this verdict on `folder` says nothing about `file`, which is absolute or relative to the folder.
    ///
    /// That holds at and below the [unchecked paths](Self::unchecked_paths), outside the folder, and for a path with a
    /// `..` part. Files are compared and not their names, because a file system may accept several spellings of a name.
    pub fn is_unchecked(&self, folder: impl AsRef<Path>, file: impl AsRef<Path>) -> bool {
        let (folder, file) = (folder.as_ref(), file.as_ref());
        let relative = if file.is_absolute() { file.strip_prefix(folder).unwrap_or(file) } else { file };
        let is_inside = relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let is_listed = |path: &Path| {
            self.unchecked_paths().any(|unchecked| fs::is_same_file(&folder.join(unchecked), &folder.join(path)))
        };
        !is_inside || relative.ancestors().any(is_listed)
    }
}
