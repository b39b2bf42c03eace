//! The state of a skill's files at one moment, in the form that an approval pins.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde::Serialize;

use super::files::{self, Digests, Links};
use super::packages::PackageFolders;
use super::{Change, runnable};
use crate::{ChangeKind, Digest, change};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(super) struct Snapshot {
    pub(super) files: Digests,
    pub(super) links: Links,
    /// The digest of each folder of installed packages. It stands for thousands of files, which would swamp a lock file.
    pub(super) packages: Digests,
}

/// For each folder of installed packages, the text that its digest is taken of. It has a line for each file and link.
pub(super) type Listings = BTreeMap<String, String>;

impl Snapshot {
    /// Gathers the installed packages among a skill's files and links.
    pub(super) fn of(mut files: Digests, mut links: Links) -> (Self, Listings) {
        let (folders, mut listings) = (PackageFolders::among(&files), Listings::new());
        let mut gather = |path: &str, describe: &dyn Fn() -> Option<String>| {
            let Some(folder) = folders.holding(path) else { return false };
            if let Some(description) = describe() {
                let _ = writeln!(
                    listings.entry(folder.to_owned()).or_default(),
                    "{}\t{description}",
                    &path[folder.len() + 1..]
                );
            }
            true
        };
        // Bytecode is left out, because it comes and goes, and is removed from a skill in use.
        files.retain(|path, digest| !gather(path, &|| (!runnable::is_cache(path)).then(|| digest.to_string())));
        links.retain(|path, target| !gather(path, &|| Some(format!("-> {target}"))));
        let packages = listings.iter().map(|(folder, listing)| (folder.clone(), Digest::of(listing))).collect();
        (Self { files, links, packages }, listings)
    }

    /// The skill's digest.
    pub(super) fn digest(&self) -> Digest {
        match self.links.is_empty() && self.packages.is_empty() {
            true => files::digest_of(&self.files),
            false => Digest::labelled("clawmark.skill.v2", self),
        }
    }

    /// The path of each file, link and folder of packages.
    pub(super) fn paths(&self) -> BTreeSet<&str> {
        self.files.keys().chain(self.links.keys()).chain(self.packages.keys()).map(String::as_str).collect()
    }

    /// How this differs from an earlier state, sorted by path.
    pub(super) fn changes_since(&self, before: &Self) -> Vec<Change> {
        let mut paths: BTreeSet<_> = change::changes(&before.files, &self.files).into_keys().collect();
        paths.extend(change::changes(&before.links, &self.links).into_keys());
        paths.extend(change::changes(&before.packages, &self.packages).into_keys());
        let kind = |path| match (before.has(path), self.has(path)) {
            (true, true) => ChangeKind::Changed,
            (false, _) => ChangeKind::Added,
            (_, false) => ChangeKind::Missing,
        };
        paths.into_iter().map(|path| Change { path: path.to_owned(), change: kind(path) }).collect()
    }

    fn has(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.links.contains_key(path) || self.packages.contains_key(path)
    }
}
