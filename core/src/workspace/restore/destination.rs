//! Where on this machine each part of a bundle goes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{RestoreDetails, RestoredAgent};
use crate::bundle::Manifest;
use crate::text::{printable, shell_word};
use crate::workspace::identity::Identity;
use crate::workspace::installation::{Installation, spare_location};
use crate::workspace::part::{Part, PartKind, is_same_folder};
use crate::workspace::record::{Origin, Record, RecordedPart};
use crate::workspace::{Environment, Framework, GuardStage, InstalledAgent, Machine};
use crate::{Error, fs};

pub(super) struct Destinations {
    /// The bundle's parts, each with its identity. The first is the agent, or the state folder of an installation.
    pub(super) arriving: Vec<(Part, Option<Identity>)>,
    /// The parts that this machine has, and the bundle does not.
    pub(super) only_here: Vec<Part>,
    /// The parts that have another name in the bundle, under the name that they have here.
    pub(super) renamed: Vec<Part>,
    /// The prefixes of the arriving parts that this machine has, or that its settings list.
    pub(super) listed: BTreeSet<String>,
    /// What the framework sees when it uses these folders.
    pub(super) environment: Option<Environment>,
    /// What the user must do so that the framework finds the agent.
    pub(super) step: Option<String>,
}

impl Destinations {
    pub(super) fn find(
        framework: Framework,
        record: &Record,
        manifest: &Manifest,
        machine: Machine<'_>,
        into: Option<&Path>,
        agent: Option<&str>,
    ) -> Result<Self, Error> {
        if record.parts.is_empty() {
            let identity = Identity::of(framework, manifest, record.included.clone());
            let (folder, step) = match (into, agent) {
                (Some(folder), _) => (folder.to_owned(), None),
                (None, Some(_)) => (machine.require_environment()?.agent(Some(framework), agent)?.workspace, None),
                (None, None) => folder_for(machine.require_environment()?, &identity, Origin::read(manifest))?,
            };
            let (arriving, environment) =
                (vec![(Part::alone(framework, &folder), Some(identity))], machine.environment.cloned());
            return Ok(Self {
                arriving,
                only_here: Vec::new(),
                renamed: Vec::new(),
                listed: BTreeSet::new(),
                environment,
                step,
            });
        }
        if agent.is_some() {
            let message = "the bundle holds a whole installation, whose agents keep their own names";
            return Err(Error::invalid(message, "Restore it without naming an agent."));
        }
        let environment = match into.map(|folder| fs::spellings(folder).swap_remove(0)) {
            Some(folder) => {
                let given = machine.environment.cloned().unwrap_or_else(|| Environment::new(&folder, []));
                given.with_state_folder(framework, folder)
            }
            None => machine.require_environment()?.clone(),
        };
        let mut here = Installation::find(&environment, framework)?;
        if into.is_some() {
            let root = here.root().to_owned();
            here.parts.retain(|part| lies_in(&root, &part.folder));
        }
        let mut arriving: Vec<(Part, _)> = vec![(here.parts[0].clone(), record.parts[0].identity.clone())];
        for recorded in &record.parts[1..] {
            let taken: Vec<_> = arriving.iter().map(|(part, _)| part).collect();
            arriving.push((part_for(recorded, &here, &taken, into.is_some()), recorded.identity.clone()));
        }
        let is_arriving = |part: &Part| arriving.iter().any(|(other, _)| is_same_folder(&other.folder, &part.folder));
        let (mut renamed, only_here): (Vec<_>, Vec<_>) = here.parts.into_iter().partition(is_arriving);
        let is_listed = |part: &&Part| match part.kind {
            PartKind::Agent => {
                here.agents.iter().any(|agent| agent.name == part.name)
                    || renamed.iter().any(|own| is_same_folder(&own.folder, &part.folder))
            }
            _ => !fs::is_absent(&part.folder),
        };
        let listed = arriving.iter().map(|(part, _)| part).filter(is_listed).map(Part::prefix).collect();
        renamed.retain(|own| arriving.iter().all(|(part, _)| part.prefix() != own.prefix()));
        Ok(Self { arriving, only_here, renamed, listed, environment: Some(environment), step: None })
    }

    pub(super) fn all_parts(&self) -> Vec<Part> {
        self.arriving.iter().map(|(part, _)| part).chain(&self.only_here).cloned().collect()
    }

    /// Says how each agent is guarded, going by the settings as they are now.
    pub(super) fn describe_agents(&self, details: &mut RestoreDetails) {
        let framework = self.arriving[0].0.framework;
        let environment = self.environment.clone().map(Environment::for_guards_alone);
        let installed =
            environment.and_then(|environment| environment.agents(Some(framework)).ok()).unwrap_or_default();
        let agents = self.arriving.iter().map(|(part, _)| part).filter(|part| part.kind == PartKind::Agent);
        for part in agents.filter(|part| !details.restored || fs::is_folder(&part.folder)) {
            let known = installed.iter().find(|agent| is_same_folder(&agent.workspace, &part.folder));
            details.agents.push(RestoredAgent {
                name: known.map(|agent| agent.name.clone()).or_else(|| part.is_whole.then(|| part.name.clone())),
                folder: part.folder.to_string_lossy().into_owned(),
                guarded_at: known.map_or(GuardStage::Absent, |agent| agent.guard.stage()),
                guard_step: match known.filter(|agent| agent.is_present) {
                    Some(agent) => agent.guard_step().map(|step| printable(step).into_owned()),
                    None => Some("clawmark protect".to_owned()),
                },
            });
        }
    }
}

/// The folder of a single agent, and what the user must do so that the framework finds it there.
///
/// An agent keeps its name. One with no name, as release 0.1.0 exported, goes where it was restored before, or else
/// becomes the default agent.
fn folder_for(
    environment: &Environment,
    identity: &Identity,
    origin: Option<Origin>,
) -> Result<(PathBuf, Option<String>), Error> {
    let framework = identity.framework;
    let default = || environment.agent(Some(framework), None).map(|agent| agent.workspace);
    let Some(Origin { agent: name, is_default }) = origin else {
        let is_it = |agent: &InstalledAgent| {
            Identity::load(&agent.workspace).is_ok_and(|own| own.is_some_and(|own| own.id == identity.id))
        };
        let mut earlier: Vec<_> =
            environment.agents(Some(framework)).unwrap_or_default().into_iter().filter(is_it).collect();
        return Ok((if earlier.len() == 1 { earlier.remove(0).workspace } else { default()? }, None));
    };
    let agents = environment.agents(Some(framework))?;
    if let Some(namesake) = agents.iter().find(|agent| agent.name.eq_ignore_ascii_case(&name)) {
        return Ok((namesake.workspace.clone(), None));
    }
    let state = &agents[0].state_folder;
    if framework == Framework::Hermes {
        return Ok((state.join("profiles").join(name.replace('/', "-")), None));
    }
    let is_free = |folder: &PathBuf| {
        fs::is_absent(folder) || Identity::load(folder).is_ok_and(|own| own.is_some_and(|own| own.id == identity.id))
    };
    if let Some(folder) =
        default().ok().filter(|folder| framework != Framework::OpenClaw || is_default && is_free(folder))
    {
        return Ok((folder, None));
    }
    let folder = unused(state, &spare_location(PartKind::Agent, &name), |folder| {
        agents.iter().any(|agent| is_same_folder(&agent.workspace, folder))
    });
    let step = format!("openclaw agents add {} --workspace {}", name.replace('/', "-"), shell_word(&folder));
    Ok((folder, Some(step)))
}

/// The part of the same name, if this machine has one. Otherwise a new one at the recorded location, unless another
/// agent lives there.
fn part_for(recorded: &RecordedPart, here: &Installation, taken: &[&Part], is_confined: bool) -> Part {
    let RecordedPart { kind, name, location, identity } = recorded;
    let is_taken = |folder: &Path| taken.iter().any(|part| is_same_folder(&part.folder, folder));
    let namesake = here.parts.iter().find(|part| (part.kind, &part.name) == (*kind, name));
    if let Some(namesake) = namesake.filter(|part| !is_taken(&part.folder)) {
        return namesake.clone();
    }
    // An agent that the other machine has renamed is still the one in its folder.
    let is_it = |part: &Part| {
        let own = part.identity_file().and_then(|file| Identity::load_file(&part.folder.join(file)).ok()?);
        own.zip(identity.as_ref()).is_some_and(|(own, identity)| own.id == identity.id)
    };
    let is_used = |folder: &Path| {
        is_taken(folder)
            || is_confined && !lies_in(here.root(), folder)
            || here.parts.iter().any(|part| is_same_folder(&part.folder, folder) && !is_it(part))
    };
    let usual =
        here.resolve(location).filter(|folder| !is_used(folder) && (!is_confined || location.starts_with("./")));
    let spare = || {
        let name = if *kind == PartKind::Skills { name.trim_start_matches(['.', '~', '/']) } else { name };
        unused(here.root(), &spare_location(*kind, &name.replace("..", "-")), is_used)
    };
    here.part(*kind, name, &usual.unwrap_or_else(spare))
}

/// Whether `path` is inside `folder` once all links are followed.
fn lies_in(folder: &Path, path: &Path) -> bool {
    fs::resolved(path).starts_with(fs::resolved(folder))
}

/// The folder at a location in `root`, with a number after it if that is used.
fn unused(root: &Path, location: &str, is_used: impl Fn(&Path) -> bool) -> PathBuf {
    let name = location.trim_start_matches("./");
    let mut folders =
        std::iter::once(root.join(name)).chain((2..1000).map(|number| root.join(format!("{name}-{number}"))));
    folders.find(|folder| !is_used(folder)).unwrap_or_else(|| root.join(name))
}
