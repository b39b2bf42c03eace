//! `clawmark market bind`: uploads a model, and optionally a bundle, and makes an agent version of them.

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::avatar::{Format, Package, PackageFolder};
use clawmark::bundle::{CODE, INSTRUCTIONS, MANIFEST, Packer};
use clawmark::exchange::Sha256Hex;
use clawmark::registry::NewVersion;
use clawmark::{Digest, Id, PrivateKey};
use clawmark_client::digest_of;
use clawmark_client::hub::wire::{AgtId, BindingOptions, NewAgentVersion, PinnedVersion, Standing};
use clawmark_client::hub::{self, Client, pin_request, unpack_for_pin};

use super::account::Account;
use super::standing::Files;
use super::{MarketError, call};
use crate::commands::avatar::PackageOptions;
use crate::error::Error;
use crate::keys::KeyOptions;
use crate::ui::transfer_bar;
use crate::{Context, hub_link, options, system};
use clawmark_operations::Builder;

#[derive(Args)]
pub(crate) struct Bind {
    /// A GLB or VRM file, or a package's folder
    avatar: PathBuf,
    /// The agent's id, AGT-… [default: your only agent]
    #[arg(long, value_name = "ID")]
    agent: Option<AgtId>,
    /// The agent's framework, such as openclaw or hermes
    #[arg(long, value_name = "NAME", default_value = "custom")]
    framework: String,
    /// Your own name for this version [default: the pinned bundle's]
    #[arg(long, value_name = "NAME")]
    version_name: Option<String>,
    /// The binding to write
    #[arg(long, short, value_name = "FILE", default_value = "binding.json")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long, short)]
    force: bool,
    #[command(flatten, next_help_heading = "The package, for a model")]
    package: PackageOptions,
    /// A .claw bundle of yours, whose code the version is to pin. The hub gets a copy without the agent's memory
    #[arg(long, value_name = "FILE", help_heading = "Pinning code")]
    pin: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Pinning code")]
    key: KeyOptions,
}

/// An agent version that is about to be made.
pub(crate) struct Draft<'a> {
    pub(crate) owner: &'a Id,
    pub(crate) agent: Id,
    pub(crate) framework: &'a str,
    pub(crate) version_name: Option<&'a str>,
    /// A package's folder.
    pub(crate) package: &'a Path,
    /// A bundle, and its owner's key.
    pub(crate) pin: Option<(&'a Path, &'a PrivateKey)>,
}

impl Bind {
    pub(super) async fn run(self, context: &Context, account: &Account) -> Result<(), MarketError> {
        options::check_replaceable(&self.out, b"{", self.force)?;
        let files = Files::at(self.out.clone());
        files.companions()?;
        let (hub, scratch) = (&account.hub, system::temporary_folder()?);
        let mut package = self.avatar.clone();
        if !package.is_dir() {
            package = scratch.path().join("package");
            self.package.create(&self.avatar, &package)?.into_result()?;
        } else if self.package != PackageOptions::default() {
            return Err(Error::new(
                "an existing package already has its id, version and rights",
                "Leave those options out.",
            )
            .into());
        }
        let key = self.pin.as_ref().map(|_| self.key.private_key(&context.data)).transpose()?;
        let draft = Draft {
            owner: &account.owner_id,
            agent: self.agent(hub).await?.into(),
            framework: &self.framework,
            version_name: self.version_name.as_deref(),
            package: &package,
            pin: self.pin.as_deref().zip(key.as_ref()),
        };
        let mut standing = draft.send(hub).await?;
        // If the version already existed, the hub returns its old binding, which may have expired.
        if !standing.reasons.is_empty() {
            standing = call(hub, hub.renew(&standing.id, &BindingOptions::default())).await?;
        }
        files.keep(context, hub, &standing).await
    }

    async fn agent(&self, hub: &Client) -> Result<AgtId, MarketError> {
        if let Some(agent) = &self.agent {
            return Ok(agent.clone());
        }
        match &call(hub, hub.owned_agents()).await?.agents[..] {
            [only] => Ok(only.agt_id.clone()),
            [] => Err(Error::new("you own no agent yet", "Claim one with `clawmark market claim`.").into()),
            several => {
                let ids: Vec<_> = several.iter().map(|agent| agent.agt_id.as_str()).collect();
                Err(Error::new(format!("you own several agents: {}", ids.join(", ")), "Name one with --agent.").into())
            }
        }
    }
}

impl Draft<'_> {
    /// Verifies everything locally, and only then uploads it.
    pub(in crate::commands) async fn send(&self, hub: &Client) -> Result<Standing, MarketError> {
        let verified = PackageFolder::new(self.package).verify()?.into_result()?;
        let reference = &verified.package().reference;
        let Some((file, key)) = self.pin else {
            self.send_package(hub, verified.package()).await?;
            let new = NewAgentVersion {
                agent_id: self.agent.clone(),
                package_id: reference.package_id.clone(),
                package_version: reference.package_version.clone(),
                framework_id: Some(self.framework.to_owned()),
                version: self.version_name.map(str::to_owned),
            };
            return call(hub, hub.add_version(&new)).await;
        };

        let scratch = system::temporary_folder()?;
        let tree = unpack_for_pin(file, key.public_key(), &scratch.path().join("agent"))?.into_result()?;
        let (bundle, file) = (tree.bundle(), &pack_core(tree.path(), key, scratch.path())?);
        let version = NewVersion::new(self.agent.clone(), self.owner.as_str(), reference).framework(self.framework);
        let version = version.pin(bundle, key).version(&bundle.manifest().agent().version);
        let version = version.maybe(self.version_name, NewVersion::version).create().into_result()?;
        self.send_package(hub, verified.package()).await?;
        let digest = digest_of(file).map_err(|error| Error::because("cannot read it", error).in_file(file))?;
        upload(hub, digest, file).await?;
        let destination = call(hub, hub.keys()).await?.destination;
        let proof = pin_request(&version, &destination).sign(key, system::now()?, &system::entropy()?)?;
        let new = PinnedVersion { document: version.to_json(), bundle_sha256: Sha256Hex(digest), proof };
        call(hub, hub.add_pinned_version(&new)).await
    }

    async fn send_package(&self, hub: &Client, package: &Package) -> Result<(), MarketError> {
        let model = if package.artifact_format == Format::Glb { "avatar.glb" } else { "avatar.vrm" };
        upload(hub, package.reference.artifact_hash, &self.package.join(model)).await?;
        upload(hub, package.reference.runtime_manifest_hash, &self.package.join("runtime.json")).await?;
        match hub.add_package(package).await {
            Err(hub::Error::Status { status: 409, body, .. }) => {
                Err(Error::new(body.to_string(), "Give this package a new version, with --package-version.").into())
            }
            added => call(hub, async { added }).await.map(drop),
        }
    }
}

/// Packs only the signed core of an unpacked agent, in `scratch`. A pin needs no more, and the hub keeps what it gets.
fn pack_core(agent: &Path, key: &PrivateKey, scratch: &Path) -> Result<PathBuf, Error> {
    let (core, file) = (scratch.join("core"), scratch.join("core.claw"));
    let mut parts = [MANIFEST, CODE, INSTRUCTIONS].into_iter().filter(|name| agent.join(name).exists());
    std::fs::create_dir(&core)
        .and_then(|()| parts.try_for_each(|name| std::fs::rename(agent.join(name), core.join(name))))
        .map_err(|error| Error::because("cannot set the agent's memory aside", error))?;
    Packer::new(key, system::now()?).pack(&core, &file)?.into_result()?;
    Ok(file)
}

async fn upload(hub: &Client, digest: Digest, file: &Path) -> Result<(), Error> {
    let bar = transfer_bar("uploading", file.metadata().map_or(0, |file| file.len()));
    hub_link::upload(hub, Sha256Hex(digest), file, &bar).await.map(|()| bar.finish_and_clear())
}
