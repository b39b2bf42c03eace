//! The instruction files, such as `CLAUDE.md` and `AGENTS.md`, that the user has chosen to pin.

use std::path::{Path, PathBuf};

use crate::fs;
use crate::skill::{Lock, is_loose_file};
use crate::workspace::InstalledAgent;

/// Each approved Markdown file that the agent could be given: those in its folders, and in the folders above those.
pub(super) fn pinned(lock: &Lock, agent: &InstalledAgent) -> Vec<PathBuf> {
    let is_loaded = |file: &Path| {
        let Some(parent) = file.parent() else { return false };
        let holder = parent.parent().filter(|_| parent.ends_with(".claude")).unwrap_or(parent);
        agent.instruction_folders.iter().any(|folder| {
            // A session in the home folder is not given every project's files, and a command is found as a skill.
            let below = file.strip_prefix(folder).ok().filter(|_| !lock.anchors.home.contains(folder));
            folder.starts_with(holder)
                || below.is_some_and(|below| below.iter().all(|part| part != "commands" && part != ".claude-plugin"))
        })
    };
    let single_files = lock.approvals().filter(|(_, approval)| approval.files.len() == 1);
    let places = single_files.filter_map(|(key, _)| lock.anchors.resolve(key));
    let files = places.filter(|place| is_loaded(place) && is_loose_file(place));
    // Codex reads this file in place of `AGENTS.md`, so it would get round the pin.
    let with_override = |file: PathBuf| {
        let other = file.with_file_name("AGENTS.override.md");
        (file.ends_with("AGENTS.md") && fs::is_file(&other)).then_some(other).into_iter().chain([file])
    };
    files.flat_map(with_override).collect()
}
