//! Handoffs, admissions and sessions.

use clawmark::arena::{self, Admission, Session};

use super::{Signer, operations};
use crate::arguments::{Arguments, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::{AdmissionView, HandoffView, SessionView, SignedReceipt};

operations! {
    new_handoff(profile, destination, now);
    admit_handoff(envelope, destination, facts, key, lifetime, now);
    verify_admission_receipt(receipt, destination_keys, destination, profile, now);
    session_look(agent_id, agent_version_id, receipt, destination_keys, destination, now);
}

fn new_handoff(call: &Arguments<'_>) -> Result<Reply> {
    let Text(profile) = call.required("profile")?;
    call.reply(&HandoffView::report(&arena::handoff(&profile, call.required("destination")?, call.now()?)))
}

fn admit_handoff(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(envelope), signer, now) = (call.required("envelope")?, Signer::of(call)?, call.now()?);
    let report = arena::admit(&envelope, call.required("destination")?, &call.required("facts")?, now);
    let issued =
        report.proof().zip(signer).map(|(admission, signer)| admission.receipt(&signer.at(now))).transpose()?;
    call.reply(&AdmissionView::report(&report, issued.as_ref().map(SignedReceipt::from)))
}

fn verify_admission_receipt(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(receipt), destination, now) = (call.required("receipt")?, call.required_destination()?, call.now()?);
    let report = match call.optional("profile")? {
        Some(Text(profile)) => Admission::project(&profile, &receipt, &destination, now),
        None => Admission::restore(&receipt, &destination, now),
    };
    call.reply(&AdmissionView::report(&report, None))
}

fn session_look(call: &Arguments<'_>) -> Result<Reply> {
    let (agent_id, version_id, now) = (call.required("agent_id")?, call.required("agent_version_id")?, call.now()?);
    let session = match call.optional("receipt")? {
        Some(Text(receipt)) => {
            Session::from_receipt(agent_id, version_id, &receipt, &call.required_destination()?, now)
        }
        None => call.destination().map(|_| Session::new(agent_id, version_id, None, now))?,
    };
    call.reply(&SessionView::from(&session))
}
