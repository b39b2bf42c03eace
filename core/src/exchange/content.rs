//! Verifying a bundle's files on disk, for a receiver.

use std::collections::HashMap;
use std::path::Path;

use super::bundle::FileRef;
use crate::fs::{Folder, Kind, StagedFolder};
use crate::report::{Findings, Halt};
use crate::text::excerpt;
use crate::{Code, Error, Reason, Work};

/// Checks each file against its hash. What reaches `staging` is the very bytes that were hashed.
pub(super) fn verify(
    files: &[FileRef],
    content: &Path,
    mut staging: Option<&mut StagedFolder>,
    work: Work<'_>,
) -> Result<(), Halt> {
    let (folder, mut listings, mut findings) = (Folder::open(content)?, Listings::new(), Findings::default());
    let (mut done, total) = (0, files.iter().map(|file| file.size).sum());
    for file in files {
        let fault = match find(&folder, &mut listings, &file.path)? {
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
        findings
            .push(Reason::new(Code::DeliveryFile, format!("\"{}\" {fault}.", excerpt(&file.path))).in_file(&file.path));
    }
    Ok(findings.into_proof(|| ())?)
}

/// For each folder that has been listed, what it holds.
type Listings = HashMap<String, HashMap<String, Kind>>;

/// Goes down one part at a time, so that no link on the way is followed.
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
