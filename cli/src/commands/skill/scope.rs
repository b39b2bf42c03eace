//! Which agents a command is about, and which skill an argument means.

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::workspace::{Framework, InstalledAgent, SkillLibrary};
use clawmark_operations::skills::SkillOptions;

use crate::error::{Error, Result};
use crate::{Context, frameworks};

#[derive(Args)]
pub(crate) struct Scope {
    /// Work on this framework's skills
    #[arg(long, value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    /// Work on the skills of this OpenClaw agent or Hermes profile
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
}

/// A skill to judge.
pub(super) struct Target {
    pub(super) folder: PathBuf,
    /// The name that an agent's guard looks it up by, if an agent has it.
    name: Option<String>,
    /// Whether it was chosen as an agent's skill, and so is judged as a copy in use.
    is_installed: bool,
}

impl Scope {
    /// The one agent that is meant, if any is. `--framework` alone means that framework's default agent.
    pub(super) fn agent(&self, context: &Context) -> Result<Option<InstalledAgent>> {
        let running = context.launcher.agent();
        if self.framework.is_none() && self.agent.is_none() {
            return Ok(running);
        }
        frameworks::agent(self.framework.or(running.map(|agent| agent.framework)), self.agent.as_deref()).map(Some)
    }

    /// The skills of every agent that is meant. `--framework` alone means all of that framework's agents.
    pub(super) fn libraries(&self, context: &Context) -> Result<Vec<SkillLibrary>> {
        let one = if self.framework.is_some() && self.agent.is_none() { None } else { self.agent(context)? };
        let agents = one.map_or_else(|| frameworks::agents(self.framework), |agent| Ok(vec![agent]))?;
        Ok(agents.into_iter().map(SkillLibrary::of).collect())
    }

    /// The skills that the arguments mean. Each is a folder or, if an agent is chosen, the name of one of its skills.
    pub(super) fn targets(&self, context: &Context, arguments: &[PathBuf]) -> Result<Vec<Target>> {
        if let Some(library) = self.agent(context)?.map(SkillLibrary::of) {
            return arguments.iter().map(|argument| Target::among(&library, argument, context)).collect();
        }
        // Only Hermes gives a skill another name than its folder's. A folder that is named outright must still be
        // usable while Hermes's settings are broken.
        let profiles = frameworks::agents(Some(Framework::Hermes)).unwrap_or_default();
        let libraries: Vec<_> = profiles.into_iter().map(SkillLibrary::of).collect();
        let name =
            |folder: &Path| libraries.iter().find_map(|library| Some(library.approval_name(library.locate(folder)?)));
        let target = |folder: &PathBuf| Target { name: name(folder), folder: folder.into(), is_installed: false };
        Ok(arguments.iter().map(target).collect())
    }
}

impl Target {
    pub(super) fn installed(library: &SkillLibrary, folder: &Path) -> Self {
        Self { folder: folder.to_owned(), name: Some(library.approval_name(folder)), is_installed: true }
    }

    /// A name comes before a folder, since the folder that a skill was installed from often has the same name.
    fn among(library: &SkillLibrary, argument: &Path, context: &Context) -> Result<Self> {
        let name = argument.to_string_lossy();
        let named = match context.launcher.plugin_skill(&name) {
            Some(folder) => Some(folder.as_path()),
            None => library.find(&name)?,
        };
        match named.or_else(|| library.locate(argument)) {
            Some(folder) => Ok(Self::installed(library, folder)),
            None if argument.is_dir() => Ok(Self { folder: argument.to_owned(), name: None, is_installed: false }),
            None => Err(Error::new(
                format!("{} has no skill called {name}, and there is no such folder", library.agent.framework.title()),
                "`audit` lists the skills.",
            )),
        }
    }

    /// The options of the command line, completed with what is known about this skill.
    pub(super) fn options<'a>(&'a self, given: SkillOptions<'a>) -> SkillOptions<'a> {
        let name = given.name.or(self.name.as_deref());
        SkillOptions { name, installed: given.installed || self.is_installed, ..given }
    }
}
