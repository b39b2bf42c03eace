//! The frameworks' agents: finding, exporting, restoring and comparing them.

use std::path::Path;

use clawmark::fs::{self, IfExists};
use clawmark::workspace::{
    Comparer, Comparison, Environment, ExportReport, Exporter, Framework, IfDifferent, MemoryKey, MemoryLock,
    RestoreReport, Restorer, Workspace,
};
use clawmark::{Input, PrivateKey};

use crate::arguments::{FromArgument, path_of, read_document};
use crate::bundles::VerifyOptions;
use crate::error::Blame;
use crate::packing::SecretOptions;
pub use crate::results::AgentList;
use crate::{Argument, Builder, Clock, Document, Error, Host, Operation, Request, Result, Threads, Type, if_exists};

/// This process's home folder, working folder and variables, which say where the frameworks keep their settings.
pub fn environment() -> Result<Environment> {
    let home =
        std::env::home_dir().ok_or_else(|| Error::unexpected("there is no home folder to look for agents in"))?;
    Ok(Environment::new(home, std::env::vars_os()).maybe(std::env::current_dir().ok(), Environment::in_folder))
}

/// Says where a framework keeps its default agent, even if it has none yet.
#[derive(Request)]
pub struct FindWorkspace {
    /// The framework. It may be left out on a machine where only one has an agent.
    #[param(positional)]
    pub framework: Option<Framework>,
}

impl Operation for FindWorkspace {
    type Output = Workspace;

    fn run(self, _: &Host<'_>) -> Result<Workspace> {
        Ok(environment()?.agent(self.framework, None)?.into())
    }
}

/// Lists every agent and profile, with its workspace and its skills, as the frameworks' own settings place them.
#[derive(Request)]
pub struct FindAgents<'a> {
    /// Lists only this framework's.
    #[param(positional)]
    pub framework: Option<Framework>,
    /// Looks in this home folder, and heeds no environment variable.
    pub home: Option<&'a Path>,
}

impl Operation for FindAgents<'_> {
    type Output = AgentList;

    fn run(self, _: &Host<'_>) -> Result<AgentList> {
        // A misspelt home must not pass for one with no skills.
        self.home.map(fs::require_folder).transpose().blame("home")?;
        let environment = self.home.map_or_else(environment, |home| Ok(Environment::new(home, [])))?;
        Ok(AgentList::of(environment.agents(self.framework)?)?)
    }
}

/// What an export takes, and how it is written.
#[derive(Default, Request)]
pub struct ExportOptions<'a> {
    /// The framework that the folder belongs to, which is otherwise told from its files.
    pub framework: Option<Framework>,
    /// Names the agent, for this export and later ones.
    #[param(cli)]
    pub name: Option<&'a str>,
    /// Takes these files or folders too, in this export and later ones.
    #[param(cli, value_name = "PATH")]
    pub include: Vec<String>,
    /// Leaves out what these patterns match, as lines of `.clawignore` would.
    #[param(cli, value_name = "PATTERN")]
    pub exclude: Vec<String>,
    #[param(flatten)]
    pub secrets: SecretOptions,
    /// Follows every symbolic link, and not only those to a skill.
    #[param(cli)]
    pub follow_links: bool,
    #[param(flatten, from = Encryption)]
    pub memory_lock: Option<MemoryLock>,
    /// Replaces the bundle if it is already there.
    #[param(cli, long = "force", short = 'f')]
    pub replace: bool,
    #[param(flatten)]
    pub clock: Clock,
    #[param(flatten)]
    pub threads: Threads,
}

/// The age public keys that memory is encrypted to.
struct Recipients(MemoryLock);

impl<'a> FromArgument<'a> for Recipients {
    const TYPE: Type = Type::Recipients;

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        let text = match Vec::<String>::read(argument)? {
            Some(keys) => Some(keys.join("\n").into_bytes().into()),
            None => read_document(argument, MemoryKey::MAX_FILE_BYTES)?,
        };
        Ok(text.map(|text| MemoryLock::for_recipients(&text)).transpose()?.map(Self))
    }
}

#[derive(Request)]
struct Encryption<'a> {
    /// Encrypts the memory to these age public keys.
    encrypt_to: Option<Recipients>,
    /// Encrypts the memory with this passphrase.
    #[param(secret, conflicts_with = "encrypt_to")]
    memory_passphrase: Option<&'a str>,
}

impl TryFrom<Encryption<'_>> for Option<MemoryLock> {
    type Error = Error;

    fn try_from(given: Encryption<'_>) -> Result<Self> {
        match given.encrypt_to {
            Some(Recipients(lock)) => Ok(Some(lock)),
            None => given.memory_passphrase.map(MemoryLock::with_passphrase).transpose().blame("memory_passphrase"),
        }
    }
}

/// Signs an agent's persona, skills and memory into a bundle. Credentials and chat logs stay behind.
///
/// What looks like a secret rejects the export. The first export keeps the agent's id in the folder's
/// `.clawmark/agent.json`.
#[derive(Request)]
#[request(writes, slow, interface = "ExportOptions")]
pub struct ExportWorkspace<'a> {
    /// OpenClaw's workspace, or Hermes's home.
    #[param(positional)]
    pub folder: &'a Path,
    /// The file to write. It appears whole or not at all, and only its owner can read it.
    pub out: &'a Path,
    /// The owner's key.
    pub key: PrivateKey,
    #[param(flatten)]
    pub options: ExportOptions<'a>,
}

impl Operation for ExportWorkspace<'_> {
    type Output = ExportReport;

    fn run(self, host: &Host<'_>) -> Result<ExportReport> {
        let Self { folder, out, key, options } = self;
        Exporter::new(&key, options.clock.now(host)?, host.random()?)
            .maybe(options.framework, Exporter::framework)
            .maybe(options.name, Exporter::name)
            .include(&options.include)
            .exclude(&options.exclude)
            .allow_secrets_at(&options.secrets.allow_secrets_at)
            .allow_secrets(options.secrets.allow_secrets)
            .follow_links(options.follow_links)
            .maybe(options.memory_lock.as_ref(), Exporter::encrypt)
            .if_exists(if_exists(options.replace))
            .work(options.threads.work(host))
            .export(folder, out)
            .blame_path(&[("out", Some(out)), ("folder", Some(folder))])
    }
}

#[derive(Request)]
struct Decryption<'a> {
    /// The file of the age key that opens encrypted memory.
    #[param(secret)]
    memory_key: Option<Document<'a>>,
    /// The passphrase that opens encrypted memory.
    #[param(secret, conflicts_with = "memory_key")]
    memory_passphrase: Option<&'a str>,
}

impl TryFrom<Decryption<'_>> for Option<MemoryKey> {
    type Error = Error;

    fn try_from(given: Decryption<'_>) -> Result<Self> {
        match given.memory_key {
            Some(file) => MemoryKey::parse(&file).map(Some).blame("memory_key"),
            None => Ok(given.memory_passphrase.map(MemoryKey::from_passphrase)),
        }
    }
}

/// How a restore treats the folder and the memory.
#[derive(Default, Request)]
pub struct RestoreOptions {
    /// What to do where the folder has a different file. The default refuses, and `replace` keeps a backup.
    pub if_different: Option<IfDifferent>,
    /// Says what would happen, and writes nothing.
    #[param(cli, short = 'n')]
    pub dry_run: bool,
    #[param(flatten, from = Decryption)]
    pub memory_key: Option<MemoryKey>,
    /// Restores only the persona and the skills, which needs no key for the memory.
    #[param(cli)]
    pub without_memory: bool,
    /// Moves files in one by one, as a mount point needs. If that is killed, the same restore completes it.
    #[param(cli)]
    pub in_place: bool,
    #[param(flatten)]
    pub clock: Clock,
}

/// Judges an exported agent as `verify_bundle` does, and brings it into a folder, in one step or not at all.
#[derive(Request)]
#[request(writes, slow, interface = "RestoreOptions")]
pub struct RestoreWorkspace<'a> {
    /// The `.claw` file that an export made.
    #[param(positional, protocol_name = "bundle")]
    pub data: Input<'a>,
    /// The workspace. It may hold other files, or not exist yet.
    pub into: &'a Path,
    #[param(flatten)]
    pub verification: VerifyOptions,
    #[param(flatten)]
    pub options: RestoreOptions,
}

impl Operation for RestoreWorkspace<'_> {
    type Output = RestoreReport;

    fn run(self, host: &Host<'_>) -> Result<RestoreReport> {
        let Self { data, into, verification, options } = self;
        verification.with_verifier(host, |verifier| {
            Restorer::new(verifier, options.clock.now(host)?)
                .if_different(options.if_different.unwrap_or_default())
                .dry_run(options.dry_run)
                .maybe(options.memory_key.as_ref(), Restorer::decrypt)
                .without_memory(options.without_memory)
                .in_place(options.in_place)
                .restore(data, into)
                .blame_path(&[("data", path_of(data)), ("into", Some(into))])
        })
    }
}

/// Says how two bundles differ, in what the owner signs and in what the agent has learned.
#[derive(Request)]
#[request(slow, interface = "MemoryOptions")]
pub struct DiffBundles<'a> {
    /// A bundle, or an agent's folder.
    #[param(positional)]
    pub before: Input<'a>,
    /// The same. One of the two must be a bundle.
    #[param(positional)]
    pub after: Input<'a>,
    #[param(flatten, from = Decryption)]
    pub memory_key: Option<MemoryKey>,
    #[param(flatten)]
    pub threads: Threads,
}

impl Operation for DiffBundles<'_> {
    type Output = Comparison;

    fn run(self, host: &Host<'_>) -> Result<Comparison> {
        Comparer::new()
            .maybe(self.memory_key.as_ref(), Comparer::decrypt)
            .work(self.threads.work(host))
            .compare(self.before, self.after)
            .blame_path(&[("before", path_of(self.before)), ("after", path_of(self.after))])
    }
}

/// Writes a new age key to a file that only its owner can read, and returns its public half, to encrypt memory to.
#[derive(Request)]
#[request(writes, discardable)]
pub struct NewMemoryKey<'a> {
    /// The file to write. It must not exist.
    #[param(positional, label = "at")]
    pub path: &'a Path,
}

impl Operation for NewMemoryKey<'_> {
    type Output = String;

    fn run(self, _: &Host<'_>) -> Result<String> {
        let text = MemoryKey::generate();
        fs::write_private(self.path, &*text, IfExists::Fail).blame("path")?;
        let key = MemoryKey::parse(text.as_bytes())?;
        key.recipient().map(str::to_owned).ok_or_else(|| Error::unexpected("a new age key has no public half"))
    }
}
