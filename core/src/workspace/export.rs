//! From a workspace to a signed bundle.

use std::collections::BTreeSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::identity::{self, Identity};
use super::load::Load;
use super::record::Record;
use super::sorting::tidy_path;
use super::survey::{Chosen, Survey, Surveyor};
use super::{Encryption, Framework, MemoryLock, Role, credentials, locate, memory};
use crate::bundle::limits::Limit;
use crate::bundle::{LeftOut, NewAgent, Omission, Packed, Packer, Summary, layout};
use crate::fs::{self, Folder, IfExists, StagedFile};
use crate::report::{Findings, Halt};
use crate::secrets::{Allowance, Depth, Search};
use crate::text::excerpt;
use crate::{Code, Error, Place, PrivateKey, Reason, Report, Timestamp, Work};

/// The verdict on a workspace that was to be exported.
pub type ExportReport = Report<Packed, ExportDetails>;

/// What an export did with a workspace's files, whatever the verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Export")]
#[non_exhaustive]
pub struct ExportDetails {
    /// Whose workspace it is.
    pub framework: Framework,
    /// The bundle, if one was written.
    #[schemars(extend("x-if-accepted" = true))]
    pub bundle: Option<Summary>,
    /// What opens the memory, if it is encrypted.
    pub encryption: Option<Encryption>,
    /// What was packed, or would have been.
    pub taken: Vec<TakenFile>,
    /// What was not, and why.
    pub left_out: Vec<LeftOut>,
    /// The symbolic links whose targets were taken in their place.
    pub followed: Vec<String>,
    /// Likely secrets that were packed because that was allowed.
    pub secrets: Vec<Place>,
}

/// A file that an export packs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TakenFile {
    /// From the top of the workspace.
    pub path: String,
    /// The part of the agent that it belongs to.
    pub role: Role,
    /// Its length in bytes.
    pub size: u64,
    /// Whether it will be executable after a restore.
    pub executable: bool,
}

/// Exports workspaces. The same persona, skills, included paths and key give the same `core_hash`.
#[derive(Debug, Clone)]
#[must_use]
pub struct Exporter<'a> {
    key: &'a PrivateKey,
    now: Timestamp,
    entropy: [u8; 8],
    framework: Option<Framework>,
    name: Option<&'a str>,
    included: &'a [String],
    excluded: &'a [String],
    allowance: Allowance<'a>,
    follow_links: bool,
    lock: Option<&'a MemoryLock>,
    if_exists: IfExists,
    work: Work<'a>,
}

impl<'a> Exporter<'a> {
    /// An exporter that signs with `key`. At an agent's first export `entropy` becomes its id, so it should be random.
    pub fn new(key: &'a PrivateKey, now: Timestamp, entropy: [u8; 8]) -> Self {
        Self {
            key,
            now,
            entropy,
            framework: None,
            name: None,
            included: &[],
            excluded: &[],
            allowance: Allowance::default(),
            follow_links: false,
            lock: None,
            if_exists: IfExists::Fail,
            work: Work::default(),
        }
    }

    /// Says whose the workspace is, which is otherwise told from its files.
    pub fn framework(self, framework: Framework) -> Self {
        Self { framework: Some(framework), ..self }
    }

    /// Names the agent, for this export and later ones.
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Takes these files and folders too, in this export and later ones. The owner signs those that are settings or code.
    pub fn include(self, paths: &'a [String]) -> Self {
        Self { included: paths, ..self }
    }

    /// Leaves out what these patterns match, as if they were further lines of `.clawignore`.
    pub fn exclude(self, patterns: &'a [String]) -> Self {
        Self { excluded: patterns, ..self }
    }

    /// Packs the likely secrets at these places, each a file, a folder or `file:line`.
    ///
    /// Each line is remembered in the folder's `.clawmark/allowed-secrets/`, and stays allowed while it is unchanged.
    pub fn allow_secrets_at(self, places: &'a [String]) -> Self {
        Self { allowance: Allowance { places, ..self.allowance }, ..self }
    }

    /// Packs every likely secret. Credential files and chat logs still stay home.
    pub fn allow_secrets(self, allow_secrets: bool) -> Self {
        Self { allowance: Allowance { everywhere: allow_secrets, ..self.allowance }, ..self }
    }

    /// Follows every symbolic link, and not only those to a skill or to a part of the agent.
    pub fn follow_links(self, follow_links: bool) -> Self {
        Self { follow_links, ..self }
    }

    /// Encrypts the memory.
    pub fn encrypt(self, lock: &'a MemoryLock) -> Self {
        Self { lock: Some(lock), ..self }
    }

    /// What to do if the output file is already there. Only an earlier bundle is ever replaced.
    pub fn if_exists(self, if_exists: IfExists) -> Self {
        Self { if_exists, ..self }
    }

    /// Sets the threads and the progress observer.
    pub fn work(self, work: Work<'a>) -> Self {
        Self { work, ..self }
    }

    /// Packs the agent in `folder` into the file `out`, which appears whole or not at all, and only its owner can read.
    ///
    /// The first export of an agent also writes `.clawmark/agent.json` in `folder`, where its id is kept.
    pub fn export(&self, folder: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<ExportReport, Error> {
        let path = folder.as_ref();
        fs::require_folder(path)?;
        let stored = Identity::load(path)?;
        let framework = locate::recognise(path, self.framework, stored.as_ref())?;
        let mut details = ExportDetails {
            framework,
            bundle: None,
            encryption: self.lock.map(|lock| lock.encryption),
            taken: Vec::new(),
            left_out: Vec::new(),
            followed: Vec::new(),
            secrets: Vec::new(),
        };
        let outcome = self.run(path, stored.as_ref(), out.as_ref(), &mut details);
        Report::try_new(outcome, details)
    }

    fn run(
        &self,
        path: &Path,
        stored: Option<&Identity>,
        out: &Path,
        details: &mut ExportDetails,
    ) -> Result<Packed, Halt> {
        let template = NewAgent::new("", self.key.public_key(), self.now, self.entropy);
        let identity = self.identity(stored, details.framework, &template).map_err(|error| error.in_file(path))?;
        let (folder, included) = (Folder::open(path)?, identity.included.clone());
        let mut search = Search::new(&folder, self.allowance, Code::ExportSecret, Depth::Full)?;

        let (framework, excluded, follow_links) = (details.framework, self.excluded, self.follow_links);
        let survey = Surveyor { folder: &folder, framework, included: &included, excluded, follow_links }.survey()?;
        let Survey { mut chosen, left_out, followed, mut faults } = survey;
        let staged = StagedFile::for_zip(out, self.if_exists)?;
        staged.make_private()?;
        let output = folder.name_of(staged.destination());
        chosen.retain(|file| output.as_ref() != Some(&file.path));
        (details.taken, details.left_out, details.followed) =
            (chosen.iter().map(TakenFile::of).collect(), left_out, followed);
        check_included(&tidy_paths(self.included)?, details, &faults)?;
        let entrypoint = faults.absorb(entrypoint(framework, &chosen));
        let mut load = Load::new(&folder, &chosen, credentials::note(&folder, &details.left_out));
        faults.extend(layout::check_tree(&load.files, &[]).chain(Limit::Entries.check(load.files.len() + 1).err()));
        let entrypoint = faults.conclude(entrypoint)?;

        let executables =
            chosen.iter().filter(|file| file.is_executable()).map(|file| file.role.name_in_bundle(&file.path));
        let manifest = Record::new(executables.collect(), included).manifest(&template, &identity, &entrypoint)?;
        if let Some(lock) = self.lock {
            let plain = load.split_off_memory();
            let sealed = memory::seal(&plain, lock, self.work, |index, offset, bytes| {
                plain.show(&mut search, index, offset, bytes);
            })?;
            load.push(memory::FILE, sealed);
        }
        let see = |index, offset, bytes: &[u8]| load.show(&mut search, index, offset, bytes);
        let packed = Packer::new(self.key, self.now).work(self.work).write(manifest, None, &load, see, &staged)?;
        details.secrets = search.conclude()?;

        if stored != Some(&identity) {
            let if_exists = if stored.is_some() { IfExists::Replace } else { IfExists::Fail };
            fs::write(path.join(identity::FILE), identity.to_json(), if_exists)?;
        }
        staged.commit()?;
        details.bundle = Some(Summary::new(packed.manifest(), packed.integrity(), &load.files));
        Ok(packed)
    }

    fn identity(&self, stored: Option<&Identity>, framework: Framework, new: &NewAgent) -> Result<Identity, Error> {
        let mut identity = stored.cloned().unwrap_or_else(|| Identity::new(framework, new, self.now));
        if identity.framework != framework {
            let problem = format!("its agent is {}'s, not {}'s", identity.framework.title(), framework.title());
            return Err(Error::invalid(
                problem,
                format!("Name that framework. To begin a new agent, delete {}.", identity::FILE),
            ));
        }
        if let Some(name) = self.name {
            name.clone_into(&mut identity.name);
        }
        identity.included = tidy_paths(identity.included.iter().chain(self.included))?;
        Ok(identity)
    }
}

/// Sorted, since the list is signed and its order must not change the core.
fn tidy_paths<'a>(paths: impl IntoIterator<Item = &'a String>) -> Result<Vec<String>, Error> {
    let paths: BTreeSet<_> = paths.into_iter().map(|path| tidy_path(path)).collect::<Result<_, _>>()?;
    Ok(paths.into_iter().collect())
}

impl TakenFile {
    fn of(file: &Chosen) -> Self {
        Self { path: file.path.clone(), role: file.role, size: file.stamp.size, executable: file.is_executable() }
    }
}

/// Someone who asks for a path must not find out after the move that it stayed behind.
fn check_included(included: &[String], details: &ExportDetails, faults: &Findings) -> Result<(), Error> {
    let is_within =
        |folder: &str, path: &str| super::sorting::is_within(&folder.to_ascii_lowercase(), &path.to_ascii_lowercase());
    let brought_nothing = |path: &&String| !details.taken.iter().any(|file| is_within(path, &file.path));
    let Some(path) = included.iter().find(brought_nothing).filter(|_| faults.is_empty()) else { return Ok(()) };
    let left = details.left_out.iter().find(|left| is_within(left.path.trim_end_matches('/'), path));
    let (why, hint) = match left.map(|left| left.why).filter(|why| *why != Omission::Other) {
        Some(why) => (why.describe(), "Do without it, or copy it by hand."),
        None => ("it has no file to take", "Check its spelling. It is a path from the workspace's top, not a pattern."),
    };
    Err(Error::invalid(format!("\"{}\" cannot be included: {why}", excerpt(path)), hint))
}

fn entrypoint(framework: Framework, chosen: &[Chosen]) -> Result<String, Reason> {
    let names = framework.layout().entrypoints;
    let persona = names.iter().find_map(|name| chosen.iter().find(|file| file.path.eq_ignore_ascii_case(name)));
    persona.map(|file| file.role.name_in_bundle(&file.path)).ok_or_else(|| {
        Reason::new(Code::ExportNoPersona, format!("There is no {} to export.", names.join(" or "))).hint(format!(
            "Name the folder in which {} keeps the agent, and do not exclude its persona.",
            framework.title()
        ))
    })
}
