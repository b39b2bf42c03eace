//! Skills that ship inside a program, which writes them out to load them, as Codex does.
//!
//! They change with each update of the program. Nobody should have to review that, and nobody else may change them.

use std::path::Path;

use crate::skill::folder::content_if;
use crate::skill::{Approvals, Entry, State, Terms, Verifier};
use crate::{Error, fs};

const MAX_PROGRAM_BYTES: usize = 1 << 30;

/// Approves each of the `skills` whose every file is, byte for byte, within `program`. Returns whether there was any.
pub(super) fn approve(
    verifier: &Verifier<'_>,
    approvals: &Approvals,
    skills: &[&Entry],
    program: &Path,
) -> Result<bool, Error> {
    let candidates = skills.iter().filter(|entry| matches!(entry.state(), State::New | State::Changed));
    let candidates: Vec<_> =
        candidates.filter_map(|entry| Some((&entry.path, entry.outcome.as_ref().ok()?.details()))).collect();
    // A program that cannot be read vouches for nothing.
    let Some(Ok(program)) = (!candidates.is_empty()).then(|| fs::read(program, MAX_PROGRAM_BYTES)) else {
        return Ok(false);
    };

    let mut has_approved = false;
    for (folder, skill) in candidates {
        let snapshot = &skill.evidence.snapshot;
        let is_built_in = |(path, digest): (&String, &_)| {
            content_if(&folder.join(path), *digest, program.len())
                .is_some_and(|content| memchr::memmem::find(&program, &content).is_some())
        };
        if snapshot.links.is_empty() && snapshot.packages.is_empty() && snapshot.files.iter().all(is_built_in) {
            verifier.approve_each(
                approvals,
                Terms { digest: skill.digest, ..Terms::default() },
                [(folder.clone(), true)],
            )?;
            has_approved = true;
        }
    }
    Ok(has_approved)
}
