//! The search for secrets in files that are about to leave the machine, by `export`, `pack` or `exchange publish`.
//!
//! It catches accidents, and cannot prove that there is no secret.

mod columns;
mod detect;
mod exceptions;
mod files;
mod search;
#[cfg(feature = "workspace")]
mod settings;
pub(crate) mod sqlite;

pub(crate) use exceptions::{AllowedSecrets, is_exceptions_folder};
pub(crate) use files::{
    HEAD_BYTES, Holding, is_browser_profile, is_credential_file, is_credential_store, is_env, is_session_store,
    may_be_session,
};
pub(crate) use search::{Depth, Search};
#[cfg(feature = "workspace")]
pub(crate) use settings::{is_table, strip};

use crate::{Code, Reason};

/// What stands in the place of a secret.
pub(crate) const WITHHELD: &str = "[withheld]";

/// The text with each likely secret replaced. It keeps every line break, so its lines answer to the original's.
pub(crate) fn withhold(text: &str) -> String {
    let text = text.as_bytes();
    let mut spans: Vec<_> = detect::secrets(text).into_iter().map(|secret| secret.span).collect();
    if files::is_key_file(text) {
        spans.insert(0, 0..text.len());
    }
    let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let (mut shown, mut end) = (Vec::<u8>::new(), 0);
    for span in spans {
        shown.extend(&text[end..span.start.max(end)]);
        for run in text[span.start.max(end)..span.end.max(end)].chunk_by(|one, next| is_break(one) == is_break(next)) {
            if is_break(&run[0]) {
                shown.extend(run);
            } else if !shown.ends_with(WITHHELD.as_bytes()) {
                shown.extend(WITHHELD.as_bytes());
            }
        }
        end = end.max(span.end);
    }
    shown.extend(&text[end..]);
    String::from_utf8_lossy(&shown).into_owned()
}

/// Refuses a file whose name holds a secret, since names are packed too.
pub(crate) fn in_name(code: Code, path: &str) -> Option<Reason> {
    let description = format!("has what looks like {} in its name", detect::secrets(path.as_bytes()).first()?.what);
    Some(Reason::about_file(code, &withhold(path), &description).hint("Rename it, or exclude it."))
}
