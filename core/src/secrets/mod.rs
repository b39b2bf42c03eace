//! The search for secrets in files that are about to leave the machine, by `export`, `pack` or `exchange publish`.
//!
//! It catches accidents, and cannot prove that there is no secret.

mod detect;
mod exceptions;
mod files;
mod search;

pub(crate) use exceptions::{AllowedSecrets, is_exceptions_folder};
pub(crate) use files::{is_browser_profile, is_credential_file, is_env};
pub(crate) use search::{Depth, Search};

use crate::{Code, Reason};

/// The text with each likely secret replaced.
pub(crate) fn withhold(text: &str) -> String {
    if files::is_key_file(text.as_bytes()) {
        return "[withheld]\n".to_owned();
    }
    let (mut shown, mut end) = (Vec::new(), 0);
    for secret in detect::secrets(text.as_bytes()) {
        if secret.span.start >= end {
            shown.extend([&text.as_bytes()[end..secret.span.start], b"[withheld]"].concat());
        }
        end = end.max(secret.span.end);
    }
    shown.extend(&text.as_bytes()[end..]);
    String::from_utf8_lossy(&shown).into_owned()
}

/// Refuses a file whose name holds a secret, since names are packed too.
pub(crate) fn in_name(code: Code, path: &str) -> Option<Reason> {
    let description = format!("has what looks like {} in its name", detect::secrets(path.as_bytes()).first()?.what);
    Some(Reason::about_file(code, &withhold(path), &description).hint("Rename it, or exclude it."))
}
