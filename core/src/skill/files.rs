//! A skill's files, as paths and digests.

use std::collections::BTreeMap;

use super::Change;
use crate::{Digest, change};

pub(super) const SKILL_CARD: &str = "skill-card.md";
/// Installer metadata: the files that installers add to a skill.
pub(super) const INSTALLER_METADATA: [&str; 4] =
    [".clawhub/origin.json", ".openclaw/source-origin.json", "_meta.json", SKILL_CARD];

/// File digests by path, with `/` between the parts of a path.
pub(super) type Digests = BTreeMap<String, Digest>;

/// The target of each symbolic link, by path.
pub(super) type Links = BTreeMap<String, String>;

/// The last part of a path.
pub(super) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn is_plain_path(path: &str) -> bool {
    let is_a_drive = matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    !is_a_drive
        && !path.contains(|c: char| c == '\\' || c.is_control())
        && path.split('/').all(|part| !["", ".", ".."].contains(&part))
}

pub(super) fn is_in_git_folder(path: &str) -> bool {
    path.split('/').next() == Some(".git")
}

/// The digest of a skill that has only files. Unlike the signature format's own digest, it covers the names too.
pub(super) fn digest_of(files: &Digests) -> Digest {
    Digest::labelled("clawmark.skill.v1", files)
}

/// The differences, sorted by path.
pub(super) fn changes(before: &Digests, now: &Digests) -> Vec<Change> {
    change::changes(before, now).into_iter().map(|(path, change)| Change { path: path.to_owned(), change }).collect()
}
