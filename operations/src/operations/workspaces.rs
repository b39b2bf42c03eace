//! The agents of OpenClaw and Hermes.

use std::path::Path;

use clawmark::fs::{self, IfExists};
use clawmark::workspace::{Comparer, Environment, Exporter, MemoryKey, MemoryLock, Restorer, Workspace};

use super::bundles::with_verifier;
use super::{entropy, operations};
use crate::arguments::{Arguments, Artifact, Recipients, Text};
use crate::failure::{Failure, FailureKind, Result};
use crate::reply::Reply;
use crate::results::AgentList;

operations! {
    find_workspace(framework);
    find_agents(framework, home);
    export_workspace(
        folder, out, key, framework, name, include, exclude, allow_secrets_at, allow_secrets, follow_links, encrypt_to,
        memory_passphrase, replace, now, threads
    );
    restore_workspace(
        data, into, owners, peers, policy, after, refuse_early, if_different, dry_run, memory_key, memory_passphrase,
        without_memory, in_place, now, threads
    );
    diff_bundles(before, after, memory_key, memory_passphrase, threads);
    new_memory_key(path);
}

fn find_workspace(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&Workspace::from(environment()?.agent(call.optional("framework")?, None)?))
}

fn find_agents(call: &Arguments<'_>) -> Result<Reply> {
    let environment = match call.optional::<&Path>("home")? {
        Some(home) => {
            // A misspelt home must not pass for one with no skills.
            call.blame("home", fs::require_folder(home))?;
            Environment::new(home, [])
        }
        None => environment()?,
    };
    call.reply(&AgentList::of(environment.agents(call.optional("framework")?)?)?)
}

fn environment() -> Result<Environment> {
    let home = std::env::home_dir().ok_or_else(|| Failure::new(FailureKind::Unexpected, "there is no home folder"))?;
    Ok(Environment::new(home, std::env::vars_os()))
}

fn export_workspace(call: &Arguments<'_>) -> Result<Reply> {
    let (folder, out, key): (&Path, &Path, _) =
        (call.required("folder")?, call.required("out")?, call.required("key")?);
    let list = |name| call.optional::<Vec<String>>(name).map(Option::unwrap_or_default);
    let (included, excluded, allowed, lock) =
        (list("include")?, list("exclude")?, list("allow_secrets_at")?, lock(call)?);
    let exporter = Exporter::new(&key, call.now()?, entropy()?)
        .include(&included)
        .exclude(&excluded)
        .allow_secrets_at(&allowed)
        .allow_secrets(call.flag("allow_secrets")?)
        .follow_links(call.flag("follow_links")?)
        .if_exists(call.if_exists()?)
        .work(call.work()?);
    let exporter = call.apply("name", call.apply("framework", exporter, Exporter::framework)?, Exporter::name)?;
    call.reply(&call.blame_path(&["out", "folder"], lock.iter().fold(exporter, Exporter::encrypt).export(folder, out))?)
}

fn restore_workspace(call: &Arguments<'_>) -> Result<Reply> {
    let (Artifact(data), into, key): (_, &Path, _) =
        (call.required("data")?, call.required("into")?, memory_key(call)?);
    with_verifier(call, |verifier| {
        let restorer = Restorer::new(verifier.clone(), call.now()?)
            .if_different(call.optional("if_different")?.unwrap_or_default())
            .dry_run(call.flag("dry_run")?)
            .without_memory(call.flag("without_memory")?)
            .in_place(call.flag("in_place")?);
        call.reply(
            &call.blame_path(&["data", "into"], key.iter().fold(restorer, Restorer::decrypt).restore(data, into))?,
        )
    })
}

fn diff_bundles(call: &Arguments<'_>) -> Result<Reply> {
    let (Artifact(before), Artifact(after), key) =
        (call.required("before")?, call.required("after")?, memory_key(call)?);
    let comparer = key.iter().fold(Comparer::new().work(call.work()?), Comparer::decrypt);
    call.reply(&call.blame_path(&["before", "after"], comparer.compare(before, after))?)
}

fn new_memory_key(call: &Arguments<'_>) -> Result<Reply> {
    let text = MemoryKey::generate();
    call.blame("path", fs::write_private(call.required::<&Path>("path")?, &*text, IfExists::Fail))?;
    call.reply(&MemoryKey::parse(text.as_bytes())?.recipient())
}

fn lock(call: &Arguments<'_>) -> Result<Option<MemoryLock>> {
    call.not_with("encrypt_to", "memory_passphrase")?;
    match call.optional("encrypt_to")? {
        Some(Recipients(lock)) => Ok(Some(lock)),
        None => call.blame(
            "memory_passphrase",
            call.optional("memory_passphrase")?.map(MemoryLock::with_passphrase).transpose(),
        ),
    }
}

fn memory_key(call: &Arguments<'_>) -> Result<Option<MemoryKey>> {
    call.not_with("memory_key", "memory_passphrase")?;
    match call.optional("memory_key")? {
        Some(Text(file)) => call.blame("memory_key", MemoryKey::parse(&file)).map(Some),
        None => Ok(call.optional("memory_passphrase")?.map(MemoryKey::from_passphrase)),
    }
}
