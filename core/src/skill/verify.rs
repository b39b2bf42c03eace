//! Judging a skill: its signature, its files, and whether a person has approved them.

use std::path::Path;

use super::files::{self, Digests, Listing, TOLERATED, file_fault};
use super::signer::Judged;
use super::statement::Manifest;
use super::{
    Action, Approvals, Change, INSTRUCTIONS, MAX_SIGNATURE_BYTES, Policy, SIGNATURE_FILE, SkillDetails, SkillReport,
    Status, VerifiedSkill,
};
use crate::fs::{self, Folder, Found, IfExists, Kind, StagedFolder};
use crate::report::Findings;
use crate::{ChangeKind, Code, Digest, Error, Reason, Report, Timestamp};

/// Judges skills against a policy.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Verifier<'a> {
    policy: &'a Policy,
    now: Timestamp,
    name: Option<&'a str>,
    is_installed: bool,
    approvals: Option<&'a Approvals>,
}

/// A skill's files, sorted by what becomes of them.
#[derive(Default)]
struct Content {
    /// All that are not below, the four that installers add among them if they are signed.
    digests: Digests,
    tolerated: Vec<String>,
    ignored: Vec<String>,
    faults: Findings,
}

impl<'a> Verifier<'a> {
    /// At the moment `now`, which is when certificates must be valid.
    pub fn new(policy: &'a Policy, now: Timestamp) -> Self {
        Self { policy, now, name: None, is_installed: false, approvals: None }
    }

    /// Looks the skill up in the lock file under this name, in place of its folder's.
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Says that the folder is a copy in use, where running the skill may have left Python's bytecode.
    pub fn installed(self, is_installed: bool) -> Self {
        Self { is_installed, ..self }
    }

    /// Says that a person approves whatever files are found, and has them pinned.
    ///
    /// A skill that differs from its own signature, is revoked or holds a link is rejected all the same.
    pub fn approving(self, approvals: &'a Approvals) -> Self {
        Self { approvals: Some(approvals), ..self }
    }

    /// Reads each file once.
    pub fn verify(&self, folder: impl AsRef<Path>) -> Result<SkillReport, Error> {
        let folder = Folder::open(folder.as_ref())?;
        self.pinned(&folder, self.read(&folder, None)?)
    }

    /// Copies a skill to `out`, unless the action is `block`. What is put in place is the very bytes that were judged.
    ///
    /// It appears whole or not at all, and replaces only another skill. It goes by the name of `out`.
    /// In no mode is one installed that has no digest.
    pub fn install(
        &self,
        folder: impl AsRef<Path>,
        out: impl AsRef<Path>,
        if_exists: IfExists,
    ) -> Result<SkillReport, Error> {
        let mut staged =
            StagedFolder::new(out.as_ref(), if_exists, |earlier| fs::is_file(&earlier.join(INSTRUCTIONS)))?;
        let folder = Folder::open(folder.as_ref())?;
        if staged.would_delete(&folder.path_of("")) {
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
        let report = self.pinned(&folder, report)?;
        if report.details().action != Action::Block {
            staged.commit()?;
        }
        Ok(report)
    }

    /// For a host that has the files' digests and no folder. `signature` is the content of [`SIGNATURE_FILE`].
    pub fn verify_listed(
        &self,
        files: impl IntoIterator<Item = (String, Digest)>,
        signature: Option<&[u8]>,
    ) -> SkillReport {
        let (judged, mut content) = (Judged::of(signature, self.policy, self.now), Content::default());
        for (path, digest) in files.into_iter().filter(|(path, _)| path != SIGNATURE_FILE) {
            if self.leaves_out(&judged, &path) {
                content.ignored.push(path);
            } else if is_tolerated(&judged, &path) {
                content.tolerated.push(path);
            } else {
                content.digests.insert(path, digest);
            }
        }
        self.judge(self.name.unwrap_or_default(), signature.is_some(), judged, content, |_, _| false)
    }

    fn pinned(&self, folder: &Folder, report: SkillReport) -> Result<SkillReport, Error> {
        if let Some((approvals, skill)) = self.approvals.zip(report.proof()) {
            approvals.record(&report.details().name, folder, skill, self.now)?;
        }
        Ok(report)
    }

    fn read(&self, folder: &Folder, mut staged: Option<&mut StagedFolder>) -> Result<SkillReport, Error> {
        let mut top = folder.list("")?;
        let is_the_signature = |found: &Found| found.path == SIGNATURE_FILE && matches!(found.kind, Kind::File(_));
        let signature = match top.iter().position(is_the_signature).map(|at| top.remove(at).kind) {
            Some(Kind::File(stamp)) => Some(folder.read_past(SIGNATURE_FILE, stamp, MAX_SIGNATURE_BYTES)?),
            _ => None,
        };
        staged.iter_mut().zip(&signature).try_for_each(|(staged, signature)| staged.add(SIGNATURE_FILE, signature))?;
        let judged = Judged::of(signature.as_deref(), self.policy, self.now);

        let Listing { files, left_out, faults } = Listing::of(folder, top, |path| self.leaves_out(&judged, path))?;
        let mut content = Content { ignored: left_out, faults, ..Content::default() };
        for (path, stamp) in &files {
            if is_tolerated(&judged, path) {
                content.tolerated.push(path.clone());
                continue;
            }
            if let Some(staged) = &mut staged {
                staged.create(path)?;
                stamp.is_executable.then(|| staged.make_executable()).transpose()?;
            }
            let digest = folder
                .digest(path, *stamp, |_, piece| staged.iter_mut().try_for_each(|staged| staged.append(piece)))?;
            content.digests.insert(path.clone(), digest);
        }
        let own_name = folder.name();
        let line_ends = |path: &str, signed| files::differs_in_line_ends(folder, path, files[path], signed);
        Ok(self.judge(self.name.unwrap_or(&own_name), signature.is_some(), judged, content, line_ends))
    }

    /// Only a trusted signer can leave files out of the digest. Else anyone could add to an approved skill, and sign it.
    fn leaves_out(&self, judged: &Judged, path: &str) -> bool {
        let is_signed = || judged.manifest.as_ref().is_some_and(|manifest| manifest.covers(path));
        let is_litter =
            judged.trusted().map_or(path == ".git" || path.starts_with(".git/"), |manifest| manifest.ignores(path));
        (is_litter || (self.is_installed && files::is_bytecode(path))) && !is_signed()
    }

    fn judge(
        &self,
        name: &str,
        is_signed: bool,
        judged: Judged,
        content: Content,
        line_ends: impl Fn(&str, Digest) -> bool,
    ) -> SkillReport {
        let Content { mut digests, mut tolerated, ignored, mut faults } = content;
        if judged.trusted().is_none() {
            // No approval covers these, and a stranger's signature vouches for nothing.
            tolerated.extend(digests.keys().filter(|path| TOLERATED.contains(&path.as_str())).cloned());
        }
        let Judged { manifest, signer, mut findings } = judged;
        let is_whole = !faults.codes().any(|code| *code == Code::SkillTooLarge);
        let compared = manifest.as_ref().filter(|_| is_whole);
        let changes = compared.map(|signed| compare(signed, &digests, line_ends, &mut findings)).unwrap_or_default();
        faults.extend(check_instructions(&digests, manifest.as_ref()).filter(|_| is_whole));

        // What installers add is no part of the digest, signed or not, so an approval holds wherever the skill goes.
        digests.retain(|path, _| !TOLERATED.contains(&path.as_str()));
        let digest = faults.is_empty().then(|| files::digest_of(&digests));
        findings.extend(digest.and_then(|digest| self.revocation(digest, &digests, manifest.as_ref())));
        findings.extend(faults);
        let status = Status::of(is_signed, &findings);

        let may_be_approved = status <= Status::Untrusted && changes.is_empty();
        let is_approvable = self.approvals.is_some() && may_be_approved;
        let approved = digest.is_some_and(|digest| is_approvable || self.policy.lock.has(name, digest));
        let is_unapproved = digest.is_some() && !approved;
        let since_approval = if is_unapproved { self.since_approval(name, &digests, &ignored) } else { Vec::new() };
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
            changes,
            since_approval,
            tolerated,
            ignored,
        };
        let signer = details.signer.as_ref().map(|signer| signer.fingerprint);
        Report::new(findings.into_proof(|| VerifiedSkill { files: digests, signer }), details)
    }

    /// How the files differ from those that are pinned under this name, if any are.
    fn since_approval(&self, name: &str, files: &Digests, ignored: &[String]) -> Vec<Change> {
        let mut changes = self.policy.lock.get(name).map(|pin| files::changes(&pin.files, files)).unwrap_or_default();
        // What was approved before its signer was trusted may have files that are now left out.
        changes.retain(|change| !ignored.iter().any(|left_out| Path::new(&change.path).starts_with(left_out)));
        changes
    }

    /// Holds for one who does not trust the signer and so has another digest, and after the signature has been removed.
    fn revocation(&self, digest: Digest, files: &Digests, manifest: Option<&Manifest>) -> Option<Reason> {
        let revoked = Some(&self.policy.trust.revoked).filter(|revoked| !revoked.is_empty())?;
        let as_signed = manifest.map(|manifest| {
            let mut files = files.clone();
            files.retain(|path, _| manifest.covers(path) || !manifest.ignores(path));
            files::digest_of(&files)
        });
        if let Some(digest) = as_signed.into_iter().chain([digest]).find(|digest| revoked.contains(digest)) {
            return Some(Reason::new(Code::SkillRevoked, "This very skill has been revoked.").found(digest));
        }
        let key = self.policy.lock.signers_of(digest).find(|key| revoked.contains(key))?;
        Some(
            Reason::new(Code::SkillRevoked, "The key that had signed it when it was approved has been revoked.")
                .found(key),
        )
    }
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

fn is_tolerated(judged: &Judged, path: &str) -> bool {
    TOLERATED.contains(&path) && judged.manifest.as_ref().is_none_or(|manifest| !manifest.files.contains_key(path))
}
