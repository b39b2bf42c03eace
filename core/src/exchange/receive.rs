//! Receiving a delivery: verifying its files on disk, and copying them into place.

use std::collections::HashMap;
use std::path::Path;

use super::{Action, DeliveryDetails, DeliveryReport, FileRef, Receiver, skills};
use crate::fs::{self, Folder, FolderWriter, IfExists, Kind, StagedFolder};
use crate::report::{EarlyExit, Findings};
use crate::{Code, Error, Reason, Report, Work, skill};

impl Receiver<'_> {
    /// Verifies the delivery, including its files in the folder `content`. Any other file there is ignored.
    /// A skill that differs from its own signature, or is revoked, is rejected.
    ///
    /// With `out`, exactly the bytes that were hashed are copied to that folder, atomically. A bundle that may only be
    /// inspected is never copied. Whatever is replaced is kept as the report's `backup`.
    pub fn receive(
        &self,
        bundle: &[u8],
        approval: &[u8],
        content: &Path,
        out: Option<(&Path, IfExists)>,
    ) -> Result<DeliveryReport, Error> {
        let mut details = DeliveryDetails::default();
        let outcome = self.judge(bundle, approval, &mut details).map_err(EarlyExit::from).and_then(|cleared| {
            if out.is_some() && cleared.action() == Action::Inspect {
                return Err(Reason::new(Code::DeliveryAction, "The bundle may only be inspected, and not kept.").into());
            }
            let mut staging =
                out.map(|(folder, if_exists)| StagedFolder::for_skill(folder, if_exists, fs::is_folder)).transpose()?;
            if cleared.has_content() {
                let (files, nobody) = (&cleared.bundle().manifest.files, skill::Policy::default());
                verify_files(files, content, staging.as_mut().map(|staging| &mut staging.tree), self.work)?;
                let verifier = skill::Verifier::new(self.skill_policy.unwrap_or(&nobody), self.now);
                let reasons = skills::check(files, content, verifier)?;
                match cleared.action() {
                    Action::Inspect => details.obstacles.extend(reasons),
                    _ => Findings::reject_any(reasons)?,
                }
            }
            let backup = staging.map(StagedFolder::commit).transpose()?.and_then(|placed| placed.backup);
            details.backup = backup.map(|path| path.to_string_lossy().into_owned());
            Ok(cleared)
        });
        Report::try_new(outcome, details)
    }
}

/// Checks each file against its hash. `staging` receives exactly the bytes that were hashed.
fn verify_files(
    files: &[FileRef],
    content: &Path,
    mut staging: Option<&mut FolderWriter>,
    work: Work<'_>,
) -> Result<(), EarlyExit> {
    let (folder, mut listings, mut findings) = (Folder::open(content)?, Listings::new(), Findings::default());
    let (mut done, total) = (0, files.iter().map(|file| file.size).sum());
    for file in files {
        let description = match find(&folder, &mut listings, &file.path)? {
            Some(Kind::File(stamp)) if stamp.size == file.size => {
                if let Some(staging) = &mut staging {
                    staging.create(&file.path)?;
                    (file.is_executable() || stamp.is_executable).then(|| staging.make_executable()).transpose()?;
                }
                let copy = |_, piece: &[u8]| {
                    staging.iter_mut().try_for_each(|staging| staging.append(piece))?;
                    done += piece.len() as u64;
                    work.report(done, total)
                };
                if folder.digest(&file.path, stamp, copy)? == file.sha256.0 {
                    continue;
                }
                "has other content than was approved"
            }
            Some(Kind::File(_)) => "has another size than was approved",
            Some(_) => "is not a plain file",
            None => "is missing",
        };
        findings.push(Reason::about_file(Code::DeliveryFile, &file.path, description));
    }
    Ok(findings.into_proof(|| ())?)
}

/// A cache of the entries of each folder that has been listed.
type Listings = HashMap<String, HashMap<String, Kind>>;

/// Looks a path up one part at a time, so that no link on the way is followed.
fn find(folder: &Folder, listings: &mut Listings, path: &str) -> Result<Option<Kind>, Error> {
    let parent = path.rsplit_once('/').map_or("", |(parent, _)| parent);
    if !listings.contains_key(parent) {
        if !parent.is_empty() && find(folder, listings, parent)? != Some(Kind::Folder) {
            return Ok(None);
        }
        listings.insert(
            parent.to_owned(),
            folder.list(parent)?.into_iter().map(|found| (found.path, found.kind)).collect(),
        );
    }
    Ok(listings[parent].get(path).copied())
}
