//! A bundle's files on disk: listing them for a publisher, and verifying them for a receiver.

use std::collections::HashMap;
use std::path::Path;

use super::bundle::{Bundle, ExchangeReport, FileRef};
use super::{MAX_FILE_BYTES, MAX_FILES};
use crate::bundle::{IGNORE_FILE, SecretSearch, Selector};

use crate::fs::{Folder, Kind, StagedFolder};
use crate::json::Object;
use crate::report::{Findings, Halt};
use crate::text::{Size, excerpt};
use crate::{Code, Error, Reason, Work};

/// The bundle that `draft` describes, with the files of `folder` in place of any that it names.
///
/// As in a first pack, litter and what `.clawignore` names are left out, and links and secrets are refused.
pub fn describe(folder: impl AsRef<Path>, draft: &[u8]) -> Result<ExchangeReport, Error> {
    let outcome = Bundle::read(draft).map_err(Halt::from).and_then(|mut bundle| {
        (bundle.manifest.files, bundle.signature) = (list(&Folder::open(folder.as_ref())?)?, None);
        Ok(super::read::bundle(&Object::of(&bundle))?)
    });
    match outcome {
        Ok(bundle) => Ok(Bundle::report(Ok(bundle))),
        Err(Halt::Rejected(findings)) => Ok(Bundle::report(Err(findings))),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn list(folder: &Folder) -> Result<Vec<FileRef>, Halt> {
    let found = Selector::new(folder)?.into_files(IGNORE_FILE)?;
    if found.len() > MAX_FILES || found.iter().any(|(_, stamp)| stamp.size > MAX_FILE_BYTES) {
        let message = format!("A bundle has at most {MAX_FILES} files, each of at most {}.", Size(MAX_FILE_BYTES));
        return Err(Reason::new(Code::ExchangeTooLarge, message)
            .hint("Name what need not travel in .clawignore.")
            .into());
    }
    let (mut files, mut secrets) = (Vec::new(), SecretSearch::default());
    for (path, stamp) in &found {
        let sha256 = folder.digest(path, *stamp, |offset, piece| {
            secrets.update(path, offset == 0, piece);
            Ok(())
        })?;
        files.push(FileRef::new(path.clone(), sha256, stamp.size, stamp.is_executable));
    }
    Ok(secrets.first_pack_refusals().into_proof(|| files)?)
}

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
