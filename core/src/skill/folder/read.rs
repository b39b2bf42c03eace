//! Reading a skill's signature and files from its folder.

use std::collections::BTreeMap;

use super::listing::{Listing, Source, Walker};
use crate::fs::{DirEntry, FileStamp, Folder, FolderWriter, Kind};
use crate::skill::content::Content;
use crate::skill::{INSTRUCTIONS, MAX_SIGNATURE_BYTES, Verifier, runnable, signature_file, size};
use crate::{Error, Reason};

/// Where each file that the verdict covers was read, by path.
pub(super) type Sources = BTreeMap<String, Source>;

/// The name and content of the file among `top` that may be the signature.
pub(super) fn signature(folder: &Folder, top: &[DirEntry]) -> Result<Option<(&'static str, Vec<u8>)>, Error> {
    let stamp_of = |name: &str| {
        top.iter().find_map(|found| match found.kind {
            Kind::File(stamp) if found.path == name => Some(stamp),
            _ => None,
        })
    };
    let found = signature_file(|name| stamp_of(name).is_some()).and_then(|name| Some((name, stamp_of(name)?)));
    found.map(|(name, stamp)| Ok((name, folder.read_past(name, stamp, MAX_SIGNATURE_BYTES)?))).transpose()
}

/// The signature of the skill at `place`, if it is a folder and has one.
#[cfg(feature = "workspace")]
pub(in crate::skill) fn signature_in(place: &std::path::Path) -> Result<Option<Vec<u8>>, Error> {
    if !crate::fs::is_folder(place) {
        return Ok(None);
    }
    let folder = Folder::open(place)?;
    let candidate = signature(&folder, &folder.list("")?)?;
    Ok(candidate
        .and_then(|(file, bytes)| crate::skill::signature::Signature::new(file, &bytes).is_some().then_some(bytes)))
}

/// Hashes each file that the verdict covers, and copies it to `copy`. `top` lists the folder's own entries.
///
/// Without a `copy`, an installed skill will go on running from this folder, so its bytecode is removed.
pub(super) fn content(
    verifier: &Verifier<'_>,
    walker: &Walker<'_>,
    mut top: Vec<DirEntry>,
    mut copy: Option<&mut FolderWriter>,
) -> Result<(Content, Sources), Error> {
    top.retain(|found| walker.classifier.checked.file != Some(&found.path));
    let (folder, Listing { mut content, files, bytecode, litter, data }) = (walker.folder, walker.walk(top)?);
    let (mut done, total) = (0, files.values().map(|source| source.stamp.size).sum());
    if let Err(reason) =
        size::check_lowered(verifier.limits, &files.keys().map(String::as_str).collect::<Vec<_>>(), total)
    {
        content.findings.push(reason);
        return Ok((content, files));
    }
    content.data_paths.clone_from(walker.data_paths);

    // Nothing is removed from a folder that was named by mistake and is not a skill.
    let is_a_skill = files.keys().any(|path| path.eq_ignore_ascii_case(INSTRUCTIONS));
    let is_removing = walker.classifier.is_installed && !walker.is_copying && !verifier.is_read_only && is_a_skill;
    if is_removing {
        content.findings.extend(remove_bytecode(folder, bytecode.iter().map(|(path, _)| path)));
    }
    // The packages' bytecode is thousands of files, which are of no interest once they are gone.
    content
        .ignored
        .extend(bytecode.into_iter().filter(|(_, is_packaged)| !(is_removing && *is_packaged)).map(|(path, _)| path));

    for (path, source) in &files {
        let mut copy = copy.as_deref_mut().filter(|_| !source.is_linked);
        copy.iter_mut().try_for_each(|copy| start_file(copy, path, source.stamp))?;
        let digest = walker.hash(path, source, &mut content.matched, |piece| {
            copy.iter_mut().try_for_each(|copy| copy.append(piece))?;
            done += piece.len() as u64;
            verifier.work.report(done, total)
        })?;
        content.digests.insert(path.clone(), digest);
    }
    if let Some(copy) = copy {
        copy_files(folder, &data, copy)?;
        // Links come last, so that nothing is written through one. One that lies beyond another is there already.
        let is_beyond_link =
            |path| crate::bundle::layout::folders_above(path).any(|above| content.links.contains_key(above));
        let mut links = content.links.iter().filter(|(path, _)| !is_beyond_link(path));
        links.try_for_each(|(path, target)| copy.link(path, target))?;
    }
    if !verifier.policy.trust.revoked.is_empty() {
        let digest_of =
            |(path, stamp): (String, _)| Some((path.clone(), folder.digest(path, stamp, |_, _| Ok(())).ok()?));
        // Data can be large, and matters only when an approval is about to leave it out.
        let data = data.into_iter().filter(|_| verifier.terms.is_some());
        content.skipped_digests = litter.into_iter().chain(data).filter_map(digest_of).collect();
    }
    Ok((content, files))
}

/// Copies the files in a skill's data paths.
pub(super) fn copy_data(walker: &Walker<'_>, copy: &mut FolderWriter) -> Result<(), Error> {
    copy_files(walker.folder, &walker.walk(walker.folder.list("")?)?.data, copy)
}

fn copy_files(folder: &Folder, files: &[(String, FileStamp)], copy: &mut FolderWriter) -> Result<(), Error> {
    files.iter().try_for_each(|(path, stamp)| {
        start_file(copy, path, *stamp)?;
        folder.read_pieces(path, *stamp, |_, piece| copy.append(piece))
    })
}

fn start_file(copy: &mut FolderWriter, path: &str, stamp: FileStamp) -> Result<(), Error> {
    copy.create(path)?;
    if stamp.is_executable { copy.make_executable() } else { Ok(()) }
}

/// Gives a reason for each file that is still there. Nothing is removed through a link, but such a file may have been
/// removed under its own name.
fn remove_bytecode<'p>(folder: &Folder, paths: impl Iterator<Item = &'p String>) -> Vec<Reason> {
    let failures: Vec<_> = paths.filter_map(|path| Some((path, folder.remove_file(path).err()?))).collect();
    let remaining = failures.into_iter().filter(|(path, _)| !matches!(folder.kind_of(path), Ok(None)));
    remaining.map(|(path, cause)| runnable::cache_remains(path).found(cause)).collect()
}
