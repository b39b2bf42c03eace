//! `.claw` bundles.

use std::path::Path;

use clawmark::bundle::{self, BundleReport, Checkpoint, NewAgent, Packer, Policy, Trust, Verifier};
use clawmark::{KeyList, PrivateKey};

use super::{entropy, operations};
use crate::arguments::{Arguments, Artifact, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::{BatchView, BundleView};

operations! {
    verify_bundle(data, owners, peers, policy, after, refuse_early, threads);
    verify_bundles(bundles, owners, peers, policy, refuse_early, threads);
    unpack_bundle(data, out, owners, peers, policy, after, refuse_early, replace, threads);
    inspect_bundle(data, threads);
    check_policy(manifest, policy);
    new_agent(folder, name, owner, now);
    pack_bundle(folder, out, key, replace, allow_secrets_at, allow_secrets, resign, now, threads);
    repack_bundle(folder, out, key, sender, replace, allow_secrets_at, allow_secrets, resign, now, threads);
}

fn verify_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let Artifact(data) = call.required("data")?;
    let report = with_verifier(call, |verifier| call.blame("data", verifier.verify(data)))?;
    call.reply(&BundleView::report(&report, report.proof()))
}

fn verify_bundles(call: &Arguments<'_>) -> Result<Reply> {
    let bundles = call.each("bundles")?.into_iter().map(|Artifact(bundle)| bundle);
    let (trust, policy) = standards(call, call.required("owners")?)?;
    let verifier = Verifier::new(&trust).policy(&policy).refuse_early(call.flag("refuse_early")?);
    let batch = call.blame("bundles", verifier.work(call.work_on_every_core()?).verify_all(bundles))?;
    call.reply(&BatchView::report(&batch))
}

fn unpack_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let (Artifact(data), out) = (call.required("data")?, call.required::<&Path>("out")?);
    let report = with_verifier(call, |verifier| {
        call.blame_path(&["data", "out"], verifier.unpack(data, out, call.if_exists()?))
    })?;
    call.reply(&BundleView::unpacked(&report))
}

fn inspect_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let Artifact(data) = call.required("data")?;
    call.reply(&call.blame("data", bundle::inspect(data, call.work()?))?)
}

fn check_policy(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(manifest), policy) = (call.required("manifest")?, call.optional::<Policy>("policy")?);
    call.reply(&policy.unwrap_or_default().check_manifest(&manifest))
}

pub(super) fn with_verifier<T>(call: &Arguments<'_>, judge: impl FnOnce(&Verifier<'_>) -> Result<T>) -> Result<T> {
    let (trust, policy) = standards(call, call.required("owners")?)?;
    let earlier_hop: Option<Checkpoint> = call.optional("after")?;
    let verifier = Verifier::new(&trust).policy(&policy).refuse_early(call.flag("refuse_early")?).work(call.work()?);
    judge(&earlier_hop.iter().fold(verifier, Verifier::after))
}

fn standards(call: &Arguments<'_>, owners: KeyList) -> Result<(Trust, Policy)> {
    Ok((call.trust(owners)?, call.optional("policy")?.unwrap_or_default()))
}

/// The verdict on the `bundle` that an operation takes beside its main input.
pub(super) fn verify_beside(
    call: &Arguments<'_>,
    owners: impl FnOnce() -> Result<KeyList>,
) -> Result<Option<BundleReport>> {
    let Some(Artifact(bundle)) = call.optional("bundle")? else { return Ok(None) };
    let (trust, policy) = standards(call, owners()?)?;
    call.blame("bundle", Verifier::new(&trust).policy(&policy).verify(bundle)).map(Some)
}

fn new_agent(call: &Arguments<'_>) -> Result<Reply> {
    let agent = NewAgent::new(call.required::<&str>("name")?, call.required("owner")?, call.now()?, entropy()?);
    call.blame("folder", agent.create(call.required::<&Path>("folder")?))?;
    call.reply(&agent.id())
}

fn pack_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let key = call.required("key")?;
    let (folder, out): (&Path, &Path) = (call.required("folder")?, call.required("out")?);
    let allowed = allowed_places(call)?;
    call.reply(&call.blame_path(&["out", "folder"], packer(call, &key, &allowed)?.pack(folder, out))?)
}

fn repack_bundle(call: &Arguments<'_>) -> Result<Reply> {
    let (key, sender) = (call.required("key")?, call.required("sender")?);
    let (folder, out): (&Path, &Path) = (call.required("folder")?, call.required("out")?);
    let allowed = allowed_places(call)?;
    call.reply(&call.blame_path(&["out", "folder"], packer(call, &key, &allowed)?.repack(folder, out, &sender))?)
}

fn packer<'k>(call: &Arguments<'_>, key: &'k PrivateKey, allowed: &'k [String]) -> Result<Packer<'k>> {
    let packer = Packer::new(key, call.now()?).work(call.work()?).resign(call.flag("resign")?);
    Ok(packer.if_exists(call.if_exists()?).allow_secrets_at(allowed).allow_secrets(call.flag("allow_secrets")?))
}

pub(super) fn allowed_places(call: &Arguments<'_>) -> Result<Vec<String>> {
    Ok(call.optional("allow_secrets_at")?.unwrap_or_default())
}
