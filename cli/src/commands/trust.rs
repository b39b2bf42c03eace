//! `clawmark trust`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clawmark::{KeyEntry, KeyList, PublicKey, Standing};
use serde_json::json;

use crate::error::{Error, Result};
use crate::keys::{self, TrustFiles, TrustOptions};
use crate::{Context, Status};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Trust {
    /// Trust a key as an owner, or with --peer as a relay
    Add {
        #[command(flatten)]
        subject: Subject,
        /// Let it pass other people's agents on, in place of owning agents
        #[arg(long)]
        peer: bool,
        /// A note to keep beside it, such as whose it is
        #[arg(long, value_name = "TEXT")]
        comment: Option<String>,
    },
    /// Mark a key as never to be accepted again, as an owner or as a peer
    Revoke {
        #[command(flatten)]
        subject: Subject,
        /// A note to keep beside it, such as why
        #[arg(long, value_name = "TEXT")]
        comment: Option<String>,
    },
    /// Forget a key, or its revocation
    Remove(Subject),
    /// Show the trusted and revoked keys
    List(TrustOptions),
}

#[derive(Args)]
pub(crate) struct Subject {
    /// ed25519:<hex>, or a PEM file
    key: String,
    #[command(flatten)]
    lists: TrustOptions,
}

impl Trust {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let data = &context.data;
        let (word, key, files, remark) = match self {
            Self::List(options) => return list(context, &options.existing_files(data)?),
            Self::Add { subject, peer, comment } => {
                if subject.lists.names_only_peers() && !peer {
                    let hint = "Pass --peer to add it there, or leave --peers out to trust it as an owner.";
                    return Err(Error::new("--peers names the list of peers, and the key would be an owner", hint));
                }
                let (key, lists) = (keys::named_key(&subject.key, data)?, subject.lists.files(data)?);
                let role = if peer { "As a peer: it may pass agents on." } else { "As an owner: it may sign code." };
                ("trusted", key, vec![lists.add(key, peer, comment.as_deref())?], Some(role))
            }
            Self::Revoke { subject, comment } => {
                let (key, lists) = (keys::named_key(&subject.key, data)?, subject.lists.existing_files(data)?);
                let remark =
                    (!lists.contain(key)?).then_some("It was in neither list. Check that it is the key you meant.");
                ("revoked", key, lists.revoke(key, comment.as_deref())?, remark)
            }
            Self::Remove(subject) => {
                let key = keys::named_key(&subject.key, data)?;
                ("removed", key, subject.lists.existing_files(data)?.remove(key)?, None)
            }
        };
        let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        context.ui.show(&json!({ word: key, "files": names, "note": remark }), |page| {
            page.headline(true, word, key);
            for name in &names {
                page.field("list", name);
            }
            if let Some(remark) = remark {
                page.notice("note", remark);
            }
        })?;
        Ok(Status::Success)
    }
}

impl TrustFiles {
    fn contain(&self, key: PublicKey) -> Result<bool> {
        self.both().try_fold(false, |known, file| Ok(known || KeyList::load_or_empty(file)?.standing(&key).is_some()))
    }

    fn both(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.owners).chain(&self.peers)
    }

    fn add(self, key: PublicKey, as_peer: bool, comment: Option<&str>) -> Result<PathBuf> {
        for file in self.both() {
            // A revocation in the other list would silently outweigh the new line.
            KeyList::load_or_empty(file)?.trust(key, None)?;
        }
        let file = if as_peer { self.peers } else { Some(self.owners) };
        let file = file.ok_or_else(|| {
            Error::new("--trust names the list of owners", "Name the list of peers with --peers FILE.")
        })?;
        keys::edit_list(&file, |list| Ok(list.trust(key, comment)?))?;
        Ok(file)
    }

    /// The owners' list always gets the mark, because every verdict reads that one.
    fn revoke(self, key: PublicKey, comment: Option<&str>) -> Result<Vec<PathBuf>> {
        self.edit_both(|file, list| {
            let concerned = *file == self.owners || list.standing(&key).is_some();
            if concerned {
                list.revoke(key, comment);
            }
            concerned
        })
    }

    fn remove(self, key: PublicKey) -> Result<Vec<PathBuf>> {
        let files = self.edit_both(|_, list| list.remove(&key).is_some())?;
        if files.is_empty() {
            return Err(Error::new(format!("{key} is in neither list"), "See the lists with `clawmark trust list`."));
        }
        Ok(files)
    }

    /// Returns the files for which `edit` says that it did something.
    fn edit_both(&self, edit: impl Fn(&PathBuf, &mut KeyList) -> bool) -> Result<Vec<PathBuf>> {
        let mut edited = Vec::new();
        for file in self.both() {
            if keys::edit_list(file, |list| Ok(edit(file, list)))? {
                edited.push(file.clone());
            }
        }
        Ok(edited)
    }
}

fn list(context: &Context, lists: &TrustFiles) -> Result<Status> {
    let entries = |file: &PathBuf| KeyList::load_or_empty(file).map(|list| list.entries().cloned().collect::<Vec<_>>());
    let owners = entries(&lists.owners)?;
    let peers = lists.peers.as_ref().map(entries).transpose()?.unwrap_or_default();
    context.ui.show(&json!({ "owners": owners, "peers": peers }), |page| {
        for ((role, entries), file) in [("owners", &owners), ("peers", &peers)].into_iter().zip(lists.both()) {
            page.heading(format_args!("{role} in {}", file.display()));
            for KeyEntry { key, standing, comment, .. } in entries {
                let text = comment.as_ref().map_or_else(|| key.to_string(), |comment| format!("{key}  {comment}"));
                match standing {
                    Standing::Trusted => page.field("trusted", text),
                    Standing::Revoked => page.notice("revoked", text),
                }
            }
            if entries.is_empty() {
                page.line("  none");
            }
        }
    })?;
    Ok(Status::Success)
}
