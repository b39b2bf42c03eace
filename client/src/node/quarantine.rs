//! Rejected bundles, stored as plain files: `<id>.claw` as it was received, and its report in `<id>.json`.
//!
//! The id is derived from the content, so a sender that retries adds nothing. The node itself never deletes an entry.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clawmark::fs::IfExists;
use clawmark::{Digest, PublicKey, Reason, Timestamp};
use serde::{Deserialize, Serialize};

use super::wire::short_id;

/// The quota for reports, which is separate from that for bundles. Beyond it, a rejection is only logged.
pub const REPORTS_QUOTA: u64 = 64 << 20;
const REPORT_BYTES: usize = 1 << 20;
/// The disk space that even the smallest file takes.
const BLOCK_BYTES: u64 = 4 << 10;

/// Why a bundle was rejected.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    /// The first 32 hex digits of `sha256`.
    pub id: String,
    /// The digest of the uploaded bytes.
    pub sha256: Digest,
    /// The upload's size in bytes.
    pub size: u64,
    /// When it first arrived.
    pub received_at: Timestamp,
    /// The sender's IP address.
    pub sender: String,
    /// The agent's name according to the bundle. It is unverified, and may be shortened.
    pub agent_name: Option<String>,
    /// The owner according to the bundle. It is unverified.
    pub owner: Option<PublicKey>,
    /// The first few reasons for the rejection.
    pub reasons: Vec<Reason>,
}

/// How much of a rejected upload was stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// The bundle and its report.
    Everything,
    /// Only the report, because the bundle did not fit the quota.
    Report,
    /// Nothing, because the quota for reports is used up too.
    Nothing,
}

/// A quarantine folder.
#[derive(Debug)]
pub struct Quarantine {
    folder: PathBuf,
    /// The last measured usage, with the folder's modification time then. It is stale once that time changes.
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

    /// The file of an entry's bundle, if it was kept.
    pub fn bundle(&self, report: &Report) -> Option<PathBuf> {
        Some(self.file(report, "claw")).filter(|file| file.exists())
    }

    /// Every report, newest first. Files that ClawP2P left in the folder have no report, so they are not listed.
    pub fn reports(&self) -> io::Result<Vec<Report>> {
        let read = |file: PathBuf| serde_json::from_slice::<Report>(&clawmark::fs::read(file, REPORT_BYTES).ok()?).ok();
        let mut reports: Vec<_> = report_files(&self.folder)?.into_iter().filter_map(read).collect();
        reports.sort_by(|a, b| (b.received_at, &a.id).cmp(&(a.received_at, &b.id)));
        Ok(reports)
    }

    /// Deletes an entry. Only an operator does that.
    pub fn remove(&self, report: &Report) -> io::Result<()> {
        self.bundle(report).map_or(Ok(()), fs::remove_file)?;
        fs::remove_file(self.file(report, "json"))
    }

    /// The disk space that the quarantine uses.
    pub fn usage(&mut self) -> io::Result<Usage> {
        let changed_at = self.changed_at()?;
        if let Some((_, usage)) = self.counted.filter(|(counted_at, _)| *counted_at == changed_at) {
            return Ok(usage);
        }
        let mut usage = Usage::default();
        // Files that ClawP2P left here have no report, and are not counted.
        for report in report_files(&self.folder)? {
            let size = |file: &Path| file.metadata().map_or(0, |file| on_disk(file.len()));
            usage.reports += size(&report);
            usage.bundles += size(&report.with_extension("claw"));
        }
        self.counted = Some((changed_at, usage));
        Ok(usage)
    }

    /// Stores the report, and also moves the file `bytes` in if the bundles then still fit within `quota`.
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
            // The quarantine may be on another file system, so copy if renaming fails.
            let partial = target.with_extension("partial");
            let copy = |_| fs::copy(bytes, &partial).and_then(|_| fs::rename(&partial, &target));
            fs::rename(bytes, &target).or_else(copy).inspect_err(|_| drop(fs::remove_file(&partial)))?;
            usage.bundles += on_disk(report.size);
        }
        self.counted = Some((self.changed_at()?, usage));
        Ok(if self.bundle(report).is_some() { Stored::Everything } else { Stored::Report })
    }

    /// The name comes from the digest, because an edited report could have a path as its `id`.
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

fn report_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files: Vec<_> = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => listing?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
    };
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    Ok(files)
}
