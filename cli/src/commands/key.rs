//! `clawmark key`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use clawmark::fs::{self, IfExists};
use clawmark::{Error, PrivateKey};
use serde_json::json;
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::keys::{self, KeyOptions};
use crate::{Context, Status, system};

#[derive(Subcommand)]
pub(crate) enum Key {
    /// Make a key. In the data folder, it also becomes a trusted owner
    New {
        /// Where to write it [default: keys/node.pem in the data folder]
        #[arg(long, short, value_name = "PEM")]
        out: Option<PathBuf>,
        #[command(flatten)]
        protection: Protection,
    },
    /// Print the public key, which is what others add to their trust lists
    Show {
        /// A private or public key file [default: your key]
        #[arg(value_name = "PEM", conflicts_with = "key")]
        file: Option<PathBuf>,
        /// Print it as PEM
        #[arg(long)]
        pem: bool,
        #[command(flatten)]
        source: KeyOptions,
    },
    /// Write a copy of a private key, to add, change or remove its passphrase
    Export {
        /// Where to write the copy
        #[arg(long, short, value_name = "PEM")]
        out: PathBuf,
        #[command(flatten)]
        source: KeyOptions,
        #[command(flatten)]
        protection: Protection,
    },
}

#[derive(Args)]
pub(crate) struct Protection {
    /// Encrypt the file, with a passphrase that you are asked for
    #[arg(long)]
    encrypt: bool,
    /// Encrypt the file, with the passphrase in this file
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<PathBuf>,
}

impl Key {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::New { out, protection } => new(context, out, &protection),
            Self::Show { file, pem, source } => {
                let key = KeyOptions { key: file.or(source.key), ..source }.public_key(&context.data)?;
                let text = if pem { key.to_pem() } else { key.to_string() };
                context.ui.show(&json!({ "public_key": key, "pem": key.to_pem() }), |page| {
                    for line in text.lines() {
                        page.line(line);
                    }
                })
            }
            Self::Export { out, source, protection } => {
                let key = source.private_key(&context.data)?;
                protection.save(&key, &out)?;
                context.ui.show(&json!({ "public_key": key.public_key(), "file": out.to_string_lossy() }), |page| {
                    page.headline(true, "exported", out.display());
                    page.field("public key", key.public_key());
                })
            }
        }?;
        Ok(Status::Success)
    }
}

fn new(context: &Context, out: Option<PathBuf>, protection: &Protection) -> Result<()> {
    let owners = out.is_none().then(|| context.data.owners()).transpose()?;
    let file = out.map_or_else(|| context.data.key(), Ok)?;
    let key = PrivateKey::generate(&Zeroizing::new(system::entropy()?));
    match &owners {
        // Saving inside the edit means that a list with a mistake in it stops us before there is a key.
        Some(owners) => keys::edit_list(owners, |list| {
            protection.save(&key, &file).and_then(|()| Ok(list.trust(key.public_key(), None)?))
        }),
        None => protection.save(&key, &file),
    }?;
    context.ui.show(&json!({ "public_key": key.public_key(), "file": file.to_string_lossy() }), |page| {
        page.headline(true, "created", file.display());
        page.field("public key", key.public_key());
        if let Some(owners) = &owners {
            page.field("trusted in", owners.display());
            page.next_step("clawmark init my-agent");
        }
    })
}

impl Protection {
    /// Never replaces a file: a lost key cannot be made again.
    fn save(&self, key: &PrivateKey, file: &Path) -> Result<()> {
        if file.exists() {
            let hint = "Keys are never overwritten. See it with `clawmark key show`, or name another file with --out.";
            return Err(Failure::new(Error::Exists(file.to_owned()).to_string(), hint));
        }
        let pem = match self.passphrase()? {
            Some(passphrase) => key.to_encrypted_pem(&passphrase, &system::entropy()?)?,
            None => key.to_pem(),
        };
        Ok(fs::write_private(file, &*pem, IfExists::Fail)?)
    }

    fn passphrase(&self) -> Result<Option<Zeroizing<String>>> {
        match &self.new_passphrase_file {
            Some(file) => keys::read_passphrase(file).map(Some),
            None if self.encrypt => {
                let ask = |question| keys::ask(question, "--new-passphrase-file");
                let passphrase = ask("New passphrase: ")?;
                if passphrase != ask("The same again: ")? {
                    return Err(Failure::new("the two passphrases differ", "Nothing was written. Try again."));
                }
                Ok(Some(passphrase))
            }
            None => Ok(None),
        }
    }
}
