//! This machine's memory of the skills that it has put in place from a lock file.
//!
//! A skill that differs from its lock file is either an earlier version or the user's own edit. Only this record can tell
//! which, so without it such a skill is never replaced.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::target::Slot;
use super::{Outcome, Version};
use crate::Error;
use crate::fs::{self, Folder, IfExists, Kind};
use crate::json::parse_stored;
use crate::skill::{Approvals, Lock, SkillReport};

const FILE: &str = "installed.json";

/// By the skill's folder.
type Records = BTreeMap<String, Record>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Record {
    lock: String,
    /// The target of the lock file's entry.
    target: String,
    /// Where the folder's parent really was. A project can later put a link in that place, which leads somewhere else.
    real_parent: String,
    /// It was there already, so a sync does not take it away again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    adopted: bool,
    #[serde(flatten)]
    version: Version,
    /// The version that is about to replace it. If the process is killed, either of the two may be in place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    incoming: Option<Version>,
}

impl Record {
    fn versions(&self) -> impl Iterator<Item = Version> {
        [self.version].into_iter().chain(self.incoming)
    }
}

pub(super) struct Placed {
    /// `None` without a folder of settings.
    file: Option<PathBuf>,
    /// The lock file at work, with its links resolved.
    lock: String,
    records: Records,
    changes: BTreeMap<String, Option<Record>>,
}

impl Placed {
    pub(super) fn load(approvals: &Approvals) -> Result<Self, Error> {
        let file = approvals.settings().map(|settings| settings.join(FILE));
        let lock = real_path(approvals.lock_file());
        Ok(Self {
            records: file.as_deref().map(read).transpose()?.unwrap_or_default(),
            file,
            lock,
            changes: BTreeMap::new(),
        })
    }

    /// Why what is in `folder` must not be replaced or removed, if it must not. `locked` is its entry in the lock file.
    pub(super) fn obstacle(
        &self,
        folder: &Path,
        found: Option<&SkillReport>,
        locked: Option<Version>,
    ) -> Option<Outcome> {
        let Some(found) = found else {
            return (!is_vacant(folder)).then_some(Outcome::Occupied);
        };
        // No digest covers a repository that the user has begun in the skill.
        let has_history = found.details().ignored.iter().any(|path| path == ".git");
        let is_known = |version: Version| version.is(found) && !has_history;
        match self.records.get(&text_of(folder)) {
            Some(record) if record.lock != self.lock => Some(Outcome::Occupied),
            record if record.into_iter().flat_map(Record::versions).chain(locked).any(is_known) => None,
            None if locked.is_none() => Some(Outcome::Occupied),
            _ => Some(Outcome::Edited),
        }
    }

    /// Whether skills of this lock file have been put in the very folder that this path leads to now.
    pub(super) fn has_any_in(&self, parent: &Path) -> bool {
        let real = real_path(parent);
        self.records.values().any(|record| record.lock == self.lock && record.real_parent == real)
    }

    /// Each skill that was put in place from this lock file, if `is_wanted` and its path still leads there.
    pub(super) fn own(&self, is_wanted: impl Fn(&Slot) -> bool) -> Vec<Slot> {
        let own = self.records.iter().filter(|(_, record)| record.lock == self.lock && !record.adopted);
        let slot_of = |(folder, record): (&String, &Record)| {
            let folder = PathBuf::from(folder);
            let slot = Slot { key: record.target.clone(), name: text_of(folder.file_name()?.as_ref()), folder };
            (is_wanted(&slot) && real_path(slot.folder.parent()?) == record.real_parent).then_some(slot)
        };
        own.filter_map(slot_of).collect()
    }

    /// Notes that `version` is about to take the place of `found`. Once this is saved, a kill cannot make a skill that we
    /// have placed look like the user's own.
    pub(super) fn announce(&mut self, slot: &Slot, version: Version, found: Option<&SkillReport>) {
        let folder = text_of(&slot.folder);
        let own = self.records.get(&folder).filter(|record| record.lock == self.lock);
        let record = match found {
            None => is_vacant(&slot.folder).then(|| self.record(slot, version, false)),
            Some(found) => own.and_then(|record| {
                let present = record.versions().find(|known| known.is(found))?;
                Some(Record { version: present, incoming: Some(version), ..record.clone() })
            }),
        };
        self.changes.extend(record.map(|record| (folder, Some(record))));
    }

    /// Notes a skill that is now in place. One that was there already stays another lock file's, if it is.
    pub(super) fn note(&mut self, slot: &Slot, version: Version, outcome: Outcome) {
        let folder = text_of(&slot.folder);
        let adopted = match (outcome, self.records.get(&folder)) {
            (Outcome::Installed | Outcome::Replaced, _) => false,
            (Outcome::Current, None) => true,
            (Outcome::Current, Some(record)) if record.lock == self.lock && record.version != version => record.adopted,
            _ => return,
        };
        let record = self.record(slot, version, adopted);
        if self.records.get(&folder) != Some(&record) {
            self.changes.insert(folder, Some(record));
        }
    }

    fn record(&self, slot: &Slot, version: Version, adopted: bool) -> Record {
        let real_parent = real_path(slot.folder.parent().unwrap_or(&slot.folder));
        Record { lock: self.lock.clone(), target: slot.key.clone(), real_parent, adopted, version, incoming: None }
    }

    pub(super) fn forget(&mut self, folder: &Path) {
        if self.records.get(&text_of(folder)).is_some_and(|record| record.lock == self.lock) {
            self.changes.insert(text_of(folder), None);
        }
    }

    /// Takes the lock of the settings' folder, so the caller must not have the user's own lock file open.
    pub(super) fn save(&mut self) -> Result<(), Error> {
        let Some(file) = self.file.as_ref().filter(|_| !self.changes.is_empty()) else { return Ok(()) };
        let _guard = fs::lock(file);
        self.records = read(file)?;
        for (folder, change) in std::mem::take(&mut self.changes) {
            self.records.remove(&folder);
            self.records.extend(change.map(|record| (folder, record)));
        }
        fs::write(file, format!("{:#}\n", serde_json::json!(self.records)), IfExists::Replace)
    }
}

/// Not even the user's word moves away a folder that is not a skill, such as a category. A link is only itself moved.
pub(super) fn is_replaceable(folder: &Path, found: Option<&SkillReport>) -> bool {
    let kind = || Folder::open(&folder.with_file_name("."))?.kind_of(folder.file_name().unwrap_or_default());
    found.is_some() || is_vacant(folder) || matches!(kind(), Ok(Some(Kind::Link)))
}

/// Whether there is nothing at `folder`, or only an empty folder.
pub(super) fn is_vacant(folder: &Path) -> bool {
    let is_empty = || Folder::open(folder).and_then(|folder| folder.list("")).is_ok_and(|entries| entries.is_empty());
    !fs::has_entry(folder) || is_empty()
}

fn read(file: &Path) -> Result<Records, Error> {
    let hint = "Delete it. The next sync writes it again, and until then replaces nothing.";
    fs::load_or_default(file, Lock::MAX_FILE_BYTES, |bytes| parse_stored(bytes, Lock::MAX_FILE_BYTES, "a record", hint))
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn real_path(path: &Path) -> String {
    text_of(&fs::resolved(path))
}
