//! A skill's files, sorted by whether the verdict covers them.

use std::collections::BTreeMap;

use super::files::{self, Digests, Listing, MAX_BYTES, TOLERATED};
use super::signer::Judged;
use super::{INSTRUCTIONS, python};
use crate::fs::{Folder, Found, StagedFolder, Stamp};
use crate::report::Findings;
use crate::{Digest, Error, Work};

#[derive(Default)]
pub(super) struct Content {
    /// The digest of every file that the verdict covers. An installer's files are included only if they are signed.
    pub(super) digests: Digests,
    /// Of those files, if they were read from a folder.
    pub(super) stamps: BTreeMap<String, Stamp>,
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

    /// Reads each file once, and copies those that the verdict covers to `copy`. `top` is the folder's own entries.
    ///
    /// Without a `copy`, an installed skill will go on running from this folder, so its bytecode is removed.
    pub(super) fn read(
        self,
        folder: &Folder,
        mut top: Vec<Found>,
        mut copy: Option<&mut StagedFolder>,
        work: Work<'_>,
    ) -> Result<Content, Error> {
        top.retain(|found| self.judged.file != Some(&found.path));
        let Listing { files, left_out, faults } = Listing::of(folder, top, |path| self.is_left_out(path))?;
        let mut content = Content { ignored: left_out, faults, ..Content::default() };
        let mut caches = Vec::new();
        for (path, stamp) in files {
            if self.is_cache(&path) {
                caches.push(path);
            } else if self.is_tolerated(&path) {
                content.tolerated.push(path);
            } else {
                content.stamps.insert(path, stamp);
            }
        }
        // A folder that was named by mistake, and is no skill, is left as it is.
        let is_a_skill = content.stamps.keys().any(|path| path.eq_ignore_ascii_case(INSTRUCTIONS));
        if self.is_installed && copy.is_none() && is_a_skill {
            content.secure(folder, &caches)?;
        }
        content.ignored.extend(caches);

        let total = content.stamps.values().fold(0, |total: u64, stamp| total.saturating_add(stamp.size));
        if total > MAX_BYTES {
            return Ok(Content { faults: files::too_large().into(), ..Content::default() });
        }
        let mut done = 0;
        for (path, &stamp) in &content.stamps {
            if let Some(copy) = &mut copy {
                copy.create(path)?;
                stamp.is_executable.then(|| copy.make_executable()).transpose()?;
            }
            let digest = folder.digest(path, stamp, |_, piece| {
                copy.iter_mut().try_for_each(|copy| copy.append(piece))?;
                done += piece.len() as u64;
                work.report(done, total)
            })?;
            content.digests.insert(path.clone(), digest);
        }
        Ok(content)
    }

    /// Only a trusted signer can leave files out of the digest. Else anyone could add to an approved skill, and sign it.
    fn is_left_out(self, path: &str) -> bool {
        let is_gits = path == ".git" || path.starts_with(".git/");
        self.judged.trusted().map_or(is_gits, |manifest| manifest.ignores(path)) && !self.is_signed(path)
    }

    fn is_cache(self, path: &str) -> bool {
        self.is_installed && python::is_cache(path) && !self.is_signed(path)
    }

    fn is_tolerated(self, path: &str) -> bool {
        TOLERATED.contains(&path) && self.judged.manifest.as_ref().is_none_or(|signed| !signed.files.contains_key(path))
    }

    fn is_signed(self, path: &str) -> bool {
        self.judged.manifest.as_ref().is_some_and(|manifest| manifest.covers(path))
    }
}

impl Content {
    /// Leaves Python nothing to run unchecked: bytecode is removed, and code that was left out joins the covered files.
    fn secure(&mut self, folder: &Folder, caches: &[String]) -> Result<(), Error> {
        let mut code = python::code_among(folder, &self.ignored, &mut self.faults)?;
        let left_out_caches: Vec<_> = code.extract_if(.., |path, _| python::is_cache(path)).collect();
        for path in caches.iter().chain(left_out_caches.iter().map(|(path, _)| path)) {
            self.faults.extend(python::remove_cache(folder, path));
        }
        self.unchecked_code.extend(code.keys().cloned());
        self.stamps.extend(code);
        Ok(())
    }

    /// The skill's digest. What installers add is no part of it, signed or not, so it is the same wherever the skill goes.
    pub(super) fn into_digest(mut self) -> Digest {
        self.digests.retain(|path, _| !TOLERATED.contains(&path.as_str()));
        files::digest_of(&self.digests)
    }
}
