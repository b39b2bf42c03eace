//! The verdict on a skill.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::files::is_in_git_folder;
use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{ChangeKind, Code, Digest, Reason, Report};

/// A skill is accepted if it is `verified`, or if a person has approved these very files.
pub type SkillReport = Report<VerifiedSkill, SkillDetails>;

choices! {
    /// What a skill's signature comes to. Of several, the last one counts, but an unknown signer's changed files leave it `untrusted`.
    #[schemars(rename = "SkillStatus")]
    pub enum Status {
        /// A trusted signer signed exactly these files.
        Verified = "verified",
        /// It has no signature.
        Unsigned = "unsigned",
        /// It has one, but no trusted signer is known to stand behind all of its code.
        Untrusted = "untrusted",
        /// The files or the signature are not as they were signed.
        Tampered = "tampered",
        /// Its signer, or this very skill, is revoked.
        Revoked = "revoked",
    }
}

impl Status {
    pub(super) fn of(is_signed: bool, findings: &Findings) -> Self {
        let is_a_strangers = findings.codes().any(|code| *code == Code::SkillUnknownSigner);
        let worst = findings.codes().map(|code| Self::after(code, is_a_strangers)).max().unwrap_or(Self::Verified);
        if is_signed || worst == Self::Revoked { worst } else { Self::Unsigned }
    }

    fn after(code: &Code, is_a_strangers: bool) -> Self {
        match code {
            Code::SkillRevoked => Self::Revoked,
            // A stranger's list of files is no evidence of what the skill should be.
            Code::SkillFileChanged | Code::SkillFileAdded | Code::SkillFileMissing if is_a_strangers => Self::Untrusted,
            Code::SkillUnknownSigner
            | Code::SkillKeyless
            | Code::SkillUnsupported
            | Code::SkillUncheckedCode
            | Code::SkillCertificateExpired
            | Code::SkillCertificatePurpose
            | Code::SkillCertificateNotCa => Self::Untrusted,
            _ => Self::Tampered,
        }
    }
}

choices! {
    /// What the policy's mode makes of the verdict.
    #[schemars(rename = "SkillAction")]
    pub enum Action {
        /// Let it be used.
        Allow = "allow",
        /// Tell the person, and let it be used.
        Warn = "warn",
        /// Do not.
        Block = "block",
    }
}

/// One file that differs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "SkillChange")]
#[non_exhaustive]
pub struct Change {
    /// Within the skill.
    pub path: String,
    /// How.
    pub change: ChangeKind,
}

impl Change {
    pub(super) fn code(&self) -> Code {
        match self.change {
            ChangeKind::Changed => Code::SkillFileChanged,
            ChangeKind::Added => Code::SkillFileAdded,
            ChangeKind::Missing => Code::SkillFileMissing,
        }
    }

    /// Against a signature. `line_ends` says whether a changed file differs in nothing else.
    pub(super) fn against_signature(&self, line_ends: impl Fn(&str) -> bool) -> Reason {
        let reason = |fault| Reason::about_file(self.code(), &self.path, fault);
        match self.change {
            ChangeKind::Changed if line_ends(&self.path) => reason("is not as it was signed")
                .hint("Only its line ends differ (CRLF and LF). Git's core.autocrlf or an editor does that: get it again without."),
            ChangeKind::Changed => reason("is not as it was signed"),
            ChangeKind::Added => reason("was not signed"),
            ChangeKind::Missing => reason("was signed, and is missing"),
        }
    }

    /// The reason for a file that differs from the approved one.
    pub(super) fn against_approval(&self) -> Reason {
        let predicate = match self.change {
            ChangeKind::Changed => "has changed since the skill was approved",
            ChangeKind::Added => "was added after the skill was approved",
            ChangeKind::Missing => "has gone since the skill was approved",
        };
        Reason::about_file(Code::SkillChanged, &self.path, predicate)
    }
}

/// Who a signature says made it. That is only a claim unless the status is `verified`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "SkillSigner")]
#[non_exhaustive]
pub struct Signer {
    /// The SHA-256 of the public key's PEM.
    pub fingerprint: Digest,
    /// The subject of its certificate, if it has one.
    pub name: Option<String>,
}

/// What verifying a skill found out, whatever the verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Skill")]
#[non_exhaustive]
pub struct SkillDetails {
    /// Of its signature.
    pub status: Status,
    /// What a host should do with it.
    pub action: Action,
    /// What it goes by in a lock file: its folder's name, unless another was given.
    pub name: String,
    /// Of its files' names and contents. Null if the folder holds what cannot be covered, such as a link.
    #[schemars(extend("x-if-accepted" = true))]
    pub digest: Option<Digest>,
    /// The lock file has that digest.
    pub approved: bool,
    /// Who signed it.
    pub signer: Option<Signer>,
    /// The name of its signature, if it has one: `skill.oms.sig` or `model.sig`.
    pub signature_file: Option<String>,
    /// Each file that is not as it was signed.
    pub changes: Vec<Change>,
    /// Each file that is not as it was approved under this name.
    pub since_approval: Vec<Change>,
    /// Of the four files that installers add, those that no trusted signer signed. Unsigned ones are not installed.
    pub tolerated: Vec<String>,
    /// What the signature leaves out, and the bytecode that was cleared from an installed copy. Neither is installed.
    pub ignored: Vec<String>,
    /// After an install, where the folder or link that it replaced is kept, as an absolute path.
    pub backup: Option<String>,
}

impl SkillDetails {
    /// Whether approving the skill would get it accepted. It would not if the skill is revoked, differs from its own
    /// signature, or has no digest.
    pub fn may_be_approved(&self) -> bool {
        self.digest.is_some() && !self.is_refused_outright()
    }

    /// Whether the skill is approved, and nothing overrules that approval.
    pub fn approval_counts(&self) -> bool {
        self.approved && self.may_be_approved()
    }

    /// The files and folders that neither a signature nor an approval covers: installer metadata, whatever the
    /// signature leaves out, and the signature itself.
    pub fn unchecked_paths(&self) -> impl Iterator<Item = &str> {
        self.tolerated.iter().chain(&self.ignored).chain(&self.signature_file).map(String::as_str)
    }

    /// The unchecked content that an installer would bring along if it copied the whole folder. Git's own folder is
    /// not listed, because no framework loads anything from it.
    pub fn unchecked_when_copied(&self) -> impl Iterator<Item = &str> {
        self.ignored.iter().map(String::as_str).filter(|path| !is_in_git_folder(path))
    }

    pub(crate) fn is_refused_outright(&self) -> bool {
        is_refused_outright(self.status, &self.changes)
    }
}

/// Whether a skill is revoked or differs from its own signature, which no approval can excuse.
pub(super) fn is_refused_outright(status: Status, changes: &[Change]) -> bool {
    status > Status::Untrusted || !changes.is_empty()
}

/// Proof that the files that were read were signed by a trusted signer, or approved.
///
/// It says nothing of the same folder read a second time. To use the files, install them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VerifiedSkill {
    pub(super) files: BTreeMap<String, Digest>,
    pub(super) signer: Option<Digest>,
}

impl VerifiedSkill {
    /// Each file that the digest covers, by its path.
    pub fn files(&self) -> &BTreeMap<String, Digest> {
        &self.files
    }
}
