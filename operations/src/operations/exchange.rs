//! The exchange: its bundles, life cycles, approvals and deliveries.

use std::path::Path;

use clawmark::PrivateKey;
use clawmark::exchange::{Approval, Bundle, DeliveryStatus, Describer, ExchangeReport, Receiver, SubmissionStatus};
use clawmark::skill::Policy;

use super::bundles::allowed_places;
use super::{Signer, operations};
use crate::arguments::{Arguments, Draft, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::{ExchangeView, SignedReceipt};

operations! {
    check_exchange_bundle(bundle);
    new_exchange_bundle(folder, draft, key, allow_secrets_at, allow_secrets);
    sign_exchange_bundle(bundle, key);
    advance_submission(status, decision);
    advance_delivery(status, event);
    sign_approval(
        submission_id, bundle_digest, publisher_agent_id, target_agent_id, action, has_content, reviewer, approved_at,
        key, destination, lifetime, now
    );
    check_delivery(bundle, approval, agent_id, destination_keys, destination, situation, action, now);
    receive_delivery(
        bundle, approval, agent_id, destination_keys, destination, situation, action, now, content, out, replace,
        settings
    );
}

fn check_exchange_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let Text(bundle) = call.required("bundle")?;
    call.reply(&ExchangeView::report(&Bundle::check(&bundle)))
}

fn new_exchange_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let (Draft(draft), key) = (call.required("draft")?, call.optional("key")?);
    let allowed = allowed_places(call)?;
    let describer = Describer::new().allow_secrets_at(&allowed).allow_secrets(call.flag("allow_secrets")?);
    let report = call.blame("folder", describer.describe(call.required::<&Path>("folder")?, &draft))?;
    call.reply(&ExchangeView::report(&key.iter().fold(report, signed)))
}

fn sign_exchange_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(bundle), key) = (call.required("bundle")?, call.required("key")?);
    call.reply(&ExchangeView::report(&signed(Bundle::check(&bundle), &key)))
}

/// The verdict on an accepted bundle once `key` has signed it. A rejection stays as it is.
fn signed(report: ExchangeReport, key: &PrivateKey) -> ExchangeReport {
    let document = report.proof().map(|bundle| bundle.clone().signed(key).to_json());
    document.map_or(report, |document| Bundle::check(document.as_bytes()))
}

fn advance_submission(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&call.required::<SubmissionStatus>("status")?.after(call.required("decision")?))
}

fn advance_delivery(call: &Arguments<'_>) -> Result<Reply> {
    call.reply(&call.required::<DeliveryStatus>("status")?.after(call.required("event")?))
}

fn sign_approval(call: &Arguments<'_>) -> Result<Reply> {
    let approval = Approval {
        submission_id: call.required("submission_id")?,
        bundle_digest: call.required("bundle_digest")?,
        publisher_agent_id: call.required("publisher_agent_id")?,
        target_agent_id: call.required("target_agent_id")?,
        action: call.required("action")?,
        has_content: call.required("has_content")?,
        reviewer: call.required::<&str>("reviewer")?.to_owned(),
        approved_at: call.required("approved_at")?,
    };
    let signer = Signer::with(call.required("key")?, call)?;
    call.reply(&SignedReceipt::from(&approval.receipt(&signer.at(call.now()?))?))
}

fn check_delivery(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(bundle), Text(approval)) = (call.required("bundle")?, call.required("approval")?);
    with_receiver(call, |receiver| call.reply(&receiver.check(&bundle, &approval)))
}

fn receive_delivery(call: &Arguments<'_>) -> Result<Reply> {
    call.only_with("out", &["replace"])?;
    let (Text(bundle), Text(approval)) = (call.required("bundle")?, call.required("approval")?);
    let (content, out) = (call.required("content")?, call.optional("out")?.zip(Some(call.if_exists()?)));
    let policy = call.blame("settings", call.optional::<&Path>("settings")?.map(Policy::load).transpose())?;
    with_receiver(call, |receiver| {
        let receiver = policy.iter().fold(receiver.clone(), Receiver::skill_policy);
        call.reply(&call.blame_path(&["out", "content"], receiver.receive(&bundle, &approval, content, out))?)
    })
}

fn with_receiver(call: &Arguments<'_>, judge: impl FnOnce(&Receiver<'_>) -> Result<Reply>) -> Result<Reply> {
    let (agent_id, hub) = (call.required("agent_id")?, call.required_destination()?);
    let situation = call.optional("situation")?.unwrap_or_default();
    judge(&call.apply("action", Receiver::new(&agent_id, &hub, &situation, call.now()?), Receiver::action)?)
}
