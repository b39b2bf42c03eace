//! Bundles that were refused, as plain files: `<id>.claw` as it was received, and its report in `<id>.json`.
//!
//! The id comes from the bytes, so a sender that tries again adds nothing. The node deletes none of it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clawmark::fs::IfExists;
use clawmark::{Digest, PublicKey, Reason, Timestamp};
use serde::{Deserialize, Serialize};

use super::wire::short_id;

/// Reports have a quota of their own. Past it a refusal is only logged.
pub const REPORTS_QUOTA: u64 = 64 << 20;
const REPORT_BYTES: usize = 1 << 20;
/// What the smallest file takes on a disk.
const BLOCK_BYTES: u64 = 4 << 10;

/// Why some bytes were refused.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    /// The first 32 hex digits of `sha256`.
    pub id: String,
    /// Of the bytes.
    pub sha256: Digest,
    /// Their number.
    pub size: u64,
    /// When they first came.
    pub received_at: Timestamp,
    /// From which address.
    pub sender: String,
    /// What the bundle calls its agent. A claim, and perhaps cut short.
    pub agent_name: Option<String>,
    /// Whose it claims to be.
    pub owner: Option<PublicKey>,
    /// The first of the reasons.
    pub reasons: Vec<Reason>,
}

/// What was kept of a refusal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// The bytes and the report.
    Everything,
    /// The quota left no room for the bytes.
    Report,
    /// Nor was there room for the report.
    Nothing,
}

/// A quarantine folder.
#[derive(Debug)]
pub struct Quarantine {
    folder: PathBuf,
    /// Good while the folder's time is the one beside it, which it is not once an operator has made room.
    counted: Option<(SystemTime, Usage)>,
}

/// Bytes on disk.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Usage {
    /// The bundles.
    pub bundles: u64,
    /// The reports.
    pub reports: u64,
}

impl Quarantine {
    /// The quarantine in `folder`, which need not exist until something is kept.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, counted: None }
    }

    /// Where the bytes of an entry are, if they were kept.
    pub fn bundle(&self, report: &Report) -> Option<PathBuf> {
        Some(self.file(report, "claw")).filter(|file| file.exists())
    }

    /// Every report, newest first. What ClawP2P left in the folder has none.
    pub fn reports(&self) -> io::Result<Vec<Report>> {
        let read = |file: PathBuf| serde_json::from_slice::<Report>(&clawmark::fs::read(file, REPORT_BYTES).ok()?).ok();
        let mut reports: Vec<_> =
            entries(&self.folder)?.into_iter().filter(|file| is_report(file)).filter_map(read).collect();
        reports.sort_by(|a, b| (b.received_at, &a.id).cmp(&(a.received_at, &b.id)));
        Ok(reports)
    }

    /// Deletes an entry. Only an operator does that.
    pub fn remove(&self, report: &Report) -> io::Result<()> {
        self.bundle(report).map_or(Ok(()), fs::remove_file)?;
        fs::remove_file(self.file(report, "json"))
    }

    /// How much it holds.
    pub fn usage(&mut self) -> io::Result<Usage> {
        let changed_at = self.changed_at()?;
        if let Some((_, usage)) = self.counted.filter(|(counted_at, _)| *counted_at == changed_at) {
            return Ok(usage);
        }
        let mut usage = Usage::default();
        // What ClawP2P left here has no report, and counts for nothing.
        for report in entries(&self.folder)?.into_iter().filter(|file| is_report(file)) {
            let size = |file: &Path| file.metadata().map_or(0, |file| on_disk(file.len()));
            usage.reports += size(&report);
            usage.bundles += size(&report.with_extension("claw"));
        }
        self.counted = Some((changed_at, usage));
        Ok(usage)
    }

    /// Keeps the report, and moves the file `bytes` in too if all bundles then fit within `quota`.
    pub fn keep(&mut self, report: &Report, bytes: &Path, quota: u64) -> io::Result<Stored> {
        let mut usage = self.usage()?;
        if !self.file(report, "json").exists() {
            let text = serde_json::to_string_pretty(report)?;
            usage.reports += on_disk(text.len() as u64);
            if usage.reports > REPORTS_QUOTA {
                return Ok(Stored::Nothing);
            }
            clawmark::fs::write(self.file(report, "json"), text, IfExists::Replace).map_err(io::Error::other)?;
        }
        if self.bundle(report).is_none() && usage.bundles + on_disk(report.size) <= quota {
            let target = self.file(report, "claw");
            // An operator may well have given the quarantine a disk of its own.
            let partial = target.with_extension("partial");
            let copy = |_| fs::copy(bytes, &partial).and_then(|_| fs::rename(&partial, &target));
            fs::rename(bytes, &target).or_else(copy).inspect_err(|_| drop(fs::remove_file(&partial)))?;
            usage.bundles += on_disk(report.size);
        }
        self.counted = Some((self.changed_at()?, usage));
        Ok(if self.bundle(report).is_some() { Stored::Everything } else { Stored::Report })
    }

    /// Named from the digest and never from `id`, which a report on disk could spell as a path.
    fn file(&self, report: &Report, extension: &str) -> PathBuf {
        self.folder.join(short_id(report.sha256)).with_extension(extension)
    }

    fn changed_at(&self) -> io::Result<SystemTime> {
        match self.folder.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(SystemTime::UNIX_EPOCH),
            metadata => metadata?.modified(),
        }
    }
}

fn on_disk(len: u64) -> u64 {
    len.max(1).next_multiple_of(BLOCK_BYTES)
}

fn is_report(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "json")
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listing => listing?.map(|entry| Ok(entry?.path())).collect(),
    }
}
