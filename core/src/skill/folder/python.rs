//! Finding unchecked Python code in an installed skill, and removing its bytecode.

use std::collections::BTreeMap;

use crate::fs::{DirEntry, FileStamp, Folder, Kind};
use crate::report::Findings;
use crate::skill::python::{cache_remains, is_code};
use crate::{Code, Error, Reason};

const MAX_LEFT_OUT_ENTRIES: usize = 200_000;

/// Finds the Python code at or below the paths that a signature leaves out. What cannot be searched is added to
/// `findings`.
pub(super) fn code_among(
    folder: &Folder,
    left_out: &[String],
    findings: &mut Findings,
) -> Result<BTreeMap<String, FileStamp>, Error> {
    let (mut code, mut waiting, mut entries) = (BTreeMap::new(), Vec::new(), 0);
    for path in left_out.iter().filter(|path| *path != ".git") {
        waiting.extend(folder.kind_of(path)?.map(|kind| DirEntry { path: path.clone(), is_unicode: true, kind }));
    }
    while let Some(DirEntry { path, is_unicode, kind }) = waiting.pop() {
        let may_lead_to_code = || is_code(&path) || matches!(folder.follow(&path), Ok((_, Kind::Folder)));
        match kind {
            _ if !is_unicode && (kind == Kind::Folder || kind == Kind::Link || is_code(&path)) => {
                findings.push(Reason::about_file(Code::SkillUnsafePath, &path, "is not a plain name"));
            }
            Kind::Folder => waiting.extend(folder.list(&path)?),
            Kind::File(stamp) if is_code(&path) => drop(code.insert(path, stamp)),
            Kind::Link | Kind::Special if may_lead_to_code() => {
                findings.push(Reason::about_file(
                    Code::SkillLink,
                    &path,
                    "is not a plain file, and may lead Python to other code",
                ));
            }
            _ => {}
        }
        entries += 1;
        if entries > MAX_LEFT_OUT_ENTRIES {
            let message = "What the signature leaves out is past the limit of 200,000 files and folders.";
            findings.push(Reason::new(Code::SkillTooLarge, message));
            return Ok(BTreeMap::new());
        }
    }
    Ok(code)
}

/// Removes a cache, and gives a reason if it is still there.
pub(super) fn remove_cache(folder: &Folder, path: &str) -> Option<Reason> {
    let cause = folder.remove_file(path).err()?;
    Some(cache_remains(path).found(cause))
}
