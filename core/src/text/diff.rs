//! Unified diffs.

use std::fmt::Write;

use similar::DiffableStr;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::udiff::UnifiedHunkHeader;

/// Longer files get no diff, because finding a minimal one could take minutes.
const MAX_LINES: usize = 20_000;
const LINES_OF_CONTEXT: usize = 3;

/// The unified diff of two files. There is none if they read the same, or if either is not text or is too long.
pub fn unified_diff(old: &[u8], new: &[u8]) -> Option<String> {
    unified_diff_with(old, new, str::to_owned)
}

/// The texts are compared as they are, and each line is shown as `redact` leaves it. `redact` gets a whole text, and
/// must keep its lines.
pub(crate) fn unified_diff_with(old: &[u8], new: &[u8], redact: fn(&str) -> String) -> Option<String> {
    let readable =
        |bytes| super::decode(bytes).ok().filter(|text| !text.contains('\0') && text.lines().count() <= MAX_LINES);
    let (old, new) = (readable(old)?, readable(new)?);
    let redacted = [&old, &new].map(|text| redact(text));
    let [old_shown, new_shown] = redacted.each_ref().map(|text| text.tokenize_lines());
    let (old, new, mut patch) = (old.tokenize_lines(), new.tokenize_lines(), String::new());

    // `TextDiff` would compile every algorithm for several types of line, which is a fifth of this crate's machine code.
    let mut steps = Compact::new(Replace::new(Capture::new()), &old[..], &new[..]);
    let Ok(()) = myers::diff(&mut steps, &old[..], 0..old.len(), &new[..], 0..new.len());
    for hunk in steps.into_inner().into_inner().into_grouped_ops(LINES_OF_CONTEXT) {
        writeln!(patch, "{}", UnifiedHunkHeader::new(&hunk)).ok()?;
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            // An unchanged line may have been redacted on one side only.
            let sides = [change.old_index().map(|at| old_shown[at]), change.new_index().map(|at| new_shown[at])];
            let line = sides.into_iter().flatten().find(|line| *line != change.value()).unwrap_or(change.value());
            let end = if change.value().ends_with_newline() { "" } else { "\n\\ No newline at end of file\n" };
            write!(patch, "{}{line}{end}", change.tag()).ok()?;
        }
    }
    Some(patch).filter(|patch| !patch.is_empty())
}
