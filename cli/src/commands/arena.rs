//! `clawmark arena`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clawmark::arena::{self, Admission};
use clawmark::registry::Facts;
use clawmark::{Id, binding, receipt};

use super::binding::Subject;
use crate::failure::Result;
use crate::options::{self, Clock, DestinationOptions, Rewrite, Signing};
use crate::{Context, Status, system};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Arena {
    /// Check a profile, and put it in an envelope for a destination
    Handoff(Handoff),
    /// Decide a handoff, as its destination
    Admit(Admit),
    /// Verify a stored admission receipt, offline
    Receipt(Receipt),
    /// Find what a competition shows of an agent: its avatar, or the default look
    Session(Session),
}

impl Arena {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Handoff(command) => command.run(context),
            Self::Admit(command) => command.run(context),
            Self::Receipt(command) => command.run(context),
            Self::Session(command) => command.run(context),
        }
    }
}

#[derive(Args)]
pub(crate) struct Handoff {
    #[command(flatten)]
    subject: Subject,
    /// The destination's name for itself
    #[arg(long, value_name = "NAME")]
    destination: String,
    /// The envelope to write
    #[arg(long, short, value_name = "FILE", default_value = "handoff.json")]
    out: PathBuf,
    /// Replace it if it exists
    #[arg(long, short)]
    force: bool,
}

impl Handoff {
    fn run(self, context: &Context) -> Result<Status> {
        let report = arena::handoff(&self.subject.read()?, &self.destination, self.subject.clock.now()?);
        let Some(envelope) = report.proof() else { return context.refuse(&report, &self.subject.file) };
        options::save(&self.out, envelope.to_json(), self.force)?;
        context.conclude(&report, &self.subject.file, |page, _| {
            page.binding(Some(envelope.binding()));
            page.written(Some(&self.out));
        })
    }
}

#[derive(Args)]
pub(crate) struct Admit {
    /// The envelope, or - for standard input
    file: PathBuf,
    /// Your name as a destination
    #[arg(long, value_name = "NAME")]
    destination: String,
    /// What your registry says, as JSON
    #[arg(long, value_name = "FILE")]
    facts: PathBuf,
    #[command(flatten)]
    clock: Clock,
    #[command(flatten)]
    signing: Signing,
}

impl Admit {
    fn run(self, context: &Context) -> Result<Status> {
        let (envelope, now) = (system::document(&self.file, arena::MAX_ENVELOPE_BYTES)?, self.clock.now()?);
        let report = arena::admit(&envelope, &self.destination, &Facts::load(&self.facts)?, now);
        let issue = |admission: &Admission| {
            self.signing.issue(&context.data, &self.destination, now, |issuer| Ok(admission.receipt(issuer)?.to_json()))
        };
        let written = report.proof().map(issue).transpose()?.flatten();
        context.conclude(&report, &self.file, |page, details| {
            page.admission(details);
            page.written(written);
        })
    }
}

#[derive(Args)]
#[command(mut_arg("out", |out| out.requires("binding")))]
pub(crate) struct Receipt {
    /// The receipt, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    destination: DestinationOptions,
    /// A profile that the receipt must be for, and which it makes `admitted`
    #[arg(long, value_name = "FILE")]
    binding: Option<PathBuf>,
    #[command(flatten)]
    rewrite: Rewrite,
    #[command(flatten)]
    clock: Clock,
}

impl Receipt {
    fn run(self, context: &Context) -> Result<Status> {
        let (destination, now) = (self.destination.require(&context.data)?, self.clock.now()?);
        let receipt = system::document(&self.file, receipt::MAX_BYTES)?;
        let report = match &self.binding {
            Some(file) => Admission::project(&system::document(file, binding::MAX_BYTES)?, &receipt, &destination, now),
            None => Admission::restore(&receipt, &destination, now),
        };
        let subject = self.binding.as_ref().unwrap_or(&self.file);
        let written = self.rewrite.save(subject, report.details().binding.as_ref())?;
        context.conclude(&report, subject, |page, details| {
            page.admission(details);
            page.written(written);
        })
    }
}

#[derive(Args)]
pub(crate) struct Session {
    /// The agent that competes
    #[arg(long, value_name = "ID")]
    agent: Id,
    /// The version that competes
    #[arg(long, value_name = "ID")]
    version_id: Id,
    /// Its admission receipt [default: none, which gives the default look]
    #[arg(long, value_name = "FILE")]
    receipt: Option<PathBuf>,
    #[command(flatten)]
    destination: DestinationOptions,
    #[command(flatten)]
    clock: Clock,
}

impl Session {
    fn run(self, context: &Context) -> Result<Status> {
        let now = self.clock.now()?;
        let session = match &self.receipt {
            Some(file) => {
                let (receipt, destination) =
                    (system::document(file, receipt::MAX_BYTES)?, self.destination.require(&context.data)?);
                arena::Session::from_receipt(self.agent, self.version_id, &receipt, &destination, now)
            }
            None => arena::Session::new(self.agent, self.version_id, None, now),
        };
        context.ui.show(&session, |page| page.session(&session))?;
        Ok(Status::Success)
    }
}
