//! Finding unchecked code in an installed skill, and removing its bytecode.

use std::collections::BTreeMap;
use std::path::Path;

use crate::fs::{DirEntry, FileStamp, Folder, Kind};
use crate::report::Findings;
use crate::skill::files::is_in_git_folder;
use crate::skill::runnable::{cache_remains, is_code};
use crate::{Code, Error, Reason};

const MAX_LEFT_OUT_ENTRIES: usize = 200_000;

/// Finds the code at or below the paths that a signature leaves out. What cannot be searched is added to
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
        let can_run = || can_run(folder, &path, kind);
        match kind {
            _ if !is_unicode && (kind == Kind::Folder || kind == Kind::Link || can_run()) => {
                findings.push(Reason::about_file(Code::SkillUnsafePath, &path, "is not a plain name"));
            }
            Kind::Folder => waiting.extend(folder.list(&path)?),
            Kind::File(stamp) if can_run() => drop(code.insert(path, stamp)),
            Kind::Link | Kind::Special if can_run() => {
                findings.push(Reason::about_file(
                    Code::SkillLink,
                    &path,
                    "is not a plain file, and may lead to other code",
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

/// Whether an entry is code by its name, its mode or its first line, or is a link to code that nobody checks.
fn can_run(folder: &Folder, path: &str, kind: Kind) -> bool {
    let is_program = |source: &Path, stamp: FileStamp| {
        // A file that cannot be read may be anything.
        let has_shebang = || folder.read_past(source, stamp, 1).map_or(true, |head| head == b"#!");
        stamp.is_executable || source.extension().is_none() && has_shebang()
    };
    is_code(path)
        || match kind {
            Kind::File(stamp) => is_program(Path::new(path), stamp),
            _ => match folder.follow(path) {
                // A file inside the skill is judged under its own name.
                Ok((target, Kind::File(stamp))) => {
                    folder.name_of(&target).is_none_or(|name| is_in_git_folder(&name))
                        && (is_code(&target.to_string_lossy()) || is_program(&target, stamp))
                }
                Ok((_, kind)) => kind == Kind::Folder,
                Err(_) => false,
            },
        }
}

/// Removes a cache, and gives a reason if it is still there.
pub(super) fn remove_cache(folder: &Folder, path: &str) -> Option<Reason> {
    let cause = folder.remove_file(path).err()?;
    Some(cache_remains(path).found(cause))
}
