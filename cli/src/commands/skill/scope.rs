//! Which agents a command is about, and which skill an argument means.

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::skill;
use clawmark::workspace::{Framework, InstalledAgent, SkillLibrary};
use clawmark_operations::Threads;
use clawmark_operations::skill_inventory::{ListSkills, SkillList, scope};
use clawmark_operations::skills::SkillOptions;

use crate::error::{Error, Result};
use crate::{Context, frameworks};

#[derive(Args)]
pub(crate) struct Scope {
    /// Work on this framework's skills
    #[arg(long, value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    /// Work on the skills of this agent or profile
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
}

/// A skill to judge.
pub(super) struct Target {
    /// The path that an agent knows it by, if one loads it. That is the place of its approval.
    pub(super) folder: PathBuf,
    /// Whether some agent loads it.
    pub(super) is_loaded: bool,
    /// Whether it was chosen as an agent's skill, and so is judged as a copy in use.
    is_chosen: bool,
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

    /// Every agent that is meant. `--framework` alone means all of that framework's agents.
    pub(crate) fn agents(&self, context: &Context) -> Result<skill::Scope> {
        let running = context.launcher.agent();
        match running {
            Some(agent) if self.framework.is_none() && self.agent.is_none() => {
                let all_agents = frameworks::agents(None).unwrap_or_default();
                Ok(skill::Scope { agents: vec![agent], all_agents, ..skill::Scope::default() })
            }
            _ => Ok(scope(self.framework.or(running.map(|agent| agent.framework)), self.agent.as_deref())?),
        }
    }

    /// Judges the skills of every agent that is meant.
    pub(super) fn list(&self, context: &Context, options: &SkillOptions<'_>) -> Result<SkillList> {
        judge_all(context, self.agents(context)?, options)
    }

    /// The skills that the arguments mean. Each is a folder or, if an agent is chosen, the name of one of its skills.
    pub(super) fn targets(&self, context: &Context, arguments: &[PathBuf]) -> Result<Vec<Target>> {
        if let Some(library) = self.agent(context)?.map(SkillLibrary::of) {
            return arguments.iter().map(|argument| Target::among(&library, argument, context)).collect();
        }
        // A folder that is named outright must still be usable while a framework's settings are broken.
        let agents =
            Framework::ALL.iter().flat_map(|framework| frameworks::agents(Some(*framework)).unwrap_or_default());
        let libraries: Vec<_> = agents.map(SkillLibrary::of).collect();
        Ok(arguments.iter().map(|folder| Target::in_any(&libraries, folder)).collect())
    }
}

pub(crate) fn judge_all(context: &Context, scope: skill::Scope, options: &SkillOptions<'_>) -> Result<SkillList> {
    let request =
        ListSkills { scope, policy: options.policy.clone(), threads: Threads::default(), clock: options.clock };
    Ok(context.run("checking", request)?)
}

impl Target {
    /// Several agents may reach one folder through links. One that knows it by this very path comes first.
    fn in_any(libraries: &[SkillLibrary], folder: &Path) -> Self {
        let absolute = std::path::absolute(folder).unwrap_or_default();
        let places: Vec<_> = libraries.iter().filter_map(|library| library.locate(&absolute)).collect();
        let other_path = places.first().filter(|_| !places.contains(&&*absolute));
        Self {
            folder: other_path.copied().unwrap_or(folder).to_owned(),
            is_loaded: !places.is_empty(),
            is_chosen: false,
        }
    }

    /// A name comes before a folder, since the folder that a skill was installed from often has the same name.
    fn among(library: &SkillLibrary, argument: &Path, context: &Context) -> Result<Self> {
        let name = argument.to_string_lossy();
        let named = match context.launcher.plugin_skill(&name) {
            Some(folder) => Some(folder.as_path()),
            None => library.find(&name)?,
        };
        match named.or_else(|| library.locate(argument)) {
            Some(folder) => Ok(Self { folder: folder.to_owned(), is_loaded: true, is_chosen: true }),
            None if argument.exists() => Ok(Self { folder: argument.to_owned(), is_loaded: false, is_chosen: false }),
            None => Err(Error::new(
                format!("{} has no skill called {name}, and there is no such folder", library.agent.framework.title()),
                "`list` shows the skills.",
            )),
        }
    }

    /// The options of the command line, completed with what is known about this skill.
    pub(super) fn options<'a>(&self, given: SkillOptions<'a>) -> SkillOptions<'a> {
        SkillOptions { installed: given.installed || self.is_chosen, ..given }
    }
}
