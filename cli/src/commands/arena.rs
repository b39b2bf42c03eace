//! `clawmark arena`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clawmark::Id;
use clawmark::registry::Facts;
use clawmark_operations::Clock;
use clawmark_operations::arena::{
    AdmitHandoff, Admitted, NewHandoff, SessionLook, SigningOptions, VerifyAdmissionReceipt,
};

use super::binding::Subject;
use super::run;
use crate::error::Result;
use crate::flags::Flags;
use crate::options::{self, DestinationOptions, Rewrite, Signing};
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
        let report = run(NewHandoff {
            profile: self.subject.read()?,
            destination: &self.destination,
            clock: *self.subject.clock,
        })?;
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
    clock: Flags<Clock>,
    #[command(flatten)]
    signing: Signing,
}

impl Admit {
    fn run(self, context: &Context) -> Result<Status> {
        let Admitted { report, receipt } = run(AdmitHandoff {
            envelope: system::document(&self.file)?,
            destination: &self.destination,
            facts: Facts::load(&self.facts)?,
            signing: SigningOptions {
                key: self.signing.key(&context.data)?,
                lifetime: self.signing.lifetime,
                clock: *self.clock,
            },
        })?;
        let written = self.signing.save(receipt.map(|receipt| receipt.to_json()))?;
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
    clock: Flags<Clock>,
}

impl Receipt {
    fn run(self, context: &Context) -> Result<Status> {
        let report = run(VerifyAdmissionReceipt {
            destination: self.destination.require(&context.data)?,
            receipt: system::document(&self.file)?,
            profile: self.binding.as_deref().map(system::document).transpose()?,
            clock: *self.clock,
        })?;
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
    clock: Flags<Clock>,
}

impl Session {
    fn run(self, context: &Context) -> Result<Status> {
        if self.receipt.is_some() {
            self.destination.require(&context.data)?;
        }
        let session = run(SessionLook {
            agent_id: self.agent,
            agent_version_id: self.version_id,
            receipt: self.receipt.as_deref().map(system::document).transpose()?,
            destination: self.destination.load(&context.data, *self.clock)?,
        })?;
        context.ui.show(&session, |page| page.session(&session))?;
        Ok(Status::Success)
    }
}
