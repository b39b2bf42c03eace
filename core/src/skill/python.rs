//! What Python would run in an installed skill, although no signature or approval covers it.
//!
//! There are two kinds. Bytecode in `__pycache__` runs in place of the source beside it, and Python writes it again
//! when it is gone, so it is removed. Code among the files that a signer left out may be someone's work, so it stays,
//! and needs an approval.

use crate::{Code, Reason};

/// Source, bytecode, extension modules, start-up files, and the archives that Python imports from.
const EXTENSIONS: [&str; 11] = ["py", "pyw", "pyc", "pyo", "so", "pyd", "pth", "pyz", "zip", "egg", "whl"];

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

pub(super) fn cache_remains(path: &str) -> Reason {
    Reason::about_file(
        Code::SkillBytecode,
        path,
        "is bytecode that Python would run unchecked, and it cannot be removed",
    )
}

pub(super) fn unchecked(path: &str) -> Reason {
    Reason::about_file(Code::SkillUncheckedCode, path, "is code that Python can run, and the signature leaves it out")
}
