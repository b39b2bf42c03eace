//! What could run in an installed skill, although no signature or approval covers it.
//!
//! There are two kinds. Bytecode in `__pycache__` runs in place of the source beside it, and Python writes it again
//! when it is gone, so it is removed. Code among the files that a signer left out may be someone's work, so it stays,
//! and needs an approval.

use super::INSTRUCTIONS;
use super::files::name_of;
use crate::{Code, Reason};

#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    // Python's source, bytecode and start-up files, and the archives that it imports from.
    "py", "pyw", "pyc", "pyo", "pth", "pyz", "zip", "egg", "whl", "ipynb",
    // JavaScript and TypeScript.
    "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx",
    // Shells.
    "sh", "bash", "zsh", "ksh", "csh", "fish", "nu", "command", "ps1", "psm1", "bat", "cmd",
    // Other languages that run from source.
    "rb", "pl", "pm", "php", "lua", "r", "jl", "tcl", "awk", "go", "java", "kts", "groovy", "swift", "exs", "vbs",
    "applescript", "scpt",
    // Programs and libraries.
    "so", "pyd", "dylib", "dll", "exe", "node", "wasm", "jar", "class",
];

/// Whether the path has the form in which Python caches bytecode, such as `__pycache__/helper.cpython-313.pyc`.
pub(super) fn is_cache(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let module_and_tag = parts.next().and_then(|name| name.strip_suffix(".pyc"));
    module_and_tag.is_some_and(|stem| stem.contains('.')) && parts.next() == Some("__pycache__")
}

/// Whether the name is that of a script, a program or a library. A skill runs nothing from git's own folder.
pub(super) fn is_code(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension).unwrap_or_default();
    !path.starts_with(".git/") && EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether it tells a build tool or a package manager what to run or install, so that it is never data.
pub(super) fn is_build_file(path: &str) -> bool {
    #[rustfmt::skip]
    const NAMES: &[&str] = &[
        "makefile", "gnumakefile", "justfile", "dockerfile", "gemfile", "cargo.toml", "go.mod", "package.json",
        "package-lock.json", ".npmrc", "pyproject.toml", "setup.cfg", "pipfile", "uv.lock", "tox.ini", ".envrc",
    ];
    let name = name_of(path).to_ascii_lowercase();
    NAMES.contains(&&*name)
        || name.starts_with("requirements") && matches!(name.rsplit_once('.'), Some((_, "txt" | "in")))
}

/// Whether a framework gives this file to its model without being asked to.
pub(super) fn is_instructions(path: &str) -> bool {
    [INSTRUCTIONS, "DESCRIPTION.md"].iter().any(|known| known.eq_ignore_ascii_case(name_of(path)))
}

pub(super) fn cache_remains(path: &str) -> Reason {
    Reason::about_file(
        Code::SkillBytecode,
        path,
        "is bytecode that Python would run unchecked, and it cannot be removed",
    )
}

pub(super) fn unchecked(path: &str) -> Reason {
    Reason::about_file(Code::SkillUncheckedCode, path, "is code that can run, and the signature leaves it out")
}
