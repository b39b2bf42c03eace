//! A skill's files, sorted by whether the verdict covers them.

use super::files::{self, Digests, TOLERATED};
use super::python;
use super::signer::Judged;
use crate::report::Findings;
use crate::{Code, Digest};

#[derive(Default)]
pub(super) struct Content {
    /// The digest of every file that the verdict covers. An installer's files are included only if they are signed.
    pub(super) digests: Digests,
    pub(super) tolerated: Vec<String>,
    pub(super) ignored: Vec<String>,
    /// Code that the signer left out. It is among the `digests`, so that an approval can cover it.
    pub(super) unchecked_code: Vec<String>,
    /// What no signature or approval can cover.
    pub(super) faults: Findings,
}

/// Sorts files by what a signature says of them.
#[derive(Clone, Copy)]
pub(super) struct Sorter<'a> {
    pub(super) judged: &'a Judged,
    /// The skill is in use, so Python may have left bytecode in it.
    pub(super) is_installed: bool,
}

impl Sorter<'_> {
    /// For files that are known only by their digests. Their bytecode cannot be removed.
    pub(super) fn sort_listed(self, files: &Digests) -> Content {
        let mut content = Content::default();
        for (path, &digest) in files.iter().filter(|(path, _)| self.judged.file != Some(path)) {
            if self.is_cache(path) {
                content.faults.push(python::cache_remains(path));
            } else if self.is_left_out(path) && self.is_installed && python::is_code(path) {
                content.unchecked_code.push(path.clone());
                content.digests.insert(path.clone(), digest);
            } else if self.is_left_out(path) {
                content.ignored.push(path.clone());
            } else if self.is_tolerated(path) {
                content.tolerated.push(path.clone());
            } else {
                content.digests.insert(path.clone(), digest);
            }
        }
        content
    }

    /// Only a trusted signer can leave files out of the digest. Else anyone could add to an approved skill, and sign it.
    pub(super) fn is_left_out(self, path: &str) -> bool {
        self.judged.trusted().map_or(files::is_in_git_folder(path), |manifest| manifest.ignores(path))
            && !self.is_signed(path)
    }

    pub(super) fn is_cache(self, path: &str) -> bool {
        self.is_installed && python::is_cache(path) && !self.is_signed(path)
    }

    pub(super) fn is_tolerated(self, path: &str) -> bool {
        TOLERATED.contains(&path) && self.judged.manifest.as_ref().is_none_or(|signed| !signed.files.contains_key(path))
    }

    fn is_signed(self, path: &str) -> bool {
        self.judged.manifest.as_ref().is_some_and(|manifest| manifest.covers(path))
    }
}

impl Content {
    /// False if a limit stopped the listing. Files would then look missing only because they were never reached.
    pub(super) fn is_complete(&self) -> bool {
        !self.faults.codes().any(|code| *code == Code::SkillTooLarge)
    }

    /// The installer metadata that nobody vouches for: no approval covers it, and only a trusted signature can.
    pub(super) fn take_tolerated(&mut self, signature: &Judged) -> Vec<String> {
        let mut tolerated = std::mem::take(&mut self.tolerated);
        if signature.trusted().is_none() {
            tolerated.extend(self.digests.keys().filter(|path| TOLERATED.contains(&path.as_str())).cloned());
        }
        tolerated
    }

    /// The skill's digest. What installers add is no part of it, signed or not, so it is the same wherever the skill goes.
    pub(super) fn into_digest(mut self) -> Digest {
        self.digests.retain(|path, _| !TOLERATED.contains(&path.as_str()));
        files::digest_of(&self.digests)
    }
}
