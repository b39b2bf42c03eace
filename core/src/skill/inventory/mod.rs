//! Every skill that the agents on a machine load, each with its verdict.

mod approve;
mod instructions;
mod lineage;
mod overview;
mod preview;
mod prune;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use approve::Sweep;
pub(super) use lineage::is_skill;
pub use overview::{AgentOverview, Overview, StateCount};
pub use preview::{FileKind, FilePreview, Preview};
pub use prune::Pruned;

use super::sightings::Sightings;
use super::signature_cache::SignatureCache;
use super::{Lock, SkillReport, State, Verifier};
use crate::Error;
use crate::workspace::{Framework, InstalledAgent, SkillFolder, SkillLibrary, UnreadFolder};

/// Where to look for skills.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The agents whose skills are wanted.
    pub agents: Vec<InstalledAgent>,
    /// Further folders to search.
    pub folders: Vec<SkillFolder>,
    /// Further skills, each a folder or a file that is loaded by itself.
    pub skills: Vec<PathBuf>,
    /// Every agent on the machine. Their skills are not taken for earlier copies of a new one.
    pub all_agents: Vec<InstalledAgent>,
    /// Whether every agent on the machine is meant, also those of frameworks that only a guard knows of.
    pub is_whole: bool,
    /// A folder of settings. It remembers the signatures that hold, and the skills that the agents' guards have rejected.
    pub settings: Option<PathBuf>,
}

/// The skills that were found, in order of framework and path.
#[derive(Debug)]
#[non_exhaustive]
pub struct Inventory {
    /// One for each skill of each framework, however many agents share it.
    pub entries: Vec<Entry>,
}

/// A skill, a loose file that a framework loads, or a folder that could not be searched.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it is.
    pub path: PathBuf,
    /// The framework that loads it, if one does.
    pub framework: Option<Framework>,
    /// The agents that load it.
    pub agents: Vec<String>,
    /// The verdict, or why there is none.
    pub outcome: Result<SkillReport, Error>,
    /// The place of the approval that this skill seems to be a renamed or changed copy of.
    pub resembles: Option<String>,
    /// After approving: whether this skill's approval was added or replaced.
    pub is_newly_approved: bool,
}

impl Entry {
    fn new(path: PathBuf, outcome: Result<SkillReport, Error>) -> Self {
        Self { path, framework: None, agents: Vec::new(), outcome, resembles: None, is_newly_approved: false }
    }

    /// Where the skill stands.
    pub fn state(&self) -> State {
        self.outcome.as_ref().map_or(State::Unchecked, |report| report.details().state)
    }
}

impl Inventory {
    /// Whether every skill is accepted.
    pub fn is_accepted(&self) -> bool {
        self.entries.iter().all(|entry| entry.state().is_accepted())
    }
}

/// Something that was found, and is yet to be judged.
struct Job {
    framework: Option<Framework>,
    path: PathBuf,
    agents: Vec<String>,
    outcome: Option<Result<SkillReport, Error>>,
}

impl Verifier<'_> {
    /// Judges every skill in `scope` as a copy in use, on all the threads of [`Self::work`].
    pub fn inventory(&self, scope: &Scope) -> Result<Inventory, Error> {
        let sightings = scope.settings.as_deref().map(Sightings::load).unwrap_or_default();
        let mut inventory = self.judge_all(find(scope, self.lock, &sightings), scope)?;
        lineage::trace(self, scope, &mut inventory.entries);
        Ok(inventory)
    }

    /// Judges the wanted ones among the skills that `scope` has now.
    pub(super) fn judge_where(&self, scope: &Scope, is_wanted: impl Fn(&Path) -> bool) -> Result<Inventory, Error> {
        let mut jobs = find(scope, self.lock, &Sightings::default());
        jobs.retain(|job| is_wanted(&job.path));
        self.judge_all(jobs, scope)
    }

    fn judge_all(&self, mut jobs: Vec<Job>, scope: &Scope) -> Result<Inventory, Error> {
        let cache_file = scope.settings.as_ref().map(|folder| folder.join(SignatureCache::FILE));
        let signatures = cache_file.as_deref().map(SignatureCache::load).unwrap_or_default();
        let judge = Verifier { name: None, is_installed: true, terms: None, signatures: Some(&signatures), ..*self };

        self.work.for_each(&mut jobs, |job, work| {
            match job.outcome.get_or_insert_with(|| judge.work(work).verify(&job.path)) {
                Err(Error::Cancelled) => Err(Error::Cancelled),
                _ => Ok(()),
            }
        })?;
        cache_file.filter(|_| !self.is_read_only).inspect(|file| signatures.save(file));

        let entry =
            |Job { framework, path, agents, outcome }| Some(Entry { framework, agents, ..Entry::new(path, outcome?) });
        Ok(Inventory { entries: jobs.into_iter().filter_map(entry).collect() })
    }
}

fn find(scope: &Scope, lock: &Lock, sightings: &Sightings) -> Vec<Job> {
    let mut jobs = BTreeMap::new();
    let mut add = |agent: Option<&InstalledAgent>, found: Result<PathBuf, UnreadFolder>| {
        let (path, outcome) = found.map_or_else(|unread| (unread.path, Some(Err(unread.error))), |path| (path, None));
        let framework = agent.map(|agent| agent.framework);
        let job = jobs.entry((framework, path.clone())).or_insert(Job { framework, path, agents: Vec::new(), outcome });
        job.agents.extend(agent.map(|agent| agent.name.clone()).filter(|name| !job.agents.contains(name)));
    };
    for agent in &scope.agents {
        let SkillLibrary { skills, loose_files, unread, .. } = SkillLibrary::of(agent.clone());
        let found = skills
            .into_iter()
            .chain(loose_files)
            .chain(instructions::pinned(lock, agent))
            .map(Ok)
            .chain(unread.into_iter().map(Err));
        found.for_each(|found| add(Some(agent), found));
    }
    let further = scope.folders.iter().flat_map(SkillFolder::skills).chain(scope.skills.iter().cloned().map(Ok));
    further.for_each(|found| add(None, found));
    // A guard may have rejected a skill that no setting leads to, such as one of a plugin or of another project.
    for sighting in sightings.rejected.iter().filter(|sighting| is_skill(&sighting.path)) {
        let may_load = |agent: &&InstalledAgent| sighting.may_be_of(agent);
        let agents: Vec<_> = scope.agents.iter().filter(may_load).map(|agent| agent.name.clone()).collect();
        // One in a known folder has been found already, unless it belongs to an agent that is not meant.
        let is_known_to =
            |agent: &InstalledAgent| agent.skill_folders.iter().any(|folder| sighting.path.starts_with(folder.path()));
        if scope.is_whole && sighting.framework.is_none()
            || !agents.is_empty() && !scope.all_agents.iter().any(is_known_to)
        {
            let (framework, path) = (sighting.framework, sighting.path.clone());
            jobs.entry((framework, path.clone())).or_insert(Job { framework, path, agents, outcome: None });
        }
    }
    jobs.into_values().collect()
}
