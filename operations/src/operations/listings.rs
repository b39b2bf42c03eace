//! The listing gate, and its receipts.

use clawmark::listing::{self, Receipt};

use super::{Signer, operations};
use crate::arguments::{Arguments, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::{GateView, Report, SignedReceipt};

operations! {
    gate_listing(application, blocked, key, destination, lifetime, now);
    verify_listing_receipt(receipt, destination_keys, destination, allow_unauthenticated, now);
}

fn gate_listing(call: &Arguments<'_>) -> Result<Reply> {
    call.only_with("key", &["destination"])?;
    let (signer, blocked, now) = (Signer::of(call)?, call.flag("blocked")?, call.now()?);
    let report = listing::gate(&call.required("application")?);
    let decision = report.details().decision.as_ref();
    let issued = decision.zip(signer).map(|(decision, signer)| decision.receipt(&signer.at(now))).transpose()?;
    call.reply(&Report::of(
        &report,
        GateView {
            details: report.details(),
            public_listing: decision.and_then(|decision| decision.public(blocked)),
            signed_receipt: issued.as_ref().map(SignedReceipt::from),
        },
    ))
}

fn verify_listing_receipt(call: &Arguments<'_>) -> Result<Reply> {
    let Text(receipt) = call.required("receipt")?;
    call.reply(&Receipt::verify(&receipt, call.destination_or_waiver()?.as_ref(), call.now()?))
}
