//! `clawmark binding`

mod local;
mod new;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use clawmark::binding::{self, BindingDetails, Profile, Projector};
use clawmark::receipt;
use clawmark::registry::{AgentVersion, Facts};

use super::listing::ReceiptSource;
use crate::builder::Builder;
use crate::failure::Result;
use crate::options::{Clock, Rewrite};
use crate::ui::Page;
use crate::{Context, Status, system};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Binding {
    /// Make an agent version that binds a package, and its profile
    New(Box<new::New>),
    /// Judge an agent version: is it as it was made, and its pin signed?
    Version {
        /// The agent version, or - for standard input
        file: PathBuf,
    },
    /// Is the profile well formed and current? This admits nothing
    Check(Subject),
    /// Check it, and hold it against a destination's facts
    Verify {
        #[command(flatten)]
        subject: Subject,
        /// What the destination's registry says, as JSON
        #[arg(long, value_name = "FILE")]
        facts: PathBuf,
    },
    /// Check it, and hash the avatar that you hold against it
    Local(Box<local::Local>),
    /// Check it, and set its marketplace state from a listing receipt
    Project(Project),
}

// The profile that a command judges, and when.
#[derive(Args)]
pub(crate) struct Subject {
    /// The profile, or - for standard input
    pub(super) file: PathBuf,
    #[command(flatten)]
    pub(super) clock: Clock,
}

impl Subject {
    pub(super) fn read(&self) -> Result<Vec<u8>> {
        system::document(&self.file, binding::MAX_BYTES)
    }
}

#[derive(Args)]
pub(crate) struct Project {
    #[command(flatten)]
    subject: Subject,
    /// The destination's receipt [default: none, which gives not-listed]
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,
    /// A moderator has blocked the listing
    #[arg(long)]
    blocked: bool,
    #[command(flatten)]
    destination: ReceiptSource,
    #[command(flatten)]
    rewrite: Rewrite,
}

impl Binding {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::New(new) => new.run(context),
            Self::Version { file } => context.conclude(
                &AgentVersion::parse(&system::document(&file, AgentVersion::MAX_BYTES)?),
                &file,
                Page::version,
            ),
            Self::Check(subject) => {
                let report = binding::check(&subject.read()?, subject.clock.now()?);
                context.conclude(&report, &subject.file, describe)
            }
            Self::Verify { subject, facts } => {
                let report = binding::verify(&subject.read()?, &Facts::load(facts)?, subject.clock.now()?);
                context.conclude(&report, &subject.file, describe)
            }
            Self::Local(local) => local.run(context),
            Self::Project(project) => project.run(context),
        }
    }
}

/// `profile`, with the listing record of the profile in `file` that it is about to replace.
pub(super) fn replacing(file: &Path, profile: &Profile) -> Profile {
    let earlier = clawmark::fs::read(file, binding::MAX_BYTES).ok();
    let earlier = earlier.and_then(|bytes| Profile::parse(&bytes).into_result().ok());
    earlier.map_or_else(|| profile.clone(), |earlier| profile.succeeding(&earlier))
}

fn describe(page: &mut Page, details: &BindingDetails) {
    page.binding(details.binding.as_ref());
    page.claims(details.binding.as_ref());
}

impl Project {
    fn run(self, context: &Context) -> Result<Status> {
        let receipt = self.receipt.map(|file| system::document(&file, receipt::MAX_BYTES)).transpose()?;
        let destination = if receipt.is_some() { self.destination.load(context)? } else { None };
        let projector = Projector::new(self.subject.clock.now()?)
            .allow_unauthenticated(destination.is_none())
            .blocked(self.blocked);
        let projector = projector.maybe(receipt.as_deref(), Projector::receipt);
        let report = projector.maybe(destination.as_ref(), Projector::destination).project(&self.subject.read()?);

        let written = self.rewrite.save(&self.subject.file, report.details().binding.as_ref())?;
        context.conclude(&report, &self.subject.file, |page, details| {
            page.projection(details);
            page.written(written);
        })
    }
}
