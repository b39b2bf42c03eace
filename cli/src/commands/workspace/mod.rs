//! `clawmark export`, `clawmark restore` and `clawmark diff`

mod diff;
mod export;
mod restore;

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::fs::is_absent;
use clawmark::workspace::MemoryKey;
pub(super) use diff::Diff;
pub(super) use export::Export;
pub(super) use restore::Restore;
use serde::Serialize;

use crate::data_folder::DataFolder;
use crate::failure::Result;
use crate::keys;

/// What opens encrypted memory.
#[derive(Args)]
struct Unlock {
    /// The age key that the memory is encrypted to [default: keys/memory.txt in the data folder]
    #[arg(long, value_name = "FILE", visible_alias = "identity")]
    memory_key: Option<PathBuf>,
    /// Read the memory's passphrase from a file
    #[arg(long, value_name = "FILE", alias = "passphrase-file", conflicts_with = "memory_key")]
    memory_passphrase_file: Option<PathBuf>,
}

impl Unlock {
    fn is_given(&self) -> bool {
        self.memory_key.is_some() || self.memory_passphrase_file.is_some()
    }

    fn key(&self, data: &DataFolder) -> Result<Option<MemoryKey>> {
        if let Some(file) = &self.memory_passphrase_file {
            return Ok(Some(MemoryKey::from_passphrase(&keys::read_passphrase(file)?)));
        }
        let usual = || data.memory_key().ok().filter(|file| !is_absent(file));
        self.memory_key.clone().or_else(usual).map(|file| keys::load_memory_key(&file)).transpose()
    }
}

/// A report, with the folder that the command may have found for itself.
#[derive(Serialize)]
struct InFolder<'a, Report> {
    #[serde(flatten)]
    report: &'a Report,
    folder: String,
}

impl<'a, Report> InFolder<'a, Report> {
    fn new(report: &'a Report, folder: &Path) -> Self {
        Self { report, folder: folder.to_string_lossy().into_owned() }
    }
}

/// Names on one line. `--json` has them all.
fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(12).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
