//! The skills and files that a prompt makes a framework load.

use std::path::{Path, PathBuf};

use crate::fs;
use crate::skill::{INSTRUCTIONS, declared_name};
use crate::workspace::{InstalledAgent, SkillLibrary};

const MAX_INSTRUCTIONS_BYTES: usize = 1 << 20;

/// Whether a prompt calls for a skill as `$NAME` or `/NAME`, by its folder's name or the one in its front matter.
pub(super) fn mentions(prompt: &str, skill: &Path) -> bool {
    let own = skill.file_stem().map(|name| name.to_string_lossy().into_owned());
    let mut names = own.into_iter().chain(declared_name(&instructions(skill)));
    names.any(|name| ['$', '/', ':'].iter().any(|sign| prompt.contains(&format!("{sign}{name}"))))
}

/// The files that a text attaches, as `@PATH` or `@"PATH"`.
pub(super) fn attachments(text: &str) -> Vec<PathBuf> {
    let path = |after: &str| match after.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next().map(PathBuf::from),
        None => after.split(char::is_whitespace).next().map(PathBuf::from),
    };
    text.split('@').skip(1).filter_map(path).collect()
}

/// The files that are attached by the text of the skill or command with which a prompt begins.
pub(super) fn attachments_of_command(prompt: &str, agent: &InstalledAgent) -> Vec<PathBuf> {
    let command = prompt.split_whitespace().next().unwrap_or_default();
    let SkillLibrary { skills, loose_files, .. } = SkillLibrary::of(agent.clone());
    let meant = skills.iter().chain(&loose_files).filter(|skill| mentions(command, skill));
    meant.flat_map(|skill| attachments(&String::from_utf8_lossy(&instructions(skill)))).collect()
}

/// A skill that cannot be read has none, and is rejected for that.
fn instructions(skill: &Path) -> Vec<u8> {
    let file = [skill.join(INSTRUCTIONS), skill.to_owned()].into_iter().find(|file| fs::is_file(file));
    file.and_then(|file| fs::read(file, MAX_INSTRUCTIONS_BYTES).ok()).unwrap_or_default()
}
