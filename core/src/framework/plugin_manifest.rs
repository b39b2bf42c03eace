//! The manifests of Claude Code's and Codex's plugins, which may name further places for skills and commands.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{MAX_SETTINGS_BYTES, one_or_many, read_json};

pub(super) const CLAUDE_CODE: &str = ".claude-plugin/plugin.json";
pub(super) const CODEX: &str = ".codex-plugin/plugin.json";

/// A manifest that cannot be read declares nothing, since the framework does not load its plugin.
pub(super) fn read(plugin: &Path, file: &str) -> Value {
    read_json(&plugin.join(file), MAX_SETTINGS_BYTES).unwrap_or_default()
}

/// The paths in a declaration, which is a path, a list of paths, or an object whose members each have a `source`.
pub(super) fn paths(plugin: &Path, declaration: &Value) -> Vec<PathBuf> {
    let sources = declaration.as_object().into_iter().flatten().map(|(_, member)| &member["source"]);
    let paths = one_or_many(declaration).iter().chain(sources).filter_map(Value::as_str);
    paths.map(|path| plugin.join(path).components().collect()).collect()
}
