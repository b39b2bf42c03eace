//! What a framework tells a guard: about the session, and about a tool call.

use std::path::PathBuf;

use crate::workspace::Framework;

/// Where a running agent gets its skills from.
#[derive(Debug, Clone, Default)]
pub struct Session {
    /// The framework that runs it, whose rules say where in a folder a skill can be.
    pub framework: Option<Framework>,
    /// The agent or profile whose folders are to be read from the framework's settings.
    pub agent: Option<String>,
    /// Further folders to search for skills.
    pub skill_folders: Vec<PathBuf>,
    /// Further skills, each a folder or a file that is loaded by itself.
    pub skills: Vec<PathBuf>,
    /// The folder from which relative paths start.
    pub cwd: Option<PathBuf>,
    /// The projects that the session works in, whose skills Claude Code and Codex load. It was started in the first.
    pub projects: Vec<PathBuf>,
    /// The plugins that Claude Code was started with, beside those in its settings.
    pub plugins: Vec<PathBuf>,
    /// A name under which the session's projects and rejected skills are remembered from one question to the next.
    pub id: Option<String>,
    /// The framework's own executable. A skill that Codex has written out of it is approved.
    pub program: Option<PathBuf>,
    /// The framework was started with other settings than its files, so no skill counts as switched off.
    pub overrides_settings: bool,
}

/// What a tool is about to do. Each path may be relative, or begin with `~/`.
#[derive(Debug, Clone, Default)]
pub struct ToolCall {
    /// The files that it reads. A folder stands for all that is below it.
    pub reads: Vec<PathBuf>,
    /// The files that it writes.
    pub writes: Vec<PathBuf>,
    /// The shell command or the code that it runs.
    pub command: Option<String>,
    /// The framework's adapter has seen that it would switch the guard off.
    pub removes_guard: bool,
}
