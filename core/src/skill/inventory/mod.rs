//! Every skill that the agents on a machine load, each with its verdict.

mod approve;
mod lineage;
mod overview;
mod preview;
mod prune;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::OnceLock;

pub use approve::Sweep;
pub use overview::{AgentOverview, Overview, StateCount};
pub use preview::{FileKind, FilePreview, Preview};
pub use prune::Pruned;

use super::signature_cache::SignatureCache;
use super::{SkillReport, State, Verifier};
use crate::work::Pipeline;
use crate::workspace::{Framework, InstalledAgent, SkillFolder, SkillLibrary, UnreadFolder};
use crate::{Error, Work};

/// Where to look for skills.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The agents whose skills are wanted.
    pub agents: Vec<InstalledAgent>,
    /// Further folders to search.
    pub folders: Vec<SkillFolder>,
    /// Every agent on the machine. Their skills are not taken for earlier copies of a new one.
    pub all_agents: Vec<InstalledAgent>,
    /// A folder of settings in which to remember the signatures that hold, so that the next search is quicker.
    pub cache_folder: Option<PathBuf>,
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
    outcome: OnceLock<Result<SkillReport, Error>>,
}

impl Verifier<'_> {
    /// Judges every skill in `scope` as a copy in use, on all the threads of [`Self::work`].
    pub fn inventory(&self, scope: &Scope) -> Result<Inventory, Error> {
        let cache_file = scope.cache_folder.as_ref().map(|folder| folder.join(SignatureCache::FILE));
        let signatures = cache_file.as_deref().map(SignatureCache::load).unwrap_or_default();
        let judge = Verifier { name: None, is_installed: true, terms: None, signatures: Some(&signatures), ..*self };

        let jobs = find(scope);
        let check_cancelled = |_| self.work.report(0, 0).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let judge = judge.work(Work::default().observed_by(&check_cancelled));
        Pipeline::<Job, (), Error>::new()
            .in_parallel(|job, ()| match job.outcome.get_or_init(|| judge.verify(&job.path)) {
                Err(Error::Cancelled) => Err(Error::Cancelled),
                _ => Ok(()),
            })
            .run(self.work.all_threads(), &jobs)?;
        cache_file.filter(|_| !self.is_read_only).inspect(|file| signatures.save(file));

        let entry = |Job { framework, path, agents, outcome }| {
            Some(Entry { framework, agents, ..Entry::new(path, outcome.into_inner()?) })
        };
        let mut entries: Vec<_> = jobs.into_iter().filter_map(entry).collect();
        lineage::trace(self, scope, &mut entries);
        Ok(Inventory { entries })
    }
}

fn find(scope: &Scope) -> Vec<Job> {
    let mut jobs = BTreeMap::new();
    let mut add = |agent: Option<&InstalledAgent>, found: Result<PathBuf, UnreadFolder>| {
        let (path, outcome) =
            found.map_or_else(|unread| (unread.path, Err(unread.error).into()), |path| (path, OnceLock::new()));
        let framework = agent.map(|agent| agent.framework);
        let job = jobs.entry((framework, path.clone())).or_insert(Job { framework, path, agents: Vec::new(), outcome });
        job.agents.extend(agent.map(|agent| agent.name.clone()).filter(|name| !job.agents.contains(name)));
    };
    for agent in &scope.agents {
        let SkillLibrary { skills, loose_files, unread, .. } = SkillLibrary::of(agent.clone());
        let found = skills.into_iter().chain(loose_files).map(Ok).chain(unread.into_iter().map(Err));
        found.for_each(|found| add(Some(agent), found));
    }
    scope.folders.iter().flat_map(SkillFolder::skills).for_each(|found| add(None, found));
    jobs.into_values().collect()
}
