//! All the skills on a machine at once: listing them, approving them, and summing them up.

use std::path::Path;

use clawmark::skill::{Inventory, Overview, Policy, Pruned, Scope, Sweep};
use clawmark::workspace::Framework;

use crate::error::Blame;
use crate::skill_settings::Store;
use crate::skills::{PolicyOptions, SkillOptions};
use crate::workspaces::environment;
use crate::{Clock, Error, Host, Operation, Request, Result, Threads};

/// Which agents' skills are meant. The default is every agent and profile on the machine.
#[derive(Request)]
struct ScopeOptions<'a> {
    /// Only this framework's.
    framework: Option<Framework>,
    /// Only those of this agent or profile.
    agent: Option<&'a str>,
}

impl TryFrom<ScopeOptions<'_>> for Scope {
    type Error = Error;

    fn try_from(ScopeOptions { framework, agent }: ScopeOptions<'_>) -> Result<Self> {
        scope(framework, agent)
    }
}

/// The skills of one agent, of one framework's agents, or of all.
pub fn scope(framework: Option<Framework>, agent: Option<&str>) -> Result<Scope> {
    let environment = environment()?;
    let agents = match agent {
        Some(_) => vec![environment.agent(framework, agent).blame("agent")?],
        None => environment.agents(framework)?,
    };
    // Another framework's broken settings must not stop the work on this one.
    let is_whole = framework.is_none() && agent.is_none();
    let all_agents = if is_whole { Vec::new() } else { environment.agents(None).unwrap_or_default() };
    Ok(Scope { agents, all_agents, is_whole, ..Scope::default() })
}

/// An inventory, with the policy that it was judged by.
pub struct SkillList {
    /// Each skill, with its verdict.
    pub inventory: Inventory,
    /// The signers, approvals and mode.
    pub policy: Policy,
}

/// Judges every skill that the agents load, as a copy in use, and lists the approvals and the signers.
#[derive(Request)]
#[request(writes, slow)]
pub struct ListSkills<'a> {
    #[param(flatten, from = ScopeOptions)]
    pub scope: Scope,
    #[param(flatten, from = Store)]
    pub policy: PolicyOptions<'a>,
    #[param(flatten)]
    pub threads: Threads,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for ListSkills<'_> {
    type Output = SkillList;

    fn run(self, host: &Host<'_>) -> Result<SkillList> {
        let (policy, approvals) = (self.policy.load()?, self.policy.stored_approvals());
        let verifier = SkillOptions::at(self.clock).verifier(&policy, approvals.as_ref(), host)?;
        let settings = self.policy.settings.or(self.policy.revocations).map(Path::to_owned);
        let inventory = verifier.work(self.threads.work(host)).inventory(&Scope { settings, ..self.scope })?;
        Ok(SkillList { inventory, policy })
    }
}

/// Says whether anything needs attention: each agent with its guard, how many skills are in each state, and the next step.
#[derive(Request)]
#[request(writes, slow)]
pub struct SkillOverview<'a> {
    /// A folder of settings, such as the one that `skill_settings` names.
    pub settings: &'a Path,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for SkillOverview<'_> {
    type Output = Overview;

    fn run(self, host: &Host<'_>) -> Result<Overview> {
        let (scope, policy) = (scope(None, None)?, Store { settings: self.settings, lock: None }.into());
        let agents = scope.agents.clone();
        let list = ListSkills { scope, policy, threads: Threads::default(), clock: self.clock }.run(host)?;
        Ok(list.inventory.overview(&agents, list.policy.mode)?)
    }
}

/// Approves every new skill that the agents load. A skill that has changed since its approval is left as it is, even if
/// it was also renamed.
#[derive(Request)]
#[request(writes, slow)]
pub struct ApproveAllSkills<'a> {
    #[param(flatten, from = ScopeOptions)]
    pub scope: Scope,
    /// Approves the changed ones too.
    pub changed: bool,
    /// Approves those that differ from their signatures too. They are then `edited`, and never `verified`.
    pub edited: bool,
    /// Says what would be approved, and records nothing.
    pub dry_run: bool,
    #[param(flatten, from = Store)]
    pub policy: PolicyOptions<'a>,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for ApproveAllSkills<'_> {
    type Output = Inventory;

    fn run(self, host: &Host<'_>) -> Result<Inventory> {
        let (policy, approvals) = (self.policy.load_to_approve()?, self.policy.approvals()?);
        let verifier = SkillOptions::at(self.clock).verifier(&policy, None, host)?;
        let Self { changed, edited, dry_run, .. } = self;
        let scope = Scope { settings: self.policy.settings.map(Path::to_owned), ..self.scope };
        Ok(verifier.approve_all(&approvals, &scope, Sweep { changed, edited, dry_run })?)
    }
}

/// Forgets the approvals of skills that are gone. No installed skill loses its approval by it.
#[derive(Request)]
#[request(writes, slow)]
pub struct PruneSkillApprovals<'a> {
    /// Says what would be forgotten, and changes nothing.
    pub dry_run: bool,
    #[param(flatten, from = Store)]
    pub policy: PolicyOptions<'a>,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for PruneSkillApprovals<'_> {
    type Output = Pruned;

    fn run(self, host: &Host<'_>) -> Result<Pruned> {
        let (policy, approvals) = (self.policy.load()?, self.policy.approvals()?);
        // A project's lock file must not gain the places of this user's agents.
        let scope = if self.policy.lock.is_some() {
            Scope::default()
        } else {
            Scope { settings: self.policy.settings.map(Path::to_owned), ..scope(None, None)? }
        };
        Ok(SkillOptions::at(self.clock).verifier(&policy, None, host)?.prune(&approvals, &scope, self.dry_run)?)
    }
}
