//! The verdict on a skill.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::files::is_in_git_folder;
use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{ChangeKind, Code, Digest, Reason, Report};

/// The verdict on a skill. It is accepted if its status is `verified`, or if a person has approved exactly these files.
pub type SkillReport = Report<VerifiedSkill, SkillDetails>;

choices! {
    /// The state of a skill's signature. If several apply, the most severe is given, which is the last in this list.
    /// Files that differ from an unknown signer's signature give `untrusted`.
    #[schemars(rename = "SkillStatus")]
    pub enum Status {
        /// A trusted signer signed exactly these files.
        Verified = "verified",
        /// The skill has no signature.
        Unsigned = "unsigned",
        /// The skill is signed, but no trusted signer is known to cover all of its code.
        Untrusted = "untrusted",
        /// The files or the signature have changed since signing.
        Tampered = "tampered",
        /// The signer's key, or the skill's own digest, is revoked.
        Revoked = "revoked",
    }
}

impl Status {
    pub(super) fn of(is_signed: bool, findings: &Findings) -> Self {
        let is_signer_unknown = findings.has(&Code::SkillUnknownSigner);
        let worst = findings.codes().map(|code| Self::after(code, is_signer_unknown)).max().unwrap_or(Self::Verified);
        if is_signed || worst == Self::Revoked { worst } else { Self::Unsigned }
    }

    fn after(code: &Code, is_signer_unknown: bool) -> Self {
        match code {
            Code::SkillRevoked => Self::Revoked,
            // An unknown signer's list of files is no evidence of what the skill should contain.
            Code::SkillFileChanged | Code::SkillFileAdded | Code::SkillFileMissing if is_signer_unknown => {
                Self::Untrusted
            }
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
    /// What a host should do with a skill, given the verdict and the policy's mode.
    #[schemars(rename = "SkillAction")]
    pub enum Action {
        /// Let the skill be used.
        Allow = "allow",
        /// Warn the user, and let the skill be used.
        Warn = "warn",
        /// Do not let the skill be used.
        Block = "block",
    }
}

/// One file that differs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "SkillChange")]
#[non_exhaustive]
pub struct Change {
    /// The file's path within the skill.
    pub path: String,
    /// How the file differs.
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

    /// The reason for a file that differs from the signed one. `line_ends` says whether only its line ends differ.
    pub(super) fn against_signature(&self, line_ends: impl Fn(&str) -> bool) -> Reason {
        let reason = |description| Reason::about_file(self.code(), &self.path, description);
        match self.change {
            ChangeKind::Changed if line_ends(&self.path) => reason("is not as it was signed")
                .hint("Only its line ends differ (CRLF and LF). Git's core.autocrlf or an editor converts them. Fetch the skill again with that turned off."),
            ChangeKind::Changed => reason("is not as it was signed"),
            ChangeKind::Added => reason("was not signed"),
            ChangeKind::Missing => reason("was signed, and is missing"),
        }
    }

    /// The reason for a file that differs from the approved one.
    pub(super) fn against_approval(&self) -> Reason {
        let description = match self.change {
            ChangeKind::Changed => "has changed since the skill was approved",
            ChangeKind::Added => "was added after the skill was approved",
            ChangeKind::Missing => "was removed after the skill was approved",
        };
        Reason::about_file(Code::SkillChanged, &self.path, description)
    }
}

/// The signer that a signature names. It is only a claim unless the status is `verified`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "SkillSigner")]
#[non_exhaustive]
pub struct Signer {
    /// The SHA-256 of the public key's PEM.
    pub fingerprint: Digest,
    /// The subject of the signer's certificate, if there is one.
    pub name: Option<String>,
}

/// The result of verifying a skill.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Skill")]
#[non_exhaustive]
pub struct SkillDetails {
    /// The state of the skill's signature.
    pub status: Status,
    /// What a host should do with the skill.
    pub action: Action,
    /// The skill's name in a lock file: its folder's name, unless another was given.
    pub name: String,
    /// The digest of the files' names and contents. Null if the folder holds something that cannot be covered, such as
    /// a link.
    #[schemars(extend("x-if-accepted" = true))]
    pub digest: Option<Digest>,
    /// Whether the lock file has an approval for these files. It does not count if the skill is tampered with or
    /// revoked.
    pub approved: bool,
    /// The signer that the signature names, if any.
    pub signer: Option<Signer>,
    /// The signature's file name, if there is one: `skill.oms.sig` or `model.sig`.
    pub signature_file: Option<String>,
    /// The files that differ from the signature.
    pub changes: Vec<Change>,
    /// The files that differ from the approval under this name.
    pub since_approval: Vec<Change>,
    /// Installer metadata, such as `_meta.json`, that no trusted signer signed. Unsigned metadata is not installed.
    pub tolerated: Vec<String>,
    /// The paths that the signature leaves out, and the bytecode that was removed from an installed copy. Neither is
    /// installed.
    pub ignored: Vec<String>,
    /// The absolute path of the backup, if an install replaced a folder or link.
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
/// The folder may change after it is read. To use the files, install the skill, which verifies what it copies.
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
