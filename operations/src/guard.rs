//! What a framework's guard asks before each turn and each tool call.

use std::path::{Path, PathBuf};

use clawmark::skill::{Guard, Ruling, Session, ToolCall};
use clawmark::workspace::Framework;

use crate::error::Blame;
use crate::skills::refuse_data_folder;
use crate::workspaces::environment;
use crate::{Clock, Error, Host, Operation, Request, Result, Threads};

/// Where a running agent gets its skills from.
#[derive(Request)]
struct SessionOptions<'a> {
    /// Folders to search for skills.
    skill_folders: Vec<String>,
    /// Skills, each a folder or a Markdown file that is loaded by itself, as the framework resolved them.
    skills: Vec<String>,
    /// The folder from which relative paths start. The default is this process's.
    cwd: Option<&'a Path>,
    /// The framework that runs the agent, if Clawmark knows it. Its rules then say where in a folder a skill can be.
    framework: Option<Framework>,
    /// The agent or profile whose folders are to be read from that framework's settings.
    agent: Option<&'a str>,
    /// The projects that the agent works in, whose skills Claude Code and Codex load. It was started in the first.
    projects: Vec<String>,
    /// The plugins that Claude Code was started with, beside those in its settings.
    plugins: Vec<String>,
    /// A name for the session, under which its projects and rejected skills are remembered from one question to the next.
    session: Option<&'a str>,
    /// The framework's own executable. A skill that Codex has written out of it is approved.
    program: Option<&'a Path>,
    /// Says that the framework was started with other settings than its files, so that no skill counts as switched off.
    overrides_settings: bool,
}

impl TryFrom<SessionOptions<'_>> for Session {
    type Error = Error;

    fn try_from(options: SessionOptions<'_>) -> Result<Self> {
        Ok(Self {
            framework: options.framework,
            agent: options.agent.map(str::to_owned),
            skill_folders: paths(options.skill_folders),
            skills: paths(options.skills),
            cwd: options.cwd.map(Path::to_owned),
            projects: paths(options.projects),
            plugins: paths(options.plugins),
            id: options.session.map(str::to_owned),
            program: options.program.map(Path::to_owned),
            overrides_settings: options.overrides_settings,
        })
    }
}

/// What a tool is about to do.
#[derive(Request)]
struct CallOptions<'a> {
    /// The files that it reads. A folder stands for all that is below it.
    reads: Vec<String>,
    /// The files that it writes.
    writes: Vec<String>,
    /// The shell command or the code that it runs.
    command: Option<&'a str>,
    /// Says that it would switch the guard off, in a way that only the framework's adapter can see.
    removes_guard: bool,
}

impl TryFrom<CallOptions<'_>> for ToolCall {
    type Error = Error;

    fn try_from(CallOptions { reads, writes, command, removes_guard }: CallOptions<'_>) -> Result<Self> {
        Ok(Self { reads: paths(reads), writes: paths(writes), command: command.map(str::to_owned), removes_guard })
    }
}

fn paths(texts: Vec<String>) -> Vec<PathBuf> {
    texts.into_iter().map(PathBuf::from).collect()
}

/// What both of a guard's questions begin with.
#[derive(Request)]
pub struct GuardOptions<'a> {
    /// A folder of settings, such as the one that `skill_settings` names.
    pub settings: &'a Path,
    #[param(flatten, from = SessionOptions)]
    pub session: Session,
    #[param(flatten)]
    pub threads: Threads,
    #[param(flatten)]
    pub clock: Clock,
}

impl GuardOptions<'_> {
    fn ask(
        &self,
        host: &Host<'_>,
        question: impl FnOnce(Guard<'_>) -> Result<Ruling, clawmark::Error>,
    ) -> Result<Ruling> {
        refuse_data_folder(self.settings).blame("settings")?;
        let (environment, now) = (environment()?, self.clock.now(host)?);
        Ok(question(Guard::new(self.settings, &environment, &self.session, now).work(self.threads.work(host)))?)
    }
}

/// Judges every skill that a model could be given in its next turn, each as a copy in use.
///
/// If the action is `block`, take the rejected skills out of the turn, or stop it.
#[derive(Request)]
#[request(writes, slow)]
pub struct GuardTurn<'a> {
    #[param(flatten)]
    pub options: GuardOptions<'a>,
    /// The user's message, in which Claude Code and Codex look for files and skills to load.
    pub prompt: Option<&'a str>,
}

impl Operation for GuardTurn<'_> {
    type Output = Ruling;

    fn run(self, host: &Host<'_>) -> Result<Ruling> {
        self.options.ask(host, |guard| guard.turn(self.prompt.unwrap_or_default()))
    }
}

/// Says whether a tool call may go ahead.
///
/// It may not read or run a rejected skill, read a file of a skill that no signature or approval covers, run a command
/// that approves skills, write Clawmark's settings, or remove the guard.
#[derive(Request)]
#[request(writes, slow)]
pub struct GuardCall<'a> {
    #[param(flatten)]
    pub options: GuardOptions<'a>,
    #[param(flatten, from = CallOptions)]
    pub call: ToolCall,
}

impl Operation for GuardCall<'_> {
    type Output = Ruling;

    fn run(self, host: &Host<'_>) -> Result<Ruling> {
        self.options.ask(host, |guard| guard.call(&self.call))
    }
}
