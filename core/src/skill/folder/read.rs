//! Reading a skill's signature and files from its folder.

use std::collections::BTreeMap;

use super::listing::{self, Listing, MAX_BYTES};
use super::runnable::{code_among, remove_cache};
use crate::fs::{DirEntry, FileStamp, Folder, Kind, StagedFolder};
use crate::skill::content::{Classifier, Content};
use crate::skill::{INSTRUCTIONS, MAX_SIGNATURE_BYTES, runnable, signature_file};
use crate::{Digest, Error, Work};

/// The size and modification time of each file that the verdict covers, by path.
type Stamps = BTreeMap<String, FileStamp>;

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

/// Hashes each file that the verdict covers, and copies it to `copy`. `top` lists the folder's own entries.
///
/// Without a `copy`, an installed skill will go on running from this folder, so its bytecode is removed.
pub(super) fn content(
    classifier: Classifier<'_>,
    folder: &Folder,
    mut top: Vec<DirEntry>,
    mut copy: Option<&mut StagedFolder>,
    work: Work<'_>,
) -> Result<(Content, Stamps), Error> {
    top.retain(|found| classifier.checked.file != Some(&found.path));
    let Listing { files, left_out, findings } = Listing::of(folder, top, |path| classifier.is_left_out(path))?;
    let mut content = Content { ignored: left_out, findings, ..Content::default() };
    let (mut stamps, mut caches) = (Stamps::new(), Vec::new());
    for (path, stamp) in files {
        // Python rewrites even a cache that was signed. It stays only while it has the signed content.
        let is_as_signed = || match classifier.signed_digest(&path) {
            Some(signed) => folder.digest(&path, stamp, |_, _| Ok(())).is_ok_and(|digest| digest == signed),
            None => false,
        };
        if classifier.is_cache(&path) && !is_as_signed() {
            caches.push(path);
        } else if classifier.is_tolerated(&path) {
            content.tolerated.push(path);
        } else {
            stamps.insert(path, stamp);
        }
    }
    // Nothing is removed from a folder that was named by mistake and is not a skill.
    let is_a_skill = stamps.keys().any(|path| path.eq_ignore_ascii_case(INSTRUCTIONS));
    if classifier.is_installed && copy.is_none() && is_a_skill {
        stamps.extend(secure(&mut content, folder, &caches)?);
    }
    content.ignored.extend(caches);

    let total = stamps.values().fold(0, |total: u64, stamp| total.saturating_add(stamp.size));
    if total > MAX_BYTES {
        return Ok((Content { findings: listing::too_large().into(), ..Content::default() }, Stamps::new()));
    }
    let mut done = 0;
    for (path, &stamp) in &stamps {
        if let Some(copy) = &mut copy {
            copy.create(path)?;
            stamp.is_executable.then(|| copy.make_executable()).transpose()?;
        }
        let digest = folder.digest(path, stamp, |_, piece| {
            copy.iter_mut().try_for_each(|copy| copy.append(piece))?;
            done += piece.len() as u64;
            work.report(done, total)
        })?;
        content.digests.insert(path.clone(), digest);
    }
    Ok((content, stamps))
}

/// Leaves nothing that could run unchecked. Removes the bytecode, and returns the code that the signature leaves out,
/// which the verdict must cover too.
fn secure(content: &mut Content, folder: &Folder, caches: &[String]) -> Result<Stamps, Error> {
    let mut code = code_among(folder, &content.ignored, &mut content.findings)?;
    let left_out_caches: Vec<_> = code.extract_if(.., |path, _| runnable::is_cache(path)).collect();
    for path in caches.iter().chain(left_out_caches.iter().map(|(path, _)| path)) {
        content.findings.extend(remove_cache(folder, path));
    }
    content.unchecked_code.extend(code.keys().cloned());
    Ok(code)
}

/// Whether a small file would have the digest `signed` with other line ends.
pub(super) fn differs_in_line_ends(folder: &Folder, path: &str, stamp: FileStamp, signed: Digest) -> bool {
    const LARGEST: usize = 1 << 20;
    let bytes = folder.read_past(path, stamp, LARGEST).unwrap_or_default();
    let lines =
        bytes.split(|byte| *byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect::<Vec<_>>();
    bytes.len() <= LARGEST && [&b"\n"[..], b"\r\n"].iter().any(|end| Digest::of(lines.join(*end)) == signed)
}
