//! `clawmark listing`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use clawmark::listing::{self, Application, Receipt};
use clawmark::receipt::{self, Destination};
use clawmark::registry::Facts;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::options::{Clock, DestinationOptions, Signing};
use crate::ui;
use crate::{Context, Status, system};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Listing {
    /// Decide a listing, as its destination. Only `active` is accepted
    Gate {
        /// The request and the destination's facts as JSON, or - for standard input
        file: PathBuf,
        /// Your name as a destination, for the receipt
        #[arg(long, value_name = "NAME", requires = "out")]
        destination: Option<String>,
        #[command(flatten)]
        clock: Clock,
        #[command(flatten)]
        signing: Signing,
    },
    /// Decide a listing, and print as JSON only what anyone may see of it
    Public {
        /// The request and the destination's facts as JSON, or - for standard input
        file: PathBuf,
        /// A moderator has blocked the listing
        #[arg(long)]
        blocked: bool,
    },
    /// Verify a stored listing receipt, offline
    Receipt {
        /// The receipt, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        destination: ReceiptSource,
        #[command(flatten)]
        clock: Clock,
    },
}

// Whose listing receipts a command takes.
#[derive(Args)]
pub(crate) struct ReceiptSource {
    #[command(flatten)]
    destination: DestinationOptions,
    /// Take a receipt without its destination's key, although anyone could have written it
    #[arg(long)]
    allow_unauthenticated: bool,
}

impl ReceiptSource {
    /// The destination that must have signed the receipt. `None` only if the user has waived that.
    pub(super) fn load(&self, context: &Context) -> Result<Option<Destination>> {
        match self.destination.load(&context.data)? {
            None if !self.allow_unauthenticated => Err(Failure::new(
                "a receipt needs its destination's key, since anyone can write one",
                "Pass --destination-key KEY. To take the receipt on trust, pass --allow-unauthenticated.",
            )),
            destination => Ok(destination),
        }
    }
}

impl Listing {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Gate { file, destination, clock, signing } => {
                let report = listing::gate(&application(&file)?);
                let written = match (&report.details().decision, destination) {
                    (Some(decision), Some(name)) => signing
                        .issue(&context.data, &name, clock.now()?, |issuer| Ok(decision.receipt(issuer)?.to_json()))?,
                    _ => None,
                };
                context.conclude(&report, &file, |page, details| {
                    page.gate(details);
                    page.written(written);
                })
            }
            Self::Public { file, blocked } => {
                let report = listing::gate(&application(&file)?);
                let public = report.details().decision.as_ref().and_then(|decision| decision.public(blocked));
                // Reasons may repeat what is not public, so only their codes are shown.
                let reasons: Vec<_> = report.reasons().iter().map(|reason| json!({ "code": reason.code })).collect();
                ui::print_json(&json!({ "verdict": report.verdict(), "reasons": reasons, "public": public }))?;
                Ok(Status::success_if(report.is_accepted()))
            }
            Self::Receipt { file, destination, clock } => {
                let destination = destination.load(context)?;
                let report =
                    Receipt::verify(&system::document(&file, receipt::MAX_BYTES)?, destination.as_ref(), clock.now()?);
                context.conclude(&report, &file, |page, details| {
                    if let Some(listing) = &details.listing {
                        page.field("state", listing.state);
                        page.field("agent", &listing.agent_id);
                        page.field("version", &listing.agent_version_id);
                        page.listing_fields(&listing.fields);
                    }
                    page.provenance(details.receipt.as_ref());
                })
            }
        }
    }
}

fn application(file: &Path) -> Result<Application> {
    Application::parse(&system::document(file, Facts::MAX_FILE_BYTES)?)
        .map_err(|error| Failure::from(error).in_file(file))
}
