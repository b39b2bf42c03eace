//! Handoffs, admissions and sessions.

use std::time::Duration;

use clawmark::arena::{self, Admission, AdmissionReport, HandoffReport, Session};
use clawmark::receipt::Signed;
use clawmark::registry::Facts;
use clawmark::{Id, PrivateKey};

use crate::error::Blame;
use crate::receipts::{DestinationOptions, RequiredDestination, issuer};
use crate::{Cause, Clock, Document, Host, Operation, Request, Result, Type};

/// Checks a profile, and puts it in an envelope for an Arena destination.
#[derive(Request)]
#[request(interface = "HandoffOptions")]
pub struct NewHandoff<'a> {
    /// The visual binding.
    #[param(positional, record = "Profile")]
    pub profile: Document<'a>,
    /// The destination's name for itself.
    pub destination: &'a str,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for NewHandoff<'_> {
    type Output = HandoffReport;

    fn run(self, host: &Host<'_>) -> Result<HandoffReport> {
        Ok(arena::handoff(&self.profile, self.destination, self.clock.now(host)?))
    }
}

/// How a destination signs its decision.
#[derive(Request)]
#[request(interface = "SigningOptions")]
pub struct SigningOptions {
    /// The destination's key. With it, the report has a signed receipt.
    pub key: Option<PrivateKey>,
    /// How long the receipt lasts. The default is one day.
    #[param(requires = "key")]
    pub lifetime: Option<Duration>,
    #[param(flatten)]
    pub clock: Clock,
}

/// Decides a handoff, as an Arena destination does.
#[derive(Request)]
#[request(interface = "AdmitOptions")]
pub struct AdmitHandoff<'a> {
    /// The handoff.
    #[param(positional, record = "Envelope")]
    pub envelope: Document<'a>,
    /// The destination's name for itself.
    pub destination: &'a str,
    /// What the destination's own registry says.
    pub facts: Facts,
    #[param(flatten)]
    pub signing: SigningOptions,
}

/// The result of [`AdmitHandoff`].
pub struct Admitted {
    /// The verdict.
    pub report: AdmissionReport,
    /// The receipt, if the handoff was admitted and a key was given.
    pub receipt: Option<Signed<Admission>>,
}

impl Operation for AdmitHandoff<'_> {
    type Output = Admitted;

    fn run(self, host: &Host<'_>) -> Result<Admitted> {
        let SigningOptions { key, lifetime, clock } = self.signing;
        let now = clock.now(host)?;
        let report = arena::admit(&self.envelope, self.destination, &self.facts, now);
        let issuer = key.as_ref().map(|key| issuer(key, self.destination, lifetime, now));
        let receipt = report.proof().zip(issuer).map(|(admission, issuer)| admission.receipt(&issuer)).transpose()?;
        Ok(Admitted { report, receipt })
    }
}

/// Judges a stored admission receipt, offline.
#[derive(Request)]
#[request(interface = "AdmissionReceiptOptions")]
pub struct VerifyAdmissionReceipt<'a> {
    /// The receipt.
    #[param(positional, record = "SignedReceipt")]
    pub receipt: Document<'a>,
    #[param(flatten)]
    pub destination: RequiredDestination<'a>,
    /// A profile that the receipt must be for. The report then has that profile, marked `admitted`.
    #[param(record = "Profile")]
    pub profile: Option<Document<'a>>,
    #[param(flatten)]
    pub clock: Clock,
}

impl Operation for VerifyAdmissionReceipt<'_> {
    type Output = AdmissionReport;

    fn run(self, host: &Host<'_>) -> Result<AdmissionReport> {
        let (destination, now) = (self.destination.into_destination(), self.clock.now(host)?);
        Ok(match self.profile {
            Some(profile) => Admission::project(&profile, &self.receipt, &destination, now),
            None => Admission::restore(&self.receipt, &destination, now),
        })
    }
}

/// Says what a competition shows of an agent: the avatar that it was admitted with, or else the default look.
#[derive(Request)]
#[request(interface = "SessionOptions")]
pub struct SessionLook<'a> {
    /// The agent that competes.
    #[param(positional)]
    pub agent_id: Id,
    /// The version that competes.
    pub agent_version_id: Id,
    /// Its admission receipt, which needs `destination_keys`.
    #[param(record = "SignedReceipt")]
    pub receipt: Option<Document<'a>>,
    #[param(flatten)]
    pub destination: DestinationOptions<'a>,
}

impl Operation for SessionLook<'_> {
    type Output = Session;

    fn run(self, host: &Host<'_>) -> Result<Session> {
        let Self { agent_id, agent_version_id, receipt, destination } = self;
        let now = destination.clock.now(host)?;
        let Some(receipt) = receipt else { return Ok(Session::new(agent_id, agent_version_id, None, now)) };
        let destination =
            destination.into_destination().ok_or(Cause::WrongType(Type::Keys)).blame("destination_keys")?;
        Ok(Session::from_receipt(agent_id, agent_version_id, &receipt, &destination, now))
    }
}
