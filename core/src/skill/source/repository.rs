//! Writing one skill out of a commit. Git checks nothing out, so no filter, hook or setting of its touches the bytes.

use super::fetcher::{EntryKind, Repository, TreeEntry};
use crate::bundle::layout::within;
use crate::fs::FolderWriter;
use crate::report::{EarlyExit, Findings};
use crate::skill::files::{is_plain_path, leaves_skill};
use crate::skill::size::{Amount, OWN_LIMIT, check_lowered, too_large};
use crate::skill::{Verifier, litter};
use crate::{Code, Error, Reason};

const MAX_LINK_BYTES: u64 = 4096;

/// A skill's files in a commit, each under its path in the skill.
#[derive(Default)]
pub(super) struct SkillTree<'r> {
    files: Vec<(&'r str, &'r TreeEntry)>,
    links: Vec<(&'r str, String)>,
    pub(super) submodules: Vec<String>,
}

impl<'r> SkillTree<'r> {
    /// Lists the skill in `folder`, and holds it to the rules for names, links and sizes.
    pub(super) fn of(repository: &'r dyn Repository, folder: &str, verifier: &Verifier<'_>) -> Result<Self, EarlyExit> {
        let (mut tree, mut findings) = (Self::default(), Findings::default());
        for entry in repository.entries() {
            let Some(path) = (if folder.is_empty() { Some(&*entry.path) } else { within(folder, &entry.path) }) else {
                continue;
            };
            match entry.kind {
                // Finder's icon file is the one kind of litter whose name is not plain.
                _ if !is_safe(path) && litter::is_likely(path) => {}
                _ if !is_safe(path) => {
                    findings.push(Reason::about_file(Code::SkillUnsafePath, path, "is not a plain name"));
                }
                EntryKind::Submodule => tree.submodules.push(path.to_owned()),
                EntryKind::File | EntryKind::Executable => tree.files.push((path, entry)),
                EntryKind::Link => findings.extend(tree.add_link(repository, path, entry)?),
            }
        }
        let paths: Vec<_> = tree.files.iter().map(|(path, _)| *path).collect();
        let amount = Amount { entries: paths.len() + tree.links.len(), bytes: tree.size() };
        findings.extend(amount.exceeds(OWN_LIMIT).then(too_large));
        findings.extend(check_lowered(verifier.limits, &paths, amount.bytes).err());
        Ok(findings.into_proof(|| tree)?)
    }

    pub(super) fn size(&self) -> u64 {
        self.files.iter().fold(0, |sum, (_, entry)| sum.saturating_add(entry.size))
    }

    pub(super) fn write(&self, repository: &dyn Repository, out: &mut FolderWriter) -> Result<(), Error> {
        for (path, entry) in &self.files {
            out.create(path)?;
            repository.read(entry, &mut |piece| out.append(piece))?;
            if entry.kind == EntryKind::Executable {
                out.make_executable()?;
            }
        }
        // Links come last, so that nothing is written through one.
        self.links.iter().try_for_each(|(path, target)| out.link(path, target))
    }

    /// A link to a file elsewhere in the commit, such as a shared licence, becomes that file. No other link may leave the
    /// skill, since it could lead to one of the user's own files.
    fn add_link(
        &mut self,
        repository: &'r dyn Repository,
        path: &'r str,
        link: &TreeEntry,
    ) -> Result<Option<Reason>, Error> {
        let target = read_small(repository, link, MAX_LINK_BYTES)?.and_then(|bytes| String::from_utf8(bytes).ok());
        let target = target.filter(|target| !target.is_empty() && !target.contains(char::is_control));
        if let Some(target) = target.as_ref().filter(|target| !leaves_skill(path, target)) {
            self.links.push((path, target.clone()));
        } else if let Some(file) = target.and_then(|target| linked_file(repository, &link.path, &target)) {
            self.files.push((path, file));
        } else {
            let reason = Reason::about_file(Code::SkillLink, path, "is a symbolic link that leaves the skill");
            return Ok(Some(reason.hint("Ask the publisher to put the files themselves in its place.")));
        }
        Ok(None)
    }
}

/// An entry's content, unless that has more than `limit` bytes.
pub(super) fn read_small(repository: &dyn Repository, entry: &TreeEntry, limit: u64) -> Result<Option<Vec<u8>>, Error> {
    let mut content = Vec::new();
    if entry.size > limit {
        return Ok(None);
    }
    repository.read(entry, &mut |piece| {
        content.extend(piece);
        Ok(())
    })?;
    Ok(Some(content))
}

/// Git never checks out a `.git` of the source's own, whose settings could run programs.
fn is_safe(path: &str) -> bool {
    is_plain_path(path)
        && !path.contains(char::REPLACEMENT_CHARACTER)
        && !path.split('/').any(|part| part.eq_ignore_ascii_case(".git"))
}

/// The plain file in the commit that the link at `path` names.
fn linked_file<'r>(repository: &'r dyn Repository, path: &str, target: &str) -> Option<&'r TreeEntry> {
    let mut parts: Vec<_> = path.split('/').collect();
    for part in [".."].into_iter().chain(target.split('/')) {
        match part {
            "" => return None,
            "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    let wanted = parts.join("/");
    repository
        .entries()
        .iter()
        .find(|entry| entry.path == wanted && matches!(entry.kind, EntryKind::File | EntryKind::Executable))
}
