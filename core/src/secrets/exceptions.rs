//! The likely secrets that the user allows to be packed, and the record of them that later runs read.
//!
//! The record holds a SHA-256 digest of each allowed line. A weak password could be guessed from its digest, so the
//! record is private to its owner, is hidden from git, and is never packed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::bundle::layout::{is_within, typed_name};
use crate::fs::{self, Folder, IfExists};
use crate::json::{Object, parse_stored};
use crate::text::excerpt;
use crate::{Digest, Error};

const FOLDER: &str = ".clawmark/allowed-secrets";
const SCHEMA: &str = "clawmark.allowed-secrets.v1";
const MAX_BYTES: usize = 16 << 20;
/// One run remembers no more than this, which keeps the record far below its limit.
const MAX_NEW_DIGESTS: usize = 10_000;

/// Whether `path` is a folder of such records, at any depth.
pub(crate) fn is_exceptions_folder(path: &str) -> bool {
    path.strip_suffix(FOLDER).is_some_and(|above| above.is_empty() || above.ends_with('/'))
}

/// What the caller allows in this run.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct AllowedSecrets<'a> {
    /// Allows every secret. This is not remembered.
    pub(crate) everywhere: bool,
    /// The places whose secrets are allowed, each a file, a folder or `file:line`.
    pub(crate) places: &'a [String],
}

type Digests = BTreeMap<String, BTreeSet<Digest>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    schema: String,
    files: Digests,
}

/// An [`AllowedSecrets`], together with what earlier runs allowed.
pub(super) struct Exceptions {
    everywhere: bool,
    places: Vec<(String, Option<usize>)>,
    record: PathBuf,
    remembered: Digests,
    /// What this run found and let through, other than by `everywhere`.
    used: Digests,
    new_digests: usize,
}

impl Exceptions {
    pub(super) fn load(folder: &Folder, allowed_secrets: AllowedSecrets<'_>) -> Result<Self, Error> {
        let record = record_of(&folder.path_of(""));
        // A node allows everything, and must not be stopped by a damaged record that a stranger's bundle brought.
        let is_needed = !allowed_secrets.everywhere || !allowed_secrets.places.is_empty();
        let has_record = is_needed && fs::is_file(&record);
        Ok(Self {
            everywhere: allowed_secrets.everywhere,
            places: allowed_secrets.places.iter().map(|place| parse_place(place)).collect::<Result<_, _>>()?,
            remembered: if has_record { fs::load(&record, MAX_BYTES, parse_record)? } else { Digests::new() },
            record,
            used: Digests::new(),
            new_digests: 0,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.everywhere && self.places.is_empty() && self.remembered.is_empty()
    }

    pub(super) fn allows_all(&self) -> bool {
        self.everywhere
    }

    /// Whether the secret on `line` of `path` may be packed. A file that is secret as a whole has no line.
    pub(super) fn allows(&mut self, path: &str, line: Option<usize>, digest: impl FnOnce() -> Digest) -> bool {
        let covers = |(place, at): &(String, Option<usize>)| match at {
            Some(_) => place == path && *at == line,
            None => is_within(place, path),
        };
        let (is_named, remembered) = (self.places.iter().any(covers), self.remembered.get(path));
        if !is_named && remembered.is_none() {
            return self.everywhere;
        }
        let digest = digest();
        let is_remembered = remembered.is_some_and(|digests| digests.contains(&digest));
        if is_remembered || (is_named && self.new_digests < MAX_NEW_DIGESTS) {
            self.new_digests += usize::from(!is_remembered);
            self.used.entry(path.to_owned()).or_default().insert(digest);
        }
        is_remembered || is_named || self.everywhere
    }

    /// Writes the record if this run added to it. Lines that have gone from the files concerned are forgotten.
    pub(super) fn save(mut self) -> Result<(), Error> {
        if self.new_digests == 0 {
            return Ok(());
        }
        self.remembered.append(&mut self.used);
        let record = Object::of(&Record { schema: SCHEMA.to_owned(), files: self.remembered }).to_pretty();
        let written = fs::write(self.record.with_file_name(".gitignore"), "*\n", IfExists::Replace)
            .and_then(|()| fs::write_private(&self.record, record, IfExists::Replace));
        match written {
            // A folder that we may only read can still be packed. Its exceptions must then be given each time.
            Err(Error::Io { cause, .. })
                if matches!(cause.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem) =>
            {
                Ok(())
            }
            written => written,
        }
    }
}

/// A new file inside a skill would break its signature and its approval, so a skill's record is kept beside it.
fn record_of(folder: &Path) -> PathBuf {
    match folder.parent().zip(folder.file_name()).filter(|_| fs::is_file(&folder.join("SKILL.md"))) {
        Some((parent, name)) => parent.join(FOLDER).join(name).with_added_extension("skill.json"),
        None => folder.join(FOLDER).join("lines.json"),
    }
}

fn parse_record(bytes: &[u8]) -> Result<Digests, Error> {
    const HINT: &str = "Delete it, and allow those secrets again.";
    let record: Record = parse_stored(bytes, MAX_BYTES, "a record of allowed secrets", HINT)?;
    if record.schema == SCHEMA {
        Ok(record.files)
    } else {
        Err(Error::invalid(format!("its schema is not {SCHEMA}"), HINT))
    }
}

/// Parses a path that a person typed, relative to the folder and with an optional `:line`.
fn parse_place(typed: &str) -> Result<(String, Option<usize>), Error> {
    let numbered = typed.trim().rsplit_once(':').and_then(|(path, line)| Some((path, Some(line.parse().ok()?))));
    let (path, line) = numbered.unwrap_or((typed.trim(), None));
    typed_name(path).map(|path| (path, line)).ok_or_else(|| {
        let message = format!("\"{}\" is not a path within the folder", excerpt(typed));
        Error::invalid(message, "Write it from the folder's top, as in memory/notes.md or memory/notes.md:12.")
    })
}
