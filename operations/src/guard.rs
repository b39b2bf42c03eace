//! What a framework's guard asks before it lets an agent read a skill.

use std::path::Path;

use clawmark::skill::{Action, Policy, SkillDetails, SkillReport};
use clawmark::text::{excerpt, printable, shell_word};
use clawmark::workspace::InstalledAgent;
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::Blame;
use crate::skill_settings::Store;
use crate::skills::{PolicyOptions, SkillOptions, VerifySkill};
use crate::{Clock, Error, Host, Operation, Request, Result};

const MAX_REASONS: usize = 8;

/// Where a running Hermes loads skills from. Its settings do not tell all of that.
#[derive(Default, Request)]
pub struct HermesSkills {
    /// The folders that a running Hermes searches for skills, with its profile's own first.
    pub skill_folders: Vec<String>,
    /// The folder of each skill that a plugin of that Hermes has registered.
    pub plugin_skills: Vec<String>,
}

impl HermesSkills {
    pub(crate) fn agent(&self) -> Option<InstalledAgent> {
        InstalledAgent::running_hermes(&self.skill_folders, &self.plugin_skills)
    }
}

/// Says whether an agent may read a file of an installed skill, and what to tell its model if not.
///
/// The skill is judged as a copy in use. A file that no signature or approval covers counts as a rejected skill.
#[derive(Request)]
#[request(writes, slow)]
pub struct GuardSkill<'a> {
    /// The folder that has the `SKILL.md`. Leave it out for a loose Markdown file, which is judged by itself.
    pub folder: Option<&'a Path>,
    /// The file that the agent would read, as an absolute path or one from `folder`.
    pub file: &'a str,
    /// A folder of settings, such as the one that `skill_settings` names.
    pub settings: &'a Path,
    #[param(flatten)]
    pub hermes: HermesSkills,
    #[param(flatten)]
    pub clock: Clock,
}

/// What a guard does about a skill's file.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("x-no-verdict" = true))]
pub struct SkillRuling {
    /// Whether the agent may read it.
    pub action: Action,
    /// What to tell the model. It is empty if the action is `allow`.
    pub message: String,
}

impl Operation for GuardSkill<'_> {
    type Output = SkillRuling;

    fn run(self, host: &Host<'_>) -> Result<SkillRuling> {
        let file = format!("the file \"{}\"", excerpt(self.file));
        let place = &std::path::absolute(self.folder.unwrap_or(self.file.as_ref()))
            .map_err(Error::wrong_value)
            .blame("folder")?;
        if self.folder.is_some() && SkillDetails::is_outside(place, self.file.as_ref()) {
            return Ok(SkillRuling::new(
                Action::Block,
                &file,
                "It is not within the skill.",
                "Name one of its own files.",
            ));
        }

        let policy = PolicyOptions::from(Store { settings: self.settings, lock: None });
        let options = SkillOptions { policy, installed: true, ..SkillOptions::at(self.clock) };
        let report = VerifySkill { folder: place, options }.run(host)?;
        let skill = report.details();
        if skill.action == Action::Allow && self.folder.is_some() && skill.is_unchecked(place, self.file) {
            return Ok(SkillRuling::new(
                Policy::mode_in(self.settings)?.action_for_unchecked(),
                &file,
                "It was not checked: the skill's signature or approval does not cover it.",
                "The rest of the skill may be used.",
            ));
        }

        let command = if self.hermes.agent().is_some() { "hermes clawmark" } else { "clawmark skill" };
        let step = match skill.may_be_approved() {
            true => format!("If they have read it and trust it, they can run: {command} approve {}", shell_word(place)),
            false => {
                format!("It cannot be approved as it is. They can replace it with: {command} install FOLDER --force")
            }
        };
        let subject = format!("the skill \"{}\" ({})", excerpt(&skill.name), skill.status);
        Ok(SkillRuling::new(skill.action, &subject, &reasons(&report), &printable(&step)))
    }
}

impl SkillRuling {
    fn new(action: Action, subject: &str, why: &str, step: &str) -> Self {
        let message = match action {
            Action::Allow => String::new(),
            Action::Warn => format!("Clawmark warns of {subject}.\n{why}\nTell the user. {step}"),
            _ => format!(
                "Clawmark blocked {subject}.\n{why}\n\
                 Tell the user. Do not read it another way, approve it, or change Clawmark's settings yourself.\n{step}"
            ),
        };
        Self { action, message }
    }
}

/// The first few reasons, one on each line.
fn reasons(report: &SkillReport) -> String {
    let (shown, rest) = report.reasons().split_at(report.reasons().len().min(MAX_REASONS));
    let lines = shown.iter().map(|reason| {
        let line = format!("{}: {} {}", reason.code, reason.message, reason.hint.as_deref().unwrap_or_default());
        printable(line.trim_end()).into_owned()
    });
    lines.chain((!rest.is_empty()).then(|| format!("And {} more.", rest.len()))).collect::<Vec<_>>().join("\n")
}
