//! `clawmark binding local`

use std::path::PathBuf;

use clap::Args;
use clawmark::avatar::limits;
use clawmark::binding::LocalVerifier;
use clawmark::registry::AgentVersion;

use super::Subject;
use crate::commands::avatar::open_package;
use crate::commands::verify::Standards;
use crate::failure::Result;
use crate::options::Rewrite;
use crate::{Context, Status, system};

#[derive(Args)]
pub(crate) struct Local {
    #[command(flatten)]
    subject: Subject,
    /// The package's folder, which holds the model and its runtime manifest
    #[arg(long, value_name = "DIR", required_unless_present = "artifact", conflicts_with = "artifact")]
    package: Option<PathBuf>,
    /// The model, where there is no such folder
    #[arg(long, value_name = "FILE", requires = "runtime")]
    artifact: Option<PathBuf>,
    /// Its runtime manifest
    #[arg(long, value_name = "FILE", requires = "artifact")]
    runtime: Option<PathBuf>,
    /// The agent version that the profile must agree with
    #[arg(long, value_name = "FILE")]
    agent_version: Option<PathBuf>,
    #[command(flatten)]
    rewrite: Rewrite,
    /// The running agent, at any hop, whose code that version must pin
    #[arg(long, value_name = "FILE", requires = "agent_version", help_heading = "Tying it to code")]
    bundle: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Tying it to code")]
    standards: Standards,
}

impl Local {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let mut verifier = LocalVerifier::new(self.subject.clock.now()?);
        let (version, bundle);
        if let Some(file) = &self.agent_version {
            version = AgentVersion::parse(&system::document(file, AgentVersion::MAX_BYTES)?);
            let Some(version) = version.proof() else { return context.refuse(&version, file) };
            verifier = verifier.version(version);
            if let Some(file) = &self.bundle {
                bundle = self.standards.verify(context, file)?;
                let Some(bundle) = bundle.proof() else { return context.refuse(&bundle, file) };
                verifier = verifier.running(version, bundle);
            }
        }
        let profile = self.subject.read()?;
        let report = if let Some((artifact, runtime)) = self.artifact.zip(self.runtime) {
            verifier.verify(&profile, &artifact, &system::document(&runtime, limits::RUNTIME_MANIFEST_BYTES)?)?
        } else {
            let folder = self.package.unwrap_or_default();
            let package = open_package(&folder)?.verify()?;
            let Some(package) = package.proof() else { return context.refuse(&package, &folder) };
            verifier.verify_package(&profile, package)
        };

        let written = self.rewrite.save(&self.subject.file, report.details().binding.as_ref())?;
        context.conclude(&report, &self.subject.file, |page, details| {
            page.local(details);
            page.written(written);
        })
    }
}
