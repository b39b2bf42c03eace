//! The advice that `export`, `pack` and `exchange publish` share for likely secrets.

use std::path::Path;

use clawmark::{Code, Place, Reason};

use crate::ui::{Page, shell_word};

/// Where the first secret is that an option could allow. A secret in a file's name has to be renamed.
pub(crate) fn first_refused(reasons: &[Reason]) -> Option<&Place> {
    let is_secret = |reason: &&Reason| matches!(reason.code, Code::ExportSecret | Code::PackSecret);
    let can_be_named = |place: &&Place| place.file.as_ref().is_some_and(|file| !file.contains("[withheld]"));
    reasons.iter().filter(is_secret).map(|reason| &reason.place).find(can_be_named)
}

/// Says how to allow the first refused secret, if there is one.
pub(crate) fn advise(page: &mut Page, reasons: &[Reason]) {
    if let Some(Place { file: Some(file), line, .. }) = first_refused(reasons) {
        let (file, line) = (shell_word(Path::new(file)), line.map(|line| format!(":{line}")).unwrap_or_default());
        page.next_step(format_args!("if it may travel, pass --allow-secrets-at {file}{line}"));
    }
}
