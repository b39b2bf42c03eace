//! The agents of a machine, with their skills.

use clawmark::Error;
use clawmark::workspace::{InstalledAgent, SkillFolder};
use schemars::JsonSchema;
use serde::Serialize;

/// Every agent that was found.
#[derive(Serialize, JsonSchema)]
pub struct AgentList {
    /// OpenClaw's, and then Hermes's.
    agents: Vec<FoundAgent>,
}

/// An OpenClaw agent or a Hermes profile, with its skills. Its folders need not exist yet.
#[derive(Serialize, JsonSchema)]
struct FoundAgent {
    #[serde(flatten)]
    agent: InstalledAgent,
    /// The folder of each skill that it loads.
    skills: Vec<String>,
}

impl AgentList {
    /// Fails at a folder that cannot be searched, since the list would then be incomplete.
    pub(crate) fn of(agents: Vec<InstalledAgent>) -> Result<Self, Error> {
        let with_skills = |agent: InstalledAgent| {
            let found = agent.skill_folders.iter().flat_map(SkillFolder::skills);
            let skills = found.map(|skill| Ok(skill.map_err(|unread| unread.error)?.to_string_lossy().into_owned()));
            Ok(FoundAgent { skills: skills.collect::<Result<_, Error>>()?, agent })
        };
        Ok(Self { agents: agents.into_iter().map(with_skills).collect::<Result<_, Error>>()? })
    }
}
