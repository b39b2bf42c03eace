//! A guard's answer, with what it tells the model and the person.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::Guard;
use crate::Code;
use crate::skill::{Action, Entry, Inventory, Mode, State};
use crate::text::{excerpt, printable};

const MAX_SKILLS: usize = 8;
const MAX_REASONS: usize = 3;
const DO_NOT: &str = "Do not read it another way, approve it, or change Clawmark's settings yourself. Keep any search out of its folder.";

/// What a guard does about a turn or a tool call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "SkillRuling", extend("x-no-verdict" = true))]
#[non_exhaustive]
pub struct Ruling {
    /// Whether it may go ahead. A turn may also go ahead once the rejected skills are taken out of it.
    pub action: Action,
    /// The mode in the settings.
    pub mode: Mode,
    /// What to tell the model. It has no text of any skill, and is empty if the action is `allow`.
    pub message: String,
    /// What to tell the person: which skills, why, and the next step. It is empty if the action is `allow`.
    pub notice: String,
    /// The skills that are rejected, whatever the mode.
    pub rejected: Vec<RejectedSkill>,
}

/// A skill that a guard has rejected.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RejectedSkill {
    /// Its folder, or the file that is loaded by itself.
    #[serde(serialize_with = "crate::framework::lossy")]
    pub path: PathBuf,
    /// Where it stands.
    pub state: State,
}

impl Ruling {
    pub(super) fn on_turn(inventory: &Inventory, mode: Mode, guard: &Guard<'_>) -> Self {
        let mut ruling = Self::on_skills(inventory, mode.action(false), mode, guard);
        let stops_turns = guard.session.framework.is_some_and(|framework| !framework.can_hide());
        if ruling.action == Action::Block && stops_turns {
            ruling.notice += "\nTo go on without it, start a new session once you have removed it, switched it off in /skills, or disabled its plugin.";
        }
        ruling
    }

    pub(super) fn on_held_version(skill: &Path, mode: Mode, guard: &Guard<'_>) -> Self {
        let action = mode.action(false);
        let text = format!(
            "{} It may still hold a rejected version of {}.",
            opening(action, "this session"),
            shorten(skill, guard.home())
        );
        Self::new(action, mode, &text, "Quit it, and start it again. With --continue it keeps the conversation.")
    }

    pub(super) fn on_call(inventory: &Inventory, unchecked: Option<&Path>, mode: Mode, guard: &Guard<'_>) -> Self {
        // What could not be read is blocked in every mode.
        let is_unread = inventory.entries.iter().any(|entry| entry.outcome.is_err());
        match unchecked.filter(|_| inventory.is_accepted()) {
            None => Self::on_skills(inventory, if is_unread { Action::Block } else { mode.action(false) }, mode, guard),
            Some(file) => {
                let subject = format!("the file \"{}\"", shorten(file, guard.home()));
                let why = "It was not checked: the skill's signature or approval does not cover it.";
                let text = format!("{}\n{why}", opening(mode.action_for_unchecked(), &subject));
                Self::new(mode.action_for_unchecked(), mode, &text, "The rest of the skill may be used.")
            }
        }
    }

    /// It is refused in every mode, since what an agent approved in `warn` would stay approved in `enforce`.
    pub(super) fn on_self_approval(mode: Mode) -> Self {
        let text = "Clawmark blocked this call, because it could approve a skill, show a rejected one, or change Clawmark's settings or the file that has its guard.";
        Self::new(
            Action::Block,
            mode,
            text,
            "Only the user may do that. To approve skills, run `clawmark review` in a terminal.",
        )
    }

    fn on_skills(inventory: &Inventory, action: Action, mode: Mode, guard: &Guard<'_>) -> Self {
        let rejected: Vec<_> = inventory.entries.iter().filter(|entry| !entry.state().is_accepted()).collect();
        let action = if rejected.is_empty() { Action::Allow } else { action };
        let (shown, rest) = rejected.split_at(rejected.len().min(MAX_SKILLS));
        let mut lines: Vec<_> = shown.iter().map(|entry| describe(entry, action, guard.home())).collect();
        lines.extend((!rest.is_empty()).then(|| format!("And {} more skills.", rest.len())));
        Self {
            rejected: rejected
                .iter()
                .map(|entry| RejectedSkill { path: entry.path.clone(), state: entry.state() })
                .collect(),
            ..Self::new(action, mode, &lines.join("\n"), "To decide, run `clawmark review` in a terminal.")
        }
    }

    fn new(action: Action, mode: Mode, text: &str, step: &str) -> Self {
        let (message, notice) = match action {
            Action::Allow => Default::default(),
            Action::Warn => (format!("{text}\nTell the user: {step}"), format!("{text}\n{step}")),
            Action::Block => (format!("{text}\n{DO_NOT}\nTell the user: {step}"), format!("{text}\n{step}")),
        };
        Self { action, mode, message, notice, rejected: Vec::new() }
    }
}

fn opening(action: Action, subject: &str) -> String {
    format!("Clawmark {} {subject}.", if action == Action::Block { "blocked" } else { "warns of" })
}

/// A line that names the skill, and one for each of its first reasons.
fn describe(entry: &Entry, action: Action, home: &Path) -> String {
    let name = excerpt(&entry.path.file_name().unwrap_or_default().to_string_lossy());
    let subject = format!("the skill \"{name}\" ({}), in {}", entry.state(), shorten(&entry.path, home));
    let reasons = match &entry.outcome {
        Ok(report) => report
            .reasons()
            .iter()
            .filter(|reason| entry.state() == State::New || reason.code != Code::SkillUnsigned)
            .map(|reason| format!("{}: {}", reason.code, reason.message))
            .collect(),
        Err(error) => vec![error.to_string()],
    };
    let lines = reasons.iter().take(MAX_REASONS).map(|line| format!("  {}", printable(line)));
    let more = reasons.len().checked_sub(MAX_REASONS + 1).map(|more| format!("  And {} more.", more + 1));
    [opening(action, &subject)].into_iter().chain(lines).chain(more).collect::<Vec<_>>().join("\n")
}

fn shorten(path: &Path, home: &Path) -> String {
    let short = path.strip_prefix(home).map_or_else(|_| path.to_owned(), |below| Path::new("~").join(below));
    printable(&short.to_string_lossy()).into_owned()
}
