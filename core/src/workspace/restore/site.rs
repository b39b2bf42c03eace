//! A *site* is a folder that a restore changes in one step. It holds one part, and the parts that lie inside that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::undo::{self, Journal};
use crate::bundle::layout::{folders_above, within};
use crate::fs::{self, Access, Changes, GIT_IGNORE_ALL, Merge, OWN_FOLDER, RESTORE_BACKUPS};
use crate::workspace::classify::{Class, Classifier};
use crate::workspace::part::{Part, relative};
use crate::workspace::{database, history};
use crate::{Error, Timestamp};

pub(super) struct Site {
    pub(super) folder: PathBuf,
    /// The folder that takes what is displaced, from the top of the site.
    pub(super) backup: String,
    merge: Merge,
    /// Each part's path in the site, with its rules.
    parts: Vec<(String, Classifier)>,
    placed: BTreeSet<String>,
    displaced: BTreeSet<String>,
}

/// Where one part is: the index of its site, and its path there, which is empty or ends in `/`.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) site: usize,
    pub(super) path: String,
}

/// The part that heads each site, and the position of every part. The first part is in the first site.
///
/// A restore in place takes each existing folder by itself, since it may be a mount point.
pub(super) fn group<'p>(parts: &[&'p Part], in_place: bool) -> (Vec<&'p Part>, Vec<Position>) {
    let reals: Vec<_> = parts.iter().map(|part| fs::resolved(&part.folder)).collect();
    let (mut heads, mut positions) = (Vec::<usize>::new(), Vec::new());
    for (index, folder) in reals.iter().enumerate() {
        let may_head = |other: usize| other == index || !surrounds(&reals[other], &reals[0]);
        let around = (0..parts.len()).filter(|other| folder.starts_with(&reals[*other]) && may_head(*other));
        let existing = around.clone().filter(|other| in_place && !fs::is_absent(&reals[*other]));
        let depth = |other: &usize| reals[*other].iter().count();
        let head = existing.max_by_key(depth).or_else(|| around.min_by_key(depth)).unwrap_or(index);
        let site = heads.iter().position(|known| *known == head).unwrap_or_else(|| {
            heads.push(head);
            heads.len() - 1
        });
        let path = relative(&reals[head], folder).filter(|path| !path.is_empty());
        positions.push(Position { site, path: path.map(|path| path + "/").unwrap_or_default() });
    }
    (heads.into_iter().map(|head| parts[head]).collect(), positions)
}

/// Whether a folder holds the state folder, as a workspace that is the whole home does. Such a one is never swapped.
pub(super) fn surrounds(folder: &Path, state_folder: &Path) -> bool {
    relative(folder, state_folder).is_some_and(|path| !path.is_empty())
}

impl Site {
    pub(super) fn open(head: &Part, now: Timestamp, in_place: bool, dry_run: bool) -> Result<Self, Error> {
        let folder = head.folder.clone();
        let merge = if dry_run { Merge::rehearsal(&folder, in_place) } else { Merge::new(&folder, in_place) }?;
        let backup = unused_backup(&folder, &head.unlisted(RESTORE_BACKUPS, ""), now);
        Ok(Self { folder, backup, merge, parts: Vec::new(), placed: BTreeSet::new(), displaced: BTreeSet::new() })
    }

    pub(super) fn add_part(&mut self, position: &Position, classifier: Classifier) {
        self.parts.push((position.path.clone(), classifier));
    }

    pub(super) fn scratch(&self) -> PathBuf {
        self.merge.scratch()
    }

    pub(super) fn stage<'s>(&'s mut self, position: &'s Position) -> Stage<'s> {
        Stage { site: self, top: &position.path }
    }

    pub(super) fn has_changes(&self) -> bool {
        !self.placed.is_empty() || !self.displaced.is_empty()
    }

    /// Whether the backup gets anything but our own records.
    pub(super) fn has_backup(&self) -> bool {
        self.displaced.iter().any(|path| !history::is_own(path))
    }

    /// Changes the folder, and leaves `journal` in it, filled in with what was moved.
    pub(super) fn commit(mut self, journal: Journal) -> Result<(), Error> {
        let (name, patterns) = GIT_IGNORE_ALL;
        let ignore = format!("{}/{name}", history::FOLDER);
        let mut stage = Stage { site: &mut self, top: "" };
        stage.write_unless_there(&ignore, patterns.as_bytes())?;
        stage.write(undo::FILE, &[], Access::Private)?;

        let is_outermost = |path: &&String| !folders_above(path).any(|above| self.displaced.contains(above));
        let displaced: Vec<String> = self.displaced.iter().filter(is_outermost).cloned().collect();
        let moved = displaced.iter().map(|path| (path.clone(), format!("{}/{path}", self.backup))).collect();
        let ignore = format!("{RESTORE_BACKUPS}/{name}");
        if !displaced.is_empty() && fs::is_absent(&self.folder.join(&ignore)) {
            self.merge.incoming.write(&ignore, patterns.as_bytes(), Access::Ordinary)?;
        }
        let journal = Journal { backup: self.backup, placed: self.placed.into_iter().collect(), displaced, ..journal };
        let journal = journal.to_json()?;
        self.merge.incoming.write(undo::FILE, journal.as_bytes(), Access::Private)?;

        // Copy the agents' files into the replica, because OpenClaw ignores a persona or skill that has a second hard
        // link. Link databases, which must keep their inode.
        let is_ours = |path: &str| {
            let is_taken = |(top, classifier): &(String, Classifier)| {
                path.strip_prefix(top).is_some_and(|path| matches!(classifier.classify(path), Class::Take(_)))
            };
            within(OWN_FOLDER, path).is_none() && self.parts.iter().any(is_taken) && database::owner_of(path).is_none()
        };
        let is_copied =
            |path: &Path| path.to_str().is_some_and(is_ours) && !database::may_be_one(&self.folder.join(path));
        self.merge.commit(&Changes { moved, journal: &journal }, &is_copied)
    }
}

/// A new name in `backups`, which ends in `/`.
pub(super) fn unused_backup(site: &Path, backups: &str, now: Timestamp) -> String {
    let first = format!("{backups}{}", as_name(now));
    let mut names = std::iter::once(first.clone()).chain((2..u32::MAX).map(|number| format!("{first}-{number}")));
    names.find(|name| !fs::exists(&site.join(name))).unwrap_or(first)
}

/// A time as the name of a folder.
pub(super) fn as_name(time: Timestamp) -> String {
    time.whole().to_string().replace(':', "")
}

/// The changes to one part of a site. Its paths start at the part.
pub(super) struct Stage<'s> {
    site: &'s mut Site,
    top: &'s str,
}

impl Stage<'_> {
    /// Where a file that has arrived is until the commit.
    pub(super) fn path_of(&self, path: &str) -> PathBuf {
        self.site.merge.incoming.path_of(&self.in_site(path))
    }

    pub(super) fn create(&mut self, path: &str, access: Access) -> Result<(), Error> {
        let path = self.in_site(path);
        self.site.merge.incoming.create(&path, access)?;
        self.site.placed.insert(path);
        Ok(())
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.site.merge.incoming.append(bytes)
    }

    /// Gives the part this file, in place of any that it has or that has arrived.
    pub(super) fn write(&mut self, path: &str, content: &[u8], access: Access) -> Result<(), Error> {
        if self.is_there(path) {
            self.displace(path);
        }
        let path = self.in_site(path);
        self.site.merge.incoming.write(&path, content, access)?;
        self.site.placed.insert(path);
        Ok(())
    }

    pub(super) fn write_unless_there(&mut self, path: &str, content: &[u8]) -> Result<(), Error> {
        if self.is_there(path) { Ok(()) } else { self.write(path, content, Access::Ordinary) }
    }

    /// Drops a file that has arrived.
    pub(super) fn discard(&mut self, path: &str) -> Result<(), Error> {
        let path = self.in_site(path);
        self.site.placed.remove(&path);
        self.site.merge.incoming.discard(&path)
    }

    /// Gives a file that has arrived another path.
    pub(super) fn set_aside(&mut self, path: &str, new_path: &str) -> Result<(), Error> {
        let (path, new_path) = (self.in_site(path), self.in_site(new_path));
        self.site.merge.incoming.set_aside(&path, &new_path)?;
        self.site.placed.remove(&path);
        self.site.placed.insert(new_path);
        Ok(())
    }

    /// Sends what is at `path` now to the backup.
    pub(super) fn displace(&mut self, path: &str) {
        self.site.displaced.insert(self.in_site(path));
    }

    /// Whether `path`, or a folder above it, goes to the backup.
    pub(super) fn is_displaced(&self, path: &str) -> bool {
        let path = self.in_site(path);
        folders_above(&path).chain([&*path]).any(|part| self.site.displaced.contains(part))
    }

    /// Lets only its owner enter the part, if it is new. A site's own folder is made so by the merge.
    pub(super) fn keep_private(&mut self) -> Result<(), Error> {
        let folder = self.top.strip_suffix('/').filter(|_| !self.is_there(""));
        folder.map_or(Ok(()), |folder| self.site.merge.incoming.make_private_folder(folder))
    }

    fn is_there(&self, path: &str) -> bool {
        fs::has_entry(&self.site.folder.join(self.in_site(path)))
    }

    fn in_site(&self, path: &str) -> String {
        [self.top, path].concat()
    }
}
