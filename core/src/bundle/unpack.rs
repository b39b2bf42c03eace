//! Verifying a bundle while writing it out.

use std::path::{Path, PathBuf};

use super::archive::Sink;
use super::layout::{FileEntry, HASHED_FOLDERS, MANIFEST};
use super::limits::MANIFEST_BYTES;
use super::manifest::ManifestText;
use super::verify::{BundleDetails, VerifiedBundle, Verifier};
use crate::fs::{self, FolderWriter, IfExists, Placed, StagedFolder};
use crate::{Error, Input, Report};

/// The result of unpacking a bundle.
pub type UnpackReport = Report<VerifiedTree, BundleDetails>;

/// Proof that a folder was filled with exactly the bytes of a [`VerifiedBundle`].
#[derive(Debug)]
pub struct VerifiedTree {
    bundle: VerifiedBundle,
    path: PathBuf,
    backup: Option<PathBuf>,
}

impl VerifiedTree {
    /// The bundle that was unpacked.
    pub fn bundle(&self) -> &VerifiedBundle {
        &self.bundle
    }

    /// The folder, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The absolute path of the backup, if a folder or link was replaced.
    pub fn backup(&self) -> Option<&Path> {
        self.backup.as_deref()
    }
}

impl Sink for FolderWriter {
    fn start(&mut self, file: &FileEntry) -> Result<(), Error> {
        self.create(&file.path)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        Self::append(self, bytes)
    }
}

impl Verifier<'_> {
    /// Verifies a bundle and, if it is accepted, writes its files to `folder`.
    ///
    /// The files are written to private staging as they are hashed, and reach `folder` in one step
    /// after the verdict. An empty folder counts as absent. [`IfExists::Replace`] replaces only a
    /// link or a folder that was unpacked before, and keeps it as a [backup](VerifiedTree::backup).
    /// The folder is closed to those whom the bundle's file mode keeps out, and an export's to all but its owner.
    pub fn unpack<'i>(
        &self,
        bundle: impl Into<Input<'i>>,
        folder: impl AsRef<Path>,
        if_exists: IfExists,
    ) -> Result<UnpackReport, Error> {
        let input = bundle.into();
        let mut staging = StagedFolder::new(folder.as_ref(), if_exists, was_unpacked)?;
        if matches!(input, Input::File(file) if staging.would_displace(file)) {
            let message = "replacing it would move the bundle itself away";
            return Err(Error::invalid(message, "Move the bundle out of it first.").in_file(folder.as_ref()));
        }

        let mut details = BundleDetails::default();
        let outcome = self.judge(input, Some(&mut staging.tree), &mut details).and_then(|bundle| {
            // On a case-insensitive file system, a relay's `Instructions/` must not be taken for the owner's
            // `instructions/`.
            HASHED_FOLDERS.iter().try_for_each(|name| staging.tree.check_unaliased(name))?;
            if bundle.manifest().is_export() {
                staging.keep_private();
            } else if let Input::File(file) = input {
                staging.keep_as_private_as(file);
            }
            let Placed { path, backup } = staging.commit()?;
            Ok(VerifiedTree { bundle, path, backup })
        });
        Report::try_new(outcome, details)
    }
}

/// Whether a folder came from a bundle. Only then is its manifest signed, because packing never changes a source
/// folder.
fn was_unpacked(folder: &Path) -> bool {
    let manifest = folder.join(MANIFEST);
    let limit = usize::try_from(MANIFEST_BYTES).unwrap_or_default();
    let is_signed = |bytes: Vec<u8>| ManifestText::packed(&bytes).is_ok_and(|text| text.read_signed().is_ok());
    fs::is_file(&manifest) && fs::read_past(&manifest, limit).is_ok_and(is_signed)
}
