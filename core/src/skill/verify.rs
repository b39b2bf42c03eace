//! Judging a skill: its signature, its files, and whether a person has approved them.

use std::path::Path;

use super::content::{Classifier, Content};
use super::files::{self, Digests, INSTALLER_METADATA};
use super::report::is_refused_outright;
use super::signature::Signature;
use super::signer::CheckedSignature;
use super::statement::Manifest;
use super::{
    Approval, Change, INSTRUCTIONS, MODEL_SIGNATURE_FILE, Policy, SkillDetails, SkillReport, Status, VerifiedSkill,
    lock, runnable,
};
use crate::report::Findings;
use crate::{ChangeKind, Code, Digest, Reason, Report, Timestamp, Work};

/// Verifies skills against a policy.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Verifier<'a> {
    pub(super) policy: &'a Policy,
    pub(super) now: Timestamp,
    pub(super) name: Option<&'a str>,
    pub(super) is_installed: bool,
    pub(super) is_approving: bool,
    #[cfg(feature = "fs")]
    pub(super) approvals: Option<&'a super::Approvals>,
    pub(super) work: Work<'a>,
}

impl<'a> Verifier<'a> {
    /// A verifier for this policy. Certificates must be valid at `now`.
    pub fn new(policy: &'a Policy, now: Timestamp) -> Self {
        Self {
            policy,
            now,
            name: None,
            is_installed: false,
            is_approving: false,
            #[cfg(feature = "fs")]
            approvals: None,
            work: Work::default(),
        }
    }

    /// Looks the skill up in the lock file under this name, instead of its folder's name.
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Treats the folder as an installed copy, in which no unchecked code may be able to run.
    ///
    /// Verifying then removes the bytecode in `__pycache__`, which Python writes again, and rejects the skill if some
    /// cannot be removed. Code among the files that a signer left out needs an approval.
    pub fn installed(self, is_installed: bool) -> Self {
        Self { is_installed, ..self }
    }

    /// Reports progress to the observer of `work`, which can stop it. One skill is read on one thread.
    pub fn work(self, work: Work<'a>) -> Self {
        Self { work, ..self }
    }

    /// Verifies a skill from the digests of its files, for a host that has no folder. `signature` is the content of the
    /// file that [`signature_file`](super::signature_file) names.
    pub fn verify_listed(
        &self,
        files: impl IntoIterator<Item = (String, Digest)>,
        signature: Option<&[u8]>,
    ) -> SkillReport {
        let files: Digests = files.into_iter().collect();
        let checked =
            CheckedSignature::of(signature.and_then(|bytes| Signature::among(&files, bytes)), self.policy, self.now);
        let content = self.classifier(&checked).classify_listed(&files);
        let as_unsigned = self
            .needs_digest_as_unsigned(&checked)
            .then(|| self.classifier(&CheckedSignature::default()).classify_listed(&files));
        self.judge(self.name.unwrap_or_default(), checked, content, as_unsigned.map(Content::into_digest), |_, _| false)
    }

    /// The verdict, once the signature has been checked and the files have been hashed.
    ///
    /// `line_ends` says whether a file would have the given digest with other line ends.
    pub(super) fn judge(
        &self,
        name: &str,
        checked: CheckedSignature,
        mut content: Content,
        digest_as_unsigned: Option<Digest>,
        line_ends: impl Fn(&str, Digest) -> bool,
    ) -> SkillReport {
        let tolerated = content.take_tolerated(&checked);
        let CheckedSignature { manifest, signer, mut findings, file: signature_file } = checked;
        let (manifest, is_complete) = (manifest.as_ref(), content.is_complete());
        let Content { digests: mut files, ignored, unchecked_code, findings: mut uncoverable, .. } = content;

        // 1. The files must be those that were signed, with instructions among them and no code left out.
        let compared = manifest.filter(|_| is_complete).map(|signed| compare(signed, &files, line_ends, &mut findings));
        let changes = compared.unwrap_or_default();
        uncoverable.extend(check_instructions(&files, manifest).filter(|_| is_complete));
        findings.extend(unchecked_code.iter().map(|path| runnable::unchecked(path)));

        // 2. The digest leaves out installer metadata, so that an approval holds wherever the skill is installed.
        files.retain(|path, _| !INSTALLER_METADATA.contains(&path.as_str()));
        let digest = uncoverable.is_empty().then(|| files::digest_of(&files));
        let approvals = || self.policy.lock.approvals_of(name, &files, signature_file);

        // 3. The skill must not be revoked, under any digest that it is known by.
        if digest.is_some() && !self.policy.trust.revoked.is_empty() {
            let as_signed = manifest.into_iter().flat_map(|manifest| digests_as_signed(manifest, &files));
            let digests = as_signed.chain(digest).chain(digest_as_unsigned);
            findings.extend(self.check_unrevoked(digests, approvals().collect()));
        }
        findings.extend(uncoverable);
        let status = Status::of(signature_file.is_some(), &findings);

        // 4. An approval of these exact files makes up for a missing or untrusted signature, and for nothing worse.
        let is_excusable = !is_refused_outright(status, &changes);
        let approved = digest.is_some() && (self.is_approving && is_excusable || approvals().next().is_some());
        if approved && is_excusable {
            findings = Findings::default();
        }

        // 5. If other files were approved under this name, the skill is rejected, even with a trusted signature.
        let since_approval = match digest.is_some() && !approved {
            true => self.since_approval(name, &files, &ignored, signature_file),
            false => Vec::new(),
        };
        findings.extend(since_approval.iter().map(Change::against_approval));

        let proof = VerifiedSkill { files, signer: signer.as_ref().map(|signer| signer.fingerprint) };
        let details = SkillDetails {
            status,
            action: self.policy.mode.action(findings.is_empty()),
            name: name.to_owned(),
            digest,
            approved,
            signer,
            signature_file: signature_file.map(str::to_owned),
            changes,
            since_approval,
            tolerated,
            ignored,
            backup: None,
        };
        Report::new(findings.into_proof(|| proof), details)
    }

    pub(super) fn classifier<'j>(&self, checked: &'j CheckedSignature) -> Classifier<'j> {
        Classifier { checked, is_installed: self.is_installed }
    }

    /// Whether to also compute the digest that release 0.1.0 showed, which a stored revocation may name. That release
    /// treated `model.sig` as an ordinary file.
    pub(super) fn needs_digest_as_unsigned(&self, checked: &CheckedSignature) -> bool {
        checked.file == Some(MODEL_SIGNATURE_FILE) && !self.policy.trust.revoked.is_empty()
    }

    /// How the files differ from those that are pinned under this name, if any are.
    fn since_approval(&self, name: &str, files: &Digests, ignored: &[String], signature: Option<&str>) -> Vec<Change> {
        let mut changes = self.policy.lock.get(name).map(|pin| files::changes(&pin.files, files)).unwrap_or_default();
        // A skill that was approved before its signer was trusted may have pinned files that the signature now leaves
        // out.
        let is_excused = |path: &str| {
            lock::may_be_absent(path, signature) || ignored.iter().any(|left_out| Path::new(path).starts_with(left_out))
        };
        changes.retain(|Change { path, change }| *change != ChangeKind::Missing || !is_excused(path));
        changes
    }

    /// Rejects a skill if one of its digests is revoked, or the key that had signed it when it was approved.
    fn check_unrevoked(&self, digests: impl Iterator<Item = Digest>, approvals: Vec<&Approval>) -> Option<Reason> {
        let is_revoked = |digest: &Digest| self.policy.trust.revoked.contains(digest);
        let mut digests = digests.chain(approvals.iter().map(|approval| approval.digest));
        if let Some(digest) = digests.find(is_revoked) {
            return Some(Reason::new(Code::SkillRevoked, "This skill has been revoked by its digest.").found(digest));
        }
        let key = approvals.into_iter().filter_map(|approval| approval.signer).find(is_revoked)?;
        let message = "The key that had signed the skill when it was approved has been revoked.";
        Some(Reason::new(Code::SkillRevoked, message).found(key))
    }
}

/// The digests that a signed skill goes by. They depend on whether its signer is trusted, and so can leave files out,
/// and on whether its signed bytecode has been removed.
fn digests_as_signed(manifest: &Manifest, files: &Digests) -> Vec<Digest> {
    let caches: Digests = manifest.files.clone().into_iter().filter(|(path, _)| runnable::is_cache(path)).collect();
    let (mut with_caches, mut without_caches) = (files.clone(), files.clone());
    without_caches.retain(|path, _| !caches.contains_key(path));
    with_caches.extend(caches);
    let both = |mut files: Digests| {
        let untrusted = files::digest_of(&files);
        files.retain(|path, _| !manifest.ignores(path));
        [files::digest_of(&files), untrusted]
    };
    [files.clone(), with_caches, without_caches].into_iter().flat_map(both).collect()
}

/// Returns how the files differ from those that were signed, and adds a reason for each difference.
fn compare(
    signed: &Manifest,
    files: &Digests,
    line_ends: impl Fn(&str, Digest) -> bool,
    findings: &mut Findings,
) -> Vec<Change> {
    let mut changes = files::changes(&signed.files, files);
    changes.retain(|Change { path, change }| match change {
        ChangeKind::Added => !signed.ignores(path),
        // Python makes a cache again from the source, which is checked.
        ChangeKind::Missing => !runnable::is_cache(path),
        _ => true,
    });
    for change in &changes {
        if findings.has_room_for(&change.code()) {
            findings.push(change.against_signature(|path| line_ends(path, signed.files[path])));
        }
    }
    changes
}

/// Requires a `SKILL.md`. One that was signed and is now missing is reported by [`compare`] instead.
fn check_instructions(files: &Digests, manifest: Option<&Manifest>) -> Option<Reason> {
    let mut paths = files.keys().chain(manifest.into_iter().flat_map(|manifest| manifest.files.keys()));
    (!paths.any(|path| path.eq_ignore_ascii_case(INSTRUCTIONS)))
        .then(|| Reason::new(Code::SkillNoInstructions, "The folder has no SKILL.md at its top."))
}
