//! What `protect` does about the skills that are there.

use clawmark::skill::{Scope, State};
use clawmark::workspace::SkillFolder;
use clawmark_operations::skill_inventory::ApproveAllSkills;
use clawmark_operations::skills::SkillOptions;

use crate::Context;
use crate::commands::review::review;
use crate::commands::skill::judge_all;
use crate::error::{Error, Result};
use crate::ui::{choose, count};

#[derive(Clone, Copy)]
pub(super) enum Approval {
    Review,
    /// Every new skill is approved.
    Unread,
}

/// `None` means that the person wants nothing changed.
pub(super) fn ask(
    context: &Context,
    scope: &Scope,
    options: &SkillOptions<'_>,
    has_changes: bool,
) -> Result<Option<Approval>> {
    if !context.ui.can_ask() {
        let hint =
            "Run this in a terminal, or pass --yes to approve the new skills unread. --dry-run shows the changes.";
        return Err(Error::new("there is no terminal to ask in, so nothing was changed", hint));
    }
    let entries = judge_all(context, scope.clone(), options)?.inventory.entries;
    let new = entries.iter().filter(|entry| entry.state() == State::New).count();
    let mut choices = vec![(None, "Change nothing".to_owned())];
    if new > 0 {
        let skills = count(new as u64, "new skill");
        choices.push((Some(Approval::Review), format!("Review {skills}, and make these changes")));
        choices.push((Some(Approval::Unread), format!("Approve {skills} unread, and make these changes")));
    } else if has_changes {
        choices.push((Some(Approval::Review), "Make these changes".to_owned()));
    } else {
        return Ok(Some(Approval::Review));
    }
    Ok(choose("Choose", &choices)?.flatten())
}

impl Approval {
    /// Returns how many skills were approved, and how many are not accepted.
    ///
    /// The skills that ship with a framework, in `originals`, are approved either way. The copies that it makes of them
    /// later have the same files, and so are accepted too.
    pub(super) fn carry_out(
        self,
        context: &Context,
        scope: Scope,
        originals: Vec<SkillFolder>,
        options: &SkillOptions<'_>,
    ) -> Result<(usize, usize)> {
        let approve_new = |scope| {
            let (policy, clock) = (options.policy.clone(), options.clock);
            context.run(
                "approving",
                ApproveAllSkills { scope, changed: false, edited: false, dry_run: false, policy, clock },
            )
        };
        if !originals.is_empty() {
            approve_new(Scope { folders: originals, ..Scope::default() })?;
        }
        if let Self::Review = self {
            return review(context, scope, options).map(|tally| (tally.approved, tally.left));
        }
        let entries = approve_new(scope)?.entries;
        let approved = entries.iter().filter(|entry| entry.is_newly_approved).count();
        Ok((approved, entries.iter().filter(|entry| !entry.state().is_accepted()).count()))
    }
}
