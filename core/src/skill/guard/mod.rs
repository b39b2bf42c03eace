//! What a framework asks before each turn and each tool call, so that no rejected skill reaches its model.
//!
//! ```
//! use clawmark::skill::{Action, Guard, Session};
//! use clawmark::workspace::Environment;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let temporary = tempfile::tempdir()?;
//! # let (home, now) = (temporary.path(), "2026-12-01T00:00:00Z".parse()?);
//! # let (settings, skills) = (home.join("settings"), home.join("skills"));
//! std::fs::create_dir_all(skills.join("haiku"))?;
//! std::fs::write(skills.join("haiku/SKILL.md"), "Five, seven, five.")?;
//!
//! let session = Session { skill_folders: vec![skills.clone()], ..Session::default() };
//! let ruling = Guard::new(&settings, &Environment::new(home, []), &session, now).turn("")?;
//! assert_eq!((ruling.action, &ruling.rejected[0].path), (Action::Block, &skills.join("haiku")));
//! # Ok(())
//! # }
//! ```

mod built_in;
mod command;
mod prompt;
mod question;
mod reach;
mod ruling;
mod self_approval;

use std::path::{Path, PathBuf};

pub use question::{Session, ToolCall};
use reach::Reach;
pub use ruling::{RejectedSkill, Ruling};

use super::sightings::{Sighting, Sightings};
use super::{Approvals, Inventory, Policy, Scope, Verifier};
use crate::workspace::{Environment, Framework, GuardSite, SkillFolder};
use crate::{Error, Timestamp, Work, fs};

/// Rules on the turns and tool calls of one agent.
#[derive(Debug, Clone, Copy)]
pub struct Guard<'a> {
    settings: &'a Path,
    environment: &'a Environment,
    session: &'a Session,
    now: Timestamp,
    work: Work<'a>,
}

impl<'a> Guard<'a> {
    /// A guard that goes by the signers, approvals and mode in a folder of `settings`.
    pub fn new(settings: &'a Path, environment: &'a Environment, session: &'a Session, now: Timestamp) -> Self {
        Self { settings, environment, session, now, work: Work::default() }
    }

    /// Sets the threads that it may use.
    #[must_use]
    pub fn work(self, work: Work<'a>) -> Self {
        Self { work, ..self }
    }

    /// Judges every skill that the model could be given in a turn that begins with `prompt`.
    pub fn turn(&self, prompt: &str) -> Result<Ruling, Error> {
        let mut files = self.resolve_all(&prompt::attachments(prompt));
        let mut scope = self.scope(&files)?;
        if let Some(agent) = scope.agents.first().filter(|_| prompt.starts_with('/')) {
            files.extend(self.resolve_all(&prompt::attachments_of_command(prompt, agent)));
            scope = self.scope(&files)?;
        }

        // A session that is older than the setting can still load a skill that is switched off, but only by its name.
        let is_off = |skill: &Path| {
            scope.agents.iter().flat_map(|agent| &agent.switched_off).any(|off| off == skill)
                && !prompt::mentions(prompt, skill)
        };
        let mut policy = self.policy()?;
        let mut inventory = self.verifier(&policy).judge_where(&scope, |skill| !is_off(skill))?;
        if self.approve_built_in(&scope, &inventory, &policy)? {
            policy = self.policy()?;
            inventory = self.verifier(&policy).judge_where(&scope, |skill| !is_off(skill))?;
        }
        match self.held_versions(&inventory)?.iter().find(|skill| !is_off(skill)).filter(|_| inventory.is_accepted()) {
            Some(skill) => Ok(Ruling::on_held_version(skill, policy.mode, self)),
            None => Ok(self.recorded(Ruling::on_turn(&inventory, policy.mode, self))),
        }
    }

    /// Judges the skills that a tool call would read or run, and refuses a call by which the agent would approve for itself.
    pub fn call(&self, call: &ToolCall) -> Result<Ruling, Error> {
        let (reads, writes) = (self.resolve_all(&call.reads), self.resolve_all(&call.writes));
        let command = self.environment.expand_variables(call.command.as_deref().unwrap_or_default());
        let named = if command.is_empty() { Vec::new() } else { command::reaches(&command, self.cwd(), self.home()) };

        let scope = self.scope(&[&*reads, &writes].concat())?;
        if call.removes_guard || self_approval::is_in(&command) || self.changes_guard(&scope, &writes, &command, &named)
        {
            return Ok(Ruling::on_self_approval(Policy::mode_in(self.settings)?));
        }

        let reaches: Vec<_> = reads.iter().map(|path| Reach::tree(path)).chain(named).collect();
        let is_touched = |skill: &Path| {
            let spellings = if reaches.is_empty() { Vec::new() } else { fs::spellings(skill) };
            reaches.iter().any(|reach| reach.touches(&spellings))
        };
        let policy = self.policy()?;
        let inventory = self.verifier(&policy).judge_where(&scope, is_touched)?;
        Ok(self.recorded(Ruling::on_call(&inventory, unchecked_file(&inventory, &reads), policy.mode, self)))
    }

    /// Whether a call could write our settings or the guard's plugin. `named` is what its `command` names.
    fn changes_guard(&self, scope: &Scope, writes: &[PathBuf], command: &str, named: &[Reach]) -> bool {
        let settings = fs::spellings(self.settings);
        let is_ours = |reach: &Reach| reach.is_within(&settings) || reach.has_part(GuardSite::PLUGIN);
        // The agent may edit its framework's settings, but only with a tool whose result the adapter can foresee.
        let files: Vec<_> = scope.agents.iter().flat_map(|agent| fs::spellings(&agent.guard.settings_file)).collect();
        writes.iter().any(|path| is_ours(&Reach::path(path)))
            || !self_approval::only_reads(command)
                && named.iter().any(|reach| is_ours(reach) || reach.is_within(&files))
    }

    /// The session's skills, once it has touched these `files`.
    fn scope(&self, files: &[PathBuf]) -> Result<Scope, Error> {
        let Session { framework, agent, skill_folders, skills, plugins, .. } = self.session;
        let search =
            |path: PathBuf| framework.map_or(SkillFolder::new(&path), |framework| framework.skill_folder(path));
        let folders = skill_folders.iter().map(|path| search(self.resolve(path))).collect();
        let find_agent = |name: &String| {
            let environment = self.environment.for_session(self.projects(files)?, self.resolve_all(plugins));
            environment.overriding_settings(self.session.overrides_settings).agent(*framework, Some(name))
        };
        Ok(Scope {
            agents: Vec::from_iter(agent.as_ref().map(find_agent).transpose()?),
            folders,
            skills: self.resolve_all(skills),
            settings: Some(self.settings.to_owned()),
            ..Scope::default()
        })
    }

    /// A framework goes on loading a project's skills for the rest of a session, so each one is remembered.
    fn projects(&self, files: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let Session { framework, projects, id, .. } = self.session;
        let projects = self.resolve_all(projects);
        let mut all = projects.clone();
        for (project, file) in projects.iter().flat_map(|project| files.iter().map(move |file| (project, file))) {
            all.extend(framework.iter().flat_map(|framework| framework.nested_projects(project, file)));
        }
        if let Some(id) = id {
            let remembered = Sightings::update(self.settings, |sightings| {
                let session = sightings.session(id);
                session.projects.extend(all.iter().cloned());
                session.projects.clone()
            });
            // The caller names its own projects again, so read-only settings matter only once a subfolder has joined them.
            match remembered {
                Err(error) if all.len() > projects.len() => return Err(error),
                remembered => all.extend(remembered.unwrap_or_default()),
            }
        }
        Ok(all.into_iter().chain([self.resolve("".as_ref())]).collect())
    }

    fn approve_built_in(&self, scope: &Scope, inventory: &Inventory, policy: &Policy) -> Result<bool, Error> {
        let folder = scope.agents.first().and_then(|agent| agent.built_in_folder.as_ref());
        let Some((folder, program)) = folder.zip(self.session.program.as_ref()) else { return Ok(false) };
        let skills: Vec<_> = inventory.entries.iter().filter(|entry| entry.path.starts_with(folder)).collect();
        let approvals = Approvals::in_settings(self.settings).with_home(self.home());
        built_in::approve(&self.verifier(policy), &approvals, &skills, &self.resolve(program))
    }

    /// The skills of which the session has met a version that is still not accepted.
    ///
    /// Claude Code keeps a skill's text in memory, and may serve that after the files have been put back or removed.
    fn held_versions(&self, inventory: &Inventory) -> Result<Vec<PathBuf>, Error> {
        let keeps_text = self.session.framework.is_some_and(Framework::keeps_text);
        let Some(id) = self.session.id.as_ref().filter(|_| keeps_text) else { return Ok(Vec::new()) };
        let versions = |is_accepted: bool| {
            let entries = inventory.entries.iter().filter(move |entry| entry.state().is_accepted() == is_accepted);
            entries.map(|entry| {
                (entry.path.clone(), entry.outcome.as_ref().ok().and_then(|report| report.details().digest))
            })
        };
        if inventory.is_accepted() && Sightings::load(self.settings).session(id).rejected.is_empty() {
            return Ok(Vec::new());
        }
        Sightings::update(self.settings, |sightings| {
            let held = &mut sightings.session(id).rejected;
            held.extend(versions(false));
            for accepted in versions(true) {
                held.remove(&accepted);
            }
            held.iter().map(|(skill, _)| skill.clone()).collect()
        })
    }

    /// Notes the rejected skills, so that a review offers even those that only the running framework knows of.
    fn recorded(&self, ruling: Ruling) -> Ruling {
        let Session { framework, agent, .. } = self.session;
        let sighting =
            |skill: &RejectedSkill| Sighting { framework: *framework, agent: agent.clone(), path: skill.path.clone() };
        if !ruling.rejected.is_empty() {
            // The ruling stands even if the settings cannot be written.
            let _ = Sightings::update(self.settings, |all| all.add_rejected(ruling.rejected.iter().map(sighting)));
        }
        ruling
    }

    fn policy(&self) -> Result<Policy, Error> {
        let policy = Policy::load(self.settings)?;
        Ok(Policy { lock: policy.lock.with_home(self.home()), ..policy })
    }

    fn verifier<'p>(&self, policy: &'p Policy) -> Verifier<'p>
    where
        'a: 'p,
    {
        Verifier::new(policy, self.now).work(self.work)
    }

    fn home(&self) -> &Path {
        &self.environment.home
    }

    fn cwd(&self) -> &Path {
        self.session.cwd.as_deref().unwrap_or(".".as_ref())
    }

    fn resolve_all(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        paths.iter().map(|path| self.resolve(path)).collect()
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        reach::resolve(path, self.cwd(), self.home())
    }
}

/// A file that is read from an accepted skill, and that its signature or approval does not cover.
fn unchecked_file<'r>(inventory: &Inventory, reads: &'r [PathBuf]) -> Option<&'r Path> {
    let is_unchecked = |file: &&PathBuf| {
        let files = fs::spellings(file);
        inventory.entries.iter().any(|entry| {
            let Ok(report) = &entry.outcome else { return false };
            let folders = fs::spellings(&entry.path);
            let mut below =
                files.iter().flat_map(|file| folders.iter().filter_map(|folder| file.strip_prefix(folder).ok()));
            below.any(|path| path.file_name().is_some() && report.details().is_unchecked(&entry.path, path))
        })
    };
    reads.iter().find(is_unchecked).map(PathBuf::as_path)
}
