//! Skills that arrive as an archive or as bytes, and not as a folder.

mod listing;
mod tar;

use std::collections::BTreeSet;

use listing::Listing;

use super::files::{Digests, is_in_git_folder};
use super::manifest::{Matched, Matching};
use super::packages::PackageFolders;
use super::size::{Amount, OWN_LIMIT, count_folders, too_large};
use super::{MAX_SIGNATURE_BYTES, SkillReport, State, Verifier, litter, runnable, signature_file};
use crate::bundle::layout::folders_above;
use crate::bundle::{FileEntry, Sink};
use crate::digest::Hasher;
use crate::report::{EarlyExit, Findings};
use crate::{Error, Input, Reason, Report};

/// A skill as a server receives it. One folder around all of its files is taken off.
///
/// Names, links and sizes are held to the rules of a bundle.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Upload<'a> {
    /// A zip or a tar, which may be compressed with gzip.
    Archive(Input<'a>),
    /// The name and the content of each file.
    Files(&'a [(String, &'a [u8])]),
}

impl Verifier<'_> {
    /// Verifies a skill without writing it anywhere.
    pub fn verify_upload(&self, upload: Upload<'_>) -> Result<SkillReport, Error> {
        let judge = |listing: Listing<'_>| {
            let mut read = Reading::new(&listing);
            read.signature_size.map(|size| self.check_signature_size(size)).transpose()?;
            listing.extract(self.work, &mut read)?;
            read.finish_file();
            read.check_size()?;
            let bytecode = if self.is_installed { Vec::new() } else { read.take_bytecode_of_packages() };
            let signature = read.signature_size.map(|_| read.signature.as_slice());
            let (checked, mut matched) = (self.check_signature_among(&read.digests, signature), Matched::new());
            // The signature may come last in an archive, so its way of hashing is known only after a first pass.
            if let Some(manifest) = checked.manifest.as_ref().filter(|manifest| manifest.needs_content()) {
                let mut matching = Matching::new(manifest, &read.digests);
                listing.extract(self.work, &mut matching)?;
                matched = matching.finish();
            }
            let mut report = self.verify_digests(&read.digests, checked, matched, &|path| read.litter.contains(path));
            report.details_mut().ignored.extend(bytecode);
            self.name.or(listing.wrapper()).unwrap_or_default().clone_into(&mut report.details_mut().name);
            Ok(report)
        };
        let outcome = EarlyExit::split(Listing::of(upload, self.limits, self.work).and_then(judge))?;
        Ok(outcome.unwrap_or_else(|findings| self.unread(findings)))
    }

    /// As [`Self::install`], for an upload.
    #[cfg(feature = "fs")]
    pub fn install_upload(
        &self,
        upload: Upload<'_>,
        out: impl AsRef<std::path::Path>,
        if_exists: crate::fs::IfExists,
    ) -> Result<SkillReport, Error> {
        // It is never committed. It only gives the files a private place, where no framework looks.
        let mut folder = crate::fs::StagedFolder::for_skill(out.as_ref(), crate::fs::IfExists::Replace, |_| true)?;
        match EarlyExit::split(self.unpack(upload, &mut folder.tree))? {
            Ok(_) => self.install(folder.tree.path(), out, if_exists),
            Err(findings) => {
                let mut report = self.unread(findings);
                report.details_mut().action = super::Action::Block;
                Ok(report)
            }
        }
    }

    /// Writes an upload's files to `folder`, and returns the path and size of each.
    #[cfg(feature = "fs")]
    pub(super) fn unpack(
        &self,
        upload: Upload<'_>,
        folder: &mut crate::fs::FolderWriter,
    ) -> Result<Vec<(String, u64)>, EarlyExit> {
        let listing = Listing::of(upload, self.limits, self.work)?;
        listing.extract(self.work, folder)?;
        listing.executables().try_for_each(|path| folder.make_executable_at(path))?;
        Ok(listing.sizes().map(|(path, size)| (path.to_owned(), size)).collect())
    }

    /// The report on a skill whose files could not be read.
    pub(super) fn unread(&self, findings: Findings) -> SkillReport {
        let mut details = self.verify_listed([], None).details().clone();
        (details.state, details.digest) = (State::Unchecked, None);
        Report::new(Err(findings), details)
    }
}

/// What a verdict needs of the files, gathered as they pass.
#[derive(Default)]
struct Reading {
    digests: Digests,
    litter: BTreeSet<String>,
    executables: BTreeSet<String>,
    signature_name: Option<&'static str>,
    signature_size: Option<u64>,
    signature: Vec<u8>,
    current: Option<(String, Hasher)>,
    /// The current file's first bytes.
    head: Vec<u8>,
}

impl Reading {
    fn new(listing: &Listing<'_>) -> Self {
        let signature_name = signature_file(|name| listing.size_of(name).is_some());
        Self {
            executables: listing.executables().map(str::to_owned).collect(),
            signature_name,
            signature_size: signature_name.and_then(|name| listing.size_of(name)),
            ..Self::default()
        }
    }

    /// Holds it to the limit of a folder, so that what verifies can also be installed.
    fn check_size(&self) -> Result<(), Reason> {
        let packages = PackageFolders::among(&self.digests);
        let is_own = |path: &&str| {
            packages.holding(path).is_none()
                && !is_in_git_folder(path)
                && !folders_above(path).any(litter::is_cache_folder)
        };
        let own: Vec<_> = self.digests.keys().map(String::as_str).filter(is_own).collect();
        let amount = Amount { entries: own.len() + count_folders(&own), bytes: 0 };
        if amount.exceeds(OWN_LIMIT) { Err(too_large()) } else { Ok(()) }
    }

    /// No verdict covers the bytecode of installed packages, since Python writes it again.
    fn take_bytecode_of_packages(&mut self) -> Vec<String> {
        let packages = PackageFolders::among(&self.digests);
        let is_bytecode = |path: &&String| runnable::is_cache(path) && packages.holding(path).is_some();
        let paths: Vec<_> = self.digests.keys().filter(is_bytecode).cloned().collect();
        self.digests.retain(|path, _| paths.binary_search(path).is_err());
        paths
    }

    fn finish_file(&mut self) {
        let Some((path, hasher)) = self.current.take() else { return };
        let head = std::mem::take(&mut self.head);
        let can_run = self.executables.contains(&path)
            || head.starts_with(b"#!")
            || runnable::is_code(&path)
            || runnable::is_instructions(&path);
        if litter::is_file(&path, || Some(head)) || !can_run && folders_above(&path).any(litter::is_cache_folder) {
            self.litter.insert(path.clone());
        }
        self.digests.insert(path, hasher.finish());
    }
}

impl Sink for Reading {
    fn start(&mut self, file: &FileEntry) -> Result<(), Error> {
        self.finish_file();
        self.current = Some((file.path.clone(), Hasher::default()));
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (path, hasher) = self.current.as_mut().expect("a file was started first");
        hasher.update(bytes);
        self.head.extend(bytes.iter().take(litter::HEAD_BYTES - self.head.len()));
        if self.signature_name == Some(path) {
            // One byte past the limit is enough to reject it.
            self.signature.extend(bytes.iter().take(MAX_SIGNATURE_BYTES + 1 - self.signature.len()));
        }
        Ok(())
    }
}
