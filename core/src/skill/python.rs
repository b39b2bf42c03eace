//! What Python would run in an installed skill, although no signature or approval covers it.
//!
//! There are two kinds. Bytecode in `__pycache__` runs in place of the source beside it, and Python writes it again
//! when it is gone, so it is removed. Code among the files that a signer left out may be someone's work, so it stays,
//! and needs an approval.

use std::collections::BTreeMap;

use super::files::file_fault;
use crate::fs::{Folder, Found, Kind, Stamp};
use crate::report::Findings;
use crate::{Code, Error, Reason};

/// Source, bytecode, extension modules, start-up files, and the archives that Python imports from.
const EXTENSIONS: [&str; 11] = ["py", "pyw", "pyc", "pyo", "so", "pyd", "pth", "pyz", "zip", "egg", "whl"];
const MAX_LEFT_OUT_ENTRIES: usize = 200_000;

/// Whether the path has the form in which Python caches bytecode, such as `__pycache__/helper.cpython-313.pyc`.
pub(super) fn is_cache(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let module_and_tag = parts.next().and_then(|name| name.strip_suffix(".pyc"));
    module_and_tag.is_some_and(|stem| stem.contains('.')) && parts.next() == Some("__pycache__")
}

/// Whether Python can import a file of this name. Git's own folder is on no import path.
pub(super) fn is_code(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension).unwrap_or_default();
    !path.starts_with(".git/") && EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The code at or below the paths that a signature leaves out. What cannot be searched is added to `faults`.
pub(super) fn code_among(
    folder: &Folder,
    left_out: &[String],
    faults: &mut Findings,
) -> Result<BTreeMap<String, Stamp>, Error> {
    let (mut code, mut waiting, mut entries) = (BTreeMap::new(), Vec::new(), 0);
    for path in left_out.iter().filter(|path| *path != ".git") {
        waiting.extend(folder.kind_of(path)?.map(|kind| Found { path: path.clone(), is_unicode: true, kind }));
    }
    while let Some(Found { path, is_unicode, kind }) = waiting.pop() {
        let may_lead_to_code = || is_code(&path) || matches!(folder.follow(&path), Ok((_, Kind::Folder)));
        match kind {
            _ if !is_unicode && (kind == Kind::Folder || kind == Kind::Link || is_code(&path)) => {
                faults.push(file_fault(Code::SkillUnsafePath, &path, "is not a plain name"));
            }
            Kind::Folder => waiting.extend(folder.list(&path)?),
            Kind::File(stamp) if is_code(&path) => drop(code.insert(path, stamp)),
            Kind::Link | Kind::Special if may_lead_to_code() => {
                faults.push(file_fault(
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
            faults.push(Reason::new(Code::SkillTooLarge, message));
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

pub(super) fn cache_remains(path: &str) -> Reason {
    file_fault(Code::SkillBytecode, path, "is bytecode that Python would run unchecked, and it cannot be removed")
}

pub(super) fn unchecked(path: &str) -> Reason {
    file_fault(Code::SkillUncheckedCode, path, "is code that Python can run, and the signature leaves it out")
}
