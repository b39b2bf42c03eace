//! Judging a skill: its signature, its files, and whether a person has approved them.

use std::path::Path;

use super::content::{Content, Sorter};
use super::files::{self, Digests, TOLERATED, file_fault};
use super::signature::{self, Signature};
use super::signer::Judged;
use super::statement::Manifest;
use super::{
    Action, Approval, Approvals, Change, INSTRUCTIONS, MODEL_SIGNATURE_FILE, Policy, SkillDetails, SkillReport, Status,
    VerifiedSkill, lock, python,
};
use crate::fs::{self, Folder, IfExists, StagedFolder};
use crate::report::Findings;
use crate::{ChangeKind, Code, Digest, Error, Reason, Report, Timestamp, Work};

/// Judges skills against a policy.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Verifier<'a> {
    policy: &'a Policy,
    now: Timestamp,
    name: Option<&'a str>,
    is_installed: bool,
    approvals: Option<&'a Approvals>,
    work: Work<'a>,
}

impl<'a> Verifier<'a> {
    /// At the moment `now`, which is when certificates must be valid.
    pub fn new(policy: &'a Policy, now: Timestamp) -> Self {
        Self { policy, now, name: None, is_installed: false, approvals: None, work: Work::default() }
    }

    /// Looks the skill up in the lock file under this name, in place of its folder's.
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Says that the folder is a copy in use, in which Python must find nothing to run that was not checked.
    ///
    /// Verifying then removes the bytecode in `__pycache__`, which Python writes again, and rejects the skill if some
    /// cannot be removed. Python code among the files that a signer left out needs an approval.
    pub fn installed(self, is_installed: bool) -> Self {
        Self { is_installed, ..self }
    }

    /// Says that a person approves whatever files are found, and has them pinned.
    ///
    /// A skill that differs from its own signature, is revoked or holds a link is rejected all the same.
    pub fn approving(self, approvals: &'a Approvals) -> Self {
        Self { approvals: Some(approvals), ..self }
    }

    /// Reports progress to the observer of `work`, which can stop it. One skill is read on one thread.
    pub fn work(self, work: Work<'a>) -> Self {
        Self { work, ..self }
    }

    /// Reads each file once.
    pub fn verify(&self, folder: impl AsRef<Path>) -> Result<SkillReport, Error> {
        let folder = Folder::open(folder.as_ref())?;
        self.pinned(&folder, self.read(&folder, None)?)
    }

    /// Copies a skill to `out`, unless the action is `block`. What is put in place is the very bytes that were judged.
    ///
    /// It appears whole or not at all, and replaces only a link or another skill, which is kept as the report's
    /// `backup`. It goes by the name of `out`. In no mode is one installed that has no digest.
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
                "It is in place already: verify it there.",
            ));
        }
        let place = out.as_ref().file_name().map(|name| name.to_string_lossy());
        let mut report = Verifier { name: self.name.or(place.as_deref()), ..*self }.read(&folder, Some(&mut staged))?;
        if report.details().digest.is_none() {
            report.details_mut().action = Action::Block;
        }
        // First, so that a lock file that cannot be written leaves nothing installed.
        let mut report = self.pinned(&folder, report)?;
        if report.details().action != Action::Block {
            report.details_mut().backup = staged.commit()?.backup.map(|path| path.to_string_lossy().into_owned());
        }
        Ok(report)
    }

    /// For a host that has the files' digests and no folder. `signature` is the content of the file that
    /// [`signature_file`](super::signature_file) names.
    pub fn verify_listed(
        &self,
        files: impl IntoIterator<Item = (String, Digest)>,
        signature: Option<&[u8]>,
    ) -> SkillReport {
        let files: Digests = files.into_iter().collect();
        let judged = Judged::of(signature.and_then(|bytes| Signature::among(&files, bytes)), self.policy, self.now);
        let content = self.sorter(&judged).sort_listed(&files);
        let as_unsigned =
            self.needs_digest_as_unsigned(&judged).then(|| self.sorter(&Judged::default()).sort_listed(&files));
        self.judge(self.name.unwrap_or_default(), judged, content, as_unsigned.map(Content::into_digest), |_, _| false)
    }

    fn pinned(&self, folder: &Folder, report: SkillReport) -> Result<SkillReport, Error> {
        if let Some((approvals, skill)) = self.approvals.zip(report.proof()) {
            approvals.record(&report.details().name, folder, skill, self.now)?;
        }
        Ok(report)
    }

    fn read(&self, folder: &Folder, mut copy: Option<&mut StagedFolder>) -> Result<SkillReport, Error> {
        let top = folder.list("")?;
        let candidate = signature::read(folder, &top)?;
        let signature = candidate.as_ref().and_then(|(file, bytes)| Signature::new(file, bytes));
        copy.iter_mut().zip(signature).try_for_each(|(copy, signature)| copy.add(signature.file, signature.bytes))?;
        let judged = Judged::of(signature, self.policy, self.now);

        let as_unsigned = self.needs_digest_as_unsigned(&judged).then(|| {
            // This extra reading must not remove bytecode from a folder that is only being copied.
            let sorter = Sorter { judged: &Judged::default(), is_installed: self.is_installed && copy.is_none() };
            sorter.read(folder, folder.list("")?, None, self.work).map(Content::into_digest)
        });
        let mut content = self.sorter(&judged).read(folder, top, copy, self.work)?;
        let stamps = std::mem::take(&mut content.stamps);
        let line_ends = |path: &str, signed| files::differs_in_line_ends(folder, path, stamps[path], signed);
        Ok(self.judge(self.name.unwrap_or(&folder.name()), judged, content, as_unsigned.transpose()?, line_ends))
    }

    fn sorter<'j>(&self, judged: &'j Judged) -> Sorter<'j> {
        Sorter { judged, is_installed: self.is_installed }
    }

    /// Release 0.1.0 took `model.sig` for an ordinary file, and a stored revocation may have the digest that it showed.
    fn needs_digest_as_unsigned(&self, judged: &Judged) -> bool {
        judged.file == Some(MODEL_SIGNATURE_FILE) && !self.policy.trust.revoked.is_empty()
    }

    fn judge(
        &self,
        name: &str,
        judged: Judged,
        content: Content,
        digest_as_unsigned: Option<Digest>,
        line_ends: impl Fn(&str, Digest) -> bool,
    ) -> SkillReport {
        let Content { mut digests, mut tolerated, ignored, unchecked_code, mut faults, .. } = content;
        if judged.trusted().is_none() {
            // No approval covers these, and a stranger's signature vouches for nothing.
            tolerated.extend(digests.keys().filter(|path| TOLERATED.contains(&path.as_str())).cloned());
        }
        let Judged { manifest, signer, mut findings, file: signature } = judged;
        let is_whole = !faults.codes().any(|code| *code == Code::SkillTooLarge);
        let compared = manifest.as_ref().filter(|_| is_whole);
        let changes = compared.map(|signed| compare(signed, &digests, line_ends, &mut findings)).unwrap_or_default();
        faults.extend(check_instructions(&digests, manifest.as_ref()).filter(|_| is_whole));
        findings.extend(unchecked_code.iter().map(|path| python::unchecked(path)));

        // What installers add is no part of the digest, signed or not, so an approval holds wherever the skill goes.
        digests.retain(|path, _| !TOLERATED.contains(&path.as_str()));
        let digest = faults.is_empty().then(|| files::digest_of(&digests));
        let approvals = || self.policy.lock.approvals_of(name, &digests, signature);
        if digest.is_some() && !self.policy.trust.revoked.is_empty() {
            let as_signed = manifest.as_ref().map(|manifest| digest_as_signed(manifest, &digests));
            findings.extend(self.revocation([as_signed, digest, digest_as_unsigned], approvals().collect()));
        }
        findings.extend(faults);
        let status = Status::of(signature.is_some(), &findings);

        let may_be_approved = status <= Status::Untrusted && changes.is_empty();
        let is_being_approved = self.approvals.is_some() && may_be_approved;
        let approved = digest.is_some() && (is_being_approved || approvals().next().is_some());
        let is_unapproved = digest.is_some() && !approved;
        let since_approval =
            if is_unapproved { self.since_approval(name, &digests, &ignored, signature) } else { Vec::new() };
        if approved && may_be_approved {
            findings = Findings::default();
        }
        findings.extend(
            since_approval.iter().map(|change| file_fault(Code::SkillChanged, &change.path, change.since_approval())),
        );

        let action = self.policy.mode.action(findings.is_empty());
        let details = SkillDetails {
            status,
            action,
            name: name.to_owned(),
            digest,
            approved,
            signer,
            signature_file: signature.map(str::to_owned),
            changes,
            since_approval,
            tolerated,
            ignored,
            backup: None,
        };
        let signer = details.signer.as_ref().map(|signer| signer.fingerprint);
        Report::new(findings.into_proof(|| VerifiedSkill { files: digests, signer }), details)
    }

    /// How the files differ from those that are pinned under this name, if any are.
    fn since_approval(&self, name: &str, files: &Digests, ignored: &[String], signature: Option<&str>) -> Vec<Change> {
        let mut changes = self.policy.lock.get(name).map(|pin| files::changes(&pin.files, files)).unwrap_or_default();
        // What was approved before its signer was trusted may have files that are now left out.
        let is_excused = |path: &str| {
            lock::may_be_absent(path, signature) || ignored.iter().any(|left_out| Path::new(path).starts_with(left_out))
        };
        changes.retain(|Change { path, change }| *change != ChangeKind::Missing || !is_excused(path));
        changes
    }

    /// A skill is revoked under any digest that it goes by, and with the key that had signed it when it was approved.
    fn revocation(&self, digests: [Option<Digest>; 3], approvals: Vec<&Approval>) -> Option<Reason> {
        let is_revoked = |digest: &Digest| self.policy.trust.revoked.contains(digest);
        let mut digests = digests.into_iter().flatten().chain(approvals.iter().map(|approval| approval.digest));
        if let Some(digest) = digests.find(is_revoked) {
            return Some(Reason::new(Code::SkillRevoked, "This very skill has been revoked.").found(digest));
        }
        let key = approvals.into_iter().filter_map(|approval| approval.signer).find(is_revoked)?;
        let message = "The key that had signed it when it was approved has been revoked.";
        Some(Reason::new(Code::SkillRevoked, message).found(key))
    }
}

/// The digest that the skill has for someone who trusts its signer.
fn digest_as_signed(manifest: &Manifest, files: &Digests) -> Digest {
    let mut files = files.clone();
    files.retain(|path, _| !manifest.ignores(path));
    files::digest_of(&files)
}

/// How the files differ from those that were signed, with a reason for each.
fn compare(
    signed: &Manifest,
    files: &Digests,
    line_ends: impl Fn(&str, Digest) -> bool,
    findings: &mut Findings,
) -> Vec<Change> {
    let mut changes = files::changes(&signed.files, files);
    changes.retain(|Change { path, change }| *change != ChangeKind::Added || !signed.ignores(path));
    for change in &changes {
        if findings.has_room_for(&change.code()) {
            findings.push(change.reason(|path| line_ends(path, signed.files[path])));
        }
    }
    changes
}

/// One that was signed and is missing has a reason of its own.
fn check_instructions(files: &Digests, manifest: Option<&Manifest>) -> Option<Reason> {
    let mut paths = files.keys().chain(manifest.into_iter().flat_map(|manifest| manifest.files.keys()));
    (!paths.any(|path| path.eq_ignore_ascii_case(INSTRUCTIONS)))
        .then(|| Reason::new(Code::SkillNoInstructions, "The folder has no SKILL.md at its top."))
}
