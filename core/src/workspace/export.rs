//! Exporting a workspace as a signed bundle.

use std::collections::BTreeSet;
use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::classify::normalise_path;
use super::export_files::ExportFiles;
use super::identity::{self, Identity};
use super::record::Record;
use super::survey::{Chosen, Survey, Surveyor};
use super::{Encryption, Framework, MemoryLock, Role, credentials, memory, recognise};
use crate::bundle::limits::Limit;
use crate::bundle::{LeftOut, NewAgent, Omission, Packed, Packer, Summary, layout};
use crate::fs::{self, Folder, IfExists, StagedFile};
use crate::report::{EarlyExit, Findings};
use crate::secrets::{AllowedSecrets, Depth, Search};
use crate::text::excerpt;
use crate::{Code, Error, Place, PrivateKey, Reason, Report, Timestamp, Work};

/// The result of exporting a workspace.
pub type ExportReport = Report<Packed, ExportDetails>;

/// The result of exporting a workspace, with what was done to its files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Export")]
#[non_exhaustive]
pub struct ExportDetails {
    /// The workspace's framework.
    pub framework: Framework,
    /// A summary of the bundle, if one was written.
    #[schemars(extend("x-if-accepted" = true))]
    pub bundle: Option<Summary>,
    /// How the memory is encrypted, if it is.
    pub encryption: Option<Encryption>,
    /// The files that were packed. After a rejection, those that would have been.
    pub taken: Vec<TakenFile>,
    /// The files and folders that were left out, and why.
    pub left_out: Vec<LeftOut>,
    /// The symbolic links whose targets were packed in their place.
    pub followed: Vec<String>,
    /// Where likely secrets were found and packed, because the caller allowed them.
    pub secrets: Vec<Place>,
}

/// A file that an export packs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TakenFile {
    /// The path relative to the workspace.
    pub path: String,
    /// The part of the agent that the file belongs to.
    pub role: Role,
    /// The file's size in bytes.
    pub size: u64,
    /// Whether the file will be executable after a restore.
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
    allowed_secrets: AllowedSecrets<'a>,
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
            allowed_secrets: AllowedSecrets::default(),
            follow_links: false,
            lock: None,
            if_exists: IfExists::Fail,
            work: Work::default(),
        }
    }

    /// Sets the workspace's framework, which is otherwise detected from its files.
    pub fn framework(self, framework: Framework) -> Self {
        Self { framework: Some(framework), ..self }
    }

    /// Names the agent, for this export and later ones.
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Also exports these files and folders, now and in later exports. The owner signs those that are settings or code.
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
        Self { allowed_secrets: AllowedSecrets { places, ..self.allowed_secrets }, ..self }
    }

    /// Packs every likely secret. Credential files and chat logs are still left out.
    pub fn allow_secrets(self, allow_secrets: bool) -> Self {
        Self { allowed_secrets: AllowedSecrets { everywhere: allow_secrets, ..self.allowed_secrets }, ..self }
    }

    /// Follows every symbolic link, and not only those to a skill or to a part of the agent.
    pub fn follow_links(self, follow_links: bool) -> Self {
        Self { follow_links, ..self }
    }

    /// Encrypts the memory.
    pub fn encrypt(self, lock: &'a MemoryLock) -> Self {
        Self { lock: Some(lock), ..self }
    }

    /// What to do if the output file already exists. Only an earlier bundle is ever replaced.
    pub fn if_exists(self, if_exists: IfExists) -> Self {
        Self { if_exists, ..self }
    }

    /// Sets the threads and the progress observer.
    pub fn work(self, work: Work<'a>) -> Self {
        Self { work, ..self }
    }

    /// Packs the agent in `folder` into the file `out`. The file is written atomically, and only its owner can read it.
    ///
    /// The first export of an agent also writes `.clawmark/agent.json` in `folder`, where its id is kept.
    pub fn export(&self, folder: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<ExportReport, Error> {
        let path = folder.as_ref();
        fs::require_folder(path)?;
        let stored = Identity::load(path)?;
        let framework = recognise::recognise(path, self.framework, stored.as_ref())?;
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
    ) -> Result<Packed, EarlyExit> {
        let template = NewAgent::new("", self.key.public_key(), self.now, self.entropy);
        let identity = self.identity(stored, details.framework, &template).map_err(|error| error.in_file(path))?;
        let (folder, included) = (Folder::open(path)?, identity.included.clone());
        let mut search = Search::new(&folder, self.allowed_secrets, Code::ExportSecret, Depth::Full)?;

        let (framework, excluded, follow_links) = (details.framework, self.excluded, self.follow_links);
        let survey = Surveyor { folder: &folder, framework, included: &included, excluded, follow_links }.survey()?;
        let Survey { mut chosen, left_out, followed, mut findings } = survey;
        let staged = StagedFile::for_zip(out, self.if_exists)?;
        staged.make_private()?;
        let output = folder.name_of(staged.destination());
        chosen.retain(|file| output.as_ref() != Some(&file.path));
        for file in chosen.iter().filter(|file| file.is_suspect) {
            search.add_credential_file(&file.path);
        }
        (details.taken, details.left_out, details.followed) =
            (chosen.iter().map(TakenFile::of).collect(), left_out, followed);
        check_included(&normalise_paths(self.included)?, details, &findings)?;
        let entrypoint = findings.record(entrypoint(framework, &chosen));
        let mut load = ExportFiles::new(&folder, &chosen, credentials::note(&folder, &details.left_out));
        findings.extend(layout::check_tree(&load.files, &[]).chain(Limit::Entries.check(load.files.len() + 1).err()));
        let entrypoint = findings.finish(entrypoint)?;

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
        let on_piece = |index, offset, bytes: &[u8]| load.show(&mut search, index, offset, bytes);
        let packed = Packer::new(self.key, self.now).work(self.work).write(manifest, None, &load, on_piece, &staged)?;
        details.secrets = search.finish()?;

        if stored != Some(&identity) {
            let if_exists = if stored.is_some() { IfExists::Replace } else { IfExists::Fail };
            fs::write(path.join(identity::FILE), identity.to_json(), if_exists)?;
        }
        staged.commit_to_disk()?;
        details.bundle = Some(Summary::new(packed.manifest(), packed.integrity(), &load.files));
        Ok(packed)
    }

    fn identity(&self, stored: Option<&Identity>, framework: Framework, new: &NewAgent) -> Result<Identity, Error> {
        let mut identity = stored.cloned().unwrap_or_else(|| Identity::new(framework, new, self.now));
        if identity.framework != framework {
            let message = format!("its agent belongs to {}, not to {}", identity.framework.title(), framework.title());
            return Err(Error::invalid(
                message,
                format!("Name that framework. To begin a new agent, delete {}.", identity::FILE),
            ));
        }
        if let Some(name) = self.name {
            name.clone_into(&mut identity.name);
        }
        identity.included = normalise_paths(identity.included.iter().chain(self.included))?;
        Ok(identity)
    }
}

/// Normalises and sorts paths. The list is signed, so its order must not change the core.
fn normalise_paths<'a>(paths: impl IntoIterator<Item = &'a String>) -> Result<Vec<String>, Error> {
    let paths: BTreeSet<_> = paths.into_iter().map(|path| normalise_path(path)).collect::<Result<_, _>>()?;
    Ok(paths.into_iter().collect())
}

impl TakenFile {
    fn of(file: &Chosen) -> Self {
        Self { path: file.path.clone(), role: file.role, size: file.stamp.size, executable: file.is_executable() }
    }
}

/// Fails if an included path exported nothing, so that the user does not discover the loss only after the move.
fn check_included(included: &[String], details: &ExportDetails, findings: &Findings) -> Result<(), Error> {
    let is_within =
        |folder: &str, path: &str| layout::is_within(&folder.to_ascii_lowercase(), &path.to_ascii_lowercase());
    let brought_nothing = |path: &&String| !details.taken.iter().any(|file| is_within(path, &file.path));
    let Some(path) = included.iter().find(brought_nothing).filter(|_| findings.is_empty()) else { return Ok(()) };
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
