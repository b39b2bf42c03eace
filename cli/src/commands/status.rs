//! `clawmark status`

use std::path::Path;

use clap::Args;
use clawmark::skill::{AgentOverview, Mode};
use clawmark::workspace::{Framework, GuardStage};
use clawmark_operations::Clock;
use clawmark_operations::skill_inventory::SkillOverview;

use crate::error::Result;
use crate::flags::Flags;
use crate::ui::{Page, place, with_field};
use crate::versions::Program;
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct Overview {
    #[command(flatten)]
    clock: Flags<Clock>,
}

impl Overview {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let settings = context.data.folder()?.skill_settings();
        let overview = context.run("checking", SkillOverview { settings: &settings, clock: *self.clock })?;
        let is_used = |framework: &&Framework| {
            overview.agents.iter().any(|agent| agent.framework == **framework && agent.present)
        };
        let versions: Vec<_> =
            Framework::ALL.iter().filter(is_used).filter_map(|framework| Program::of(*framework)).collect();
        context.ui.show(&with_field(&overview, "versions", &versions), |page| {
            for framework in Framework::ALL {
                let agents: Vec<_> = overview.agents.iter().filter(|agent| agent.framework == *framework).collect();
                let mut shown = agents.iter().filter(|agent| agent.present || !agent.counts.is_empty()).peekable();
                if shown.peek().is_none() {
                    page.heading(format_args!("{}: not found", framework.title()));
                    page.list("searched", agents.iter().flat_map(|agent| &agent.searched).map(place));
                }
                shown.for_each(|agent| describe(page, agent));
                for Program { version, newest_tried, .. } in
                    versions.iter().filter(|each| each.framework == *framework && each.untried)
                {
                    page.notice(
                        "version",
                        format_args!("{version} is newer than any that the guard was tried with ({newest_tried})"),
                    );
                }
            }
            match &overview.next_step {
                Some(_) => page.headline(false, "needs attention", ""),
                None => page.headline(true, "nothing needs attention", ""),
            }
            page.states("skills", &overview.counts);
            page.field("mode", overview.mode);
            overview.next_step.iter().for_each(|step| page.next_step(step));
        })?;
        Ok(Status::success_if(!overview.needs_attention))
    }
}

fn describe(page: &mut Page, agent: &AgentOverview) {
    page.heading(format_args!("{}: {}, in {}", agent.framework.title(), agent.name, place(&agent.workspace)));
    let when = if agent.guarded_at == GuardStage::Install {
        "only when a skill is installed"
    } else {
        "before the model is given a skill"
    };
    match agent.mode {
        Some(Mode::Enforce) => page.field("guard", format_args!("enforce, {when}")),
        Some(mode) => page.notice("guard", format_args!("{mode}, {when}. It blocks nothing")),
        None => page.notice("guard", "none"),
    }
    page.notices("to do", &agent.guard_step);
    page.states("skills", &agent.counts);
    let (present, absent): (Vec<_>, Vec<_>) = agent.searched.iter().partition(|folder| Path::new(folder).exists());
    for folder in present {
        page.field("searched", place(folder));
    }
    page.list("not there", absent.into_iter().map(place));
}
