//! `clawmark binding new`

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::Id;
use clawmark::avatar::PackageRef;
use clawmark::binding::{CheckReport, NewBinding};
use clawmark::registry::{AgentVersion, NewVersion};
use serde::Serialize;

use crate::builder::Builder;
use crate::commands::avatar::open_package;
use crate::commands::verify::Standards;
use crate::failure::{Failure, Result};
use crate::keys::KeyOptions;
use crate::options::{self, Clock};
use crate::ui::shell_word;
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct New {
    /// The avatar package's folder
    package: PathBuf,
    /// The agent's id at its destination
    #[arg(long, value_name = "ID")]
    agent: Id,
    /// The destination's name for the owner. Never a credential
    #[arg(long, value_name = "REF")]
    owner: String,
    /// The agent's framework, such as openclaw or hermes
    #[arg(long, value_name = "NAME", default_value = "custom")]
    framework: String,
    /// Your own name for this version, such as 3.0.0 [default: the pinned bundle's]
    #[arg(long, value_name = "NAME")]
    version_name: Option<String>,
    /// Bind a version that a destination has issued, in place of making one
    #[arg(long, value_name = "ID", conflicts_with_all = ["pin", "version_out"])]
    version_id: Option<Id>,
    /// Your framework's own id for the agent
    #[arg(long, value_name = "TEXT")]
    external_id: Option<String>,
    /// The adapter between the framework and Arena
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// That adapter's version
    #[arg(long, value_name = "VERSION", requires = "adapter")]
    adapter_version: Option<String>,
    /// The protocol that it is for
    #[arg(long, value_name = "PROFILE", default_value = NewBinding::DEFAULT_COMPATIBILITY)]
    compatibility: String,
    /// How long its evidence lasts, such as 12h or 30d [default: 7d]
    #[arg(long, value_name = "SPAN")]
    lifetime: Option<humantime::Duration>,
    #[command(flatten)]
    clock: Clock,
    /// The profile to write
    #[arg(long, short, value_name = "FILE", default_value = "binding.json")]
    out: PathBuf,
    /// The agent version to write [default: the profile's name, ending in .version.json]
    #[arg(long, value_name = "FILE")]
    version_out: Option<PathBuf>,
    /// Replace the files if they exist
    #[arg(long, short)]
    force: bool,
    /// A .claw bundle of yours, whose code the version is to pin
    #[arg(long, value_name = "FILE", help_heading = "Pinning code")]
    pin: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Pinning code")]
    key: KeyOptions,
    #[command(flatten, next_help_heading = "Pinning code")]
    standards: Standards,
}

#[derive(Serialize)]
struct Made<'a> {
    #[serde(flatten)]
    report: &'a CheckReport,
    agent_version: Option<&'a AgentVersion>,
}

impl New {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let report = open_package(&self.package)?.verify()?;
        let Some(verified) = report.proof() else { return context.refuse(&report, &self.package) };
        let package = &verified.package().reference;
        let Some(version_id) = self.version_id.clone() else { return self.with_new_version(context, package) };
        let binding = NewBinding::new(self.agent.clone(), version_id, &self.owner, package).framework(&self.framework);
        self.finish(context, binding.maybe(self.version_name.as_deref(), NewBinding::version), None)
    }

    fn with_new_version(&self, context: &Context, package: &PackageRef) -> Result<Status> {
        let mut version = NewVersion::new(self.agent.clone(), &self.owner, package).framework(&self.framework);
        let (key, bundle);
        if let Some(file) = &self.pin {
            (key, bundle) = (self.key.private_key(&context.data)?, self.standards.verify(context, file)?);
            let Some(bundle) = bundle.proof() else { return context.refuse(&bundle, file) };
            version = version.pin(bundle, &key).version(&bundle.manifest().agent().version);
        }
        let report = version.maybe(self.version_name.as_deref(), NewVersion::version).create();
        match report.proof() {
            Some(version) => self.finish(context, NewBinding::of(version), Some(version)),
            None => context.refuse(&report, &self.version_file()),
        }
    }

    fn finish(&self, context: &Context, binding: NewBinding, version: Option<&AgentVersion>) -> Result<Status> {
        let lifetime = self.lifetime.map_or(NewBinding::DEFAULT_LIFETIME, Into::into);
        let binding = binding.compatibility(&self.compatibility).lifetime(lifetime);
        let binding = binding.maybe(self.external_id.as_deref(), NewBinding::external_agent_id);
        let binding =
            binding.maybe(self.adapter.as_ref(), |binding, id| binding.adapter(id, self.adapter_version.as_deref()));
        let report = binding.create(self.clock.now()?);
        let Some(profile) = report.proof() else { return context.refuse(&report, &self.out) };

        let version_file = self.version_file();
        let renewed = super::replacing(&self.out, profile);
        self.save(&renewed.to_json(), version.map(|version| (version_file.as_path(), version.to_json())))?;
        context.ui.show(&Made { report: &report, agent_version: version }, |page| {
            page.verdict(&report, self.out.display());
            page.binding(Some(profile));
            if let Some(pin) = version.and_then(AgentVersion::pin) {
                page.field("pins", pin.core_hash);
            }
            page.written(Some(&self.out));
            page.written(version.and(Some(&version_file)));
            let (profile, package) = (shell_word(&self.out), shell_word(&self.package));
            let version =
                version.map(|_| format!(" --agent-version {}", shell_word(&version_file))).unwrap_or_default();
            page.next_step(format_args!("clawmark binding local {profile} --package {package}{version}"));
        })?;
        Ok(Status::Success)
    }

    fn save(&self, profile: &str, version: Option<(&Path, String)>) -> Result<()> {
        options::check_replaceable(&self.out, profile.as_bytes(), self.force)?;
        if let Some((file, text)) = version {
            if std::path::absolute(file).ok() == std::path::absolute(&self.out).ok() {
                return Err(Failure::new("--out and --version-out name one file", "Give each its own."));
            }
            options::save(file, text, self.force)?;
        }
        options::save(&self.out, profile, self.force)
    }

    fn version_file(&self) -> PathBuf {
        self.version_out.clone().unwrap_or_else(|| self.out.with_extension("version.json"))
    }
}
