//! Agent versions and visual bindings.
//!
//! A proof cannot cross into another language, so an operation that needs one takes the document
//! and judges it again. If that is rejected, so is the operation, for the same reasons.

use clawmark::PrivateKey;
use clawmark::avatar::PackageRef;
use clawmark::binding::{self, LocalVerifier, NewBinding, Profile, Projector};
use clawmark::registry::{AgentVersion, NewVersion};

use super::bundles::verify_beside;
use super::operations;
use crate::arguments::{Arguments, Artifact, Text};
use crate::failure::Result;
use crate::reply::Reply;
use crate::results::{BindingView, LocalView, ProjectView, Report, VersionView};

operations! {
    new_version(package, agent_id, owner, framework, name, bundle, key, peers, policy);
    read_version(version);
    new_binding(version, external_agent_id, adapter_id, adapter_version, lifecycle, compatibility, evidence_ref, lifetime, now);
    bind_package(package, agent_id, agent_version_id, owner, framework, name,
        external_agent_id, adapter_id, adapter_version, lifecycle, compatibility, evidence_ref, lifetime, now);
    parse_binding(profile);
    check_binding(profile, now);
    verify_binding(profile, facts, now);
    verify_local_binding(profile, artifact, runtime_manifest, version, bundle, owners, peers, policy, now);
    project_binding(profile, receipt, blocked, destination_keys, destination, allow_unauthenticated, now);
}

fn new_version(call: &Arguments<'_>) -> Result<Reply> {
    call.only_with("bundle", &["key", "peers", "policy"])?;
    call.only_with("key", &["bundle"])?;
    let (package, key) = (call.required::<PackageRef>("package")?, call.optional::<PrivateKey>("key")?);
    let version = NewVersion::new(call.required("agent_id")?, call.required("owner")?, &package);
    let version = call.apply("framework", version, NewVersion::framework)?;
    let mut version = call.apply("name", version, NewVersion::version)?;

    let bundle = verify_beside(call, || Ok(key.iter().map(PrivateKey::public_key).collect()))?;
    if let Some((bundle, key)) = bundle.as_ref().zip(key.as_ref()) {
        let Some(verified) = bundle.proof() else { return call.reply(&Report::<VersionView>::stopped_by(bundle)) };
        version = version.pin(verified, key);
    }
    call.reply(&VersionView::report(&version.create()))
}

fn read_version(call: &Arguments<'_>) -> Result<Reply> {
    let Text(version) = call.required("version")?;
    call.reply(&VersionView::report(&AgentVersion::parse(&version)))
}

fn new_binding(call: &Arguments<'_>) -> Result<Reply> {
    let Text(version) = call.required("version")?;
    let version = AgentVersion::parse(&version);
    match version.proof() {
        Some(version) => finish_binding(call, NewBinding::of(version)),
        None => call.reply(&Report::<BindingView>::stopped_by(&version)),
    }
}

fn bind_package(call: &Arguments<'_>) -> Result<Reply> {
    let (agent_id, version_id) = (call.required("agent_id")?, call.required("agent_version_id")?);
    let binding = NewBinding::new(agent_id, version_id, call.required("owner")?, &call.required("package")?);
    let binding = call.apply("framework", binding, NewBinding::framework)?;
    finish_binding(call, call.apply("name", binding, NewBinding::version)?)
}

fn finish_binding(call: &Arguments<'_>, binding: NewBinding) -> Result<Reply> {
    call.only_with("adapter_id", &["adapter_version"])?;
    let adapter_version = call.optional("adapter_version")?;
    let binding = call.apply("adapter_id", binding, |binding, id| binding.adapter(id, adapter_version))?;
    let binding = call.apply("external_agent_id", binding, NewBinding::external_agent_id)?;
    let binding = call.apply("lifecycle", binding, |binding, word: &str| binding.lifecycle(word.into()))?;
    let binding = call.apply("compatibility", binding, NewBinding::compatibility)?;
    let binding = call.apply("evidence_ref", binding, NewBinding::evidence_ref)?;
    let binding = call.apply("lifetime", binding, NewBinding::lifetime)?;
    call.reply(&BindingView::report(&binding.create(call.now()?)))
}

fn parse_binding(call: &Arguments<'_>) -> Result<Reply> {
    let Text(profile) = call.required("profile")?;
    call.reply(&BindingView::report(&Profile::parse(&profile)))
}

fn check_binding(call: &Arguments<'_>) -> Result<Reply> {
    let Text(profile) = call.required("profile")?;
    call.reply(&BindingView::report(&binding::check(&profile, call.now()?)))
}

fn verify_binding(call: &Arguments<'_>) -> Result<Reply> {
    let Text(profile) = call.required("profile")?;
    call.reply(&BindingView::report(&binding::verify(&profile, &call.required("facts")?, call.now()?)))
}

fn verify_local_binding(call: &Arguments<'_>) -> Result<Reply> {
    call.only_with("version", &["bundle"])?;
    call.only_with("bundle", &["owners", "peers", "policy"])?;
    let (Text(profile), Artifact(artifact)) = (call.required("profile")?, call.required("artifact")?);
    let Text(runtime_manifest) = call.required("runtime_manifest")?;
    let version = call.optional("version")?.map(|Text(version)| AgentVersion::parse(&version));
    let bundle = verify_beside(call, || call.required("owners"))?;

    let mut verifier = LocalVerifier::new(call.now()?);
    if let Some(report) = &version {
        let Some(version) = report.proof() else { return call.reply(&Report::<LocalView>::stopped_by(report)) };
        verifier = verifier.version(version);
        if let Some(report) = &bundle {
            let Some(bundle) = report.proof() else { return call.reply(&Report::<LocalView>::stopped_by(report)) };
            verifier = verifier.running(version, bundle);
        }
    }
    call.reply(&LocalView::report(&call.blame("artifact", verifier.verify(&profile, artifact, &runtime_manifest))?))
}

fn project_binding(call: &Arguments<'_>) -> Result<Reply> {
    let Text(profile) = call.required("profile")?;
    let receipt = call.optional("receipt")?;
    let destination = if receipt.is_some() { call.destination_or_waiver()? } else { call.destination()? };
    let projector = Projector::new(call.now()?).blocked(call.flag("blocked")?);
    let projector = projector.allow_unauthenticated(call.flag("allow_unauthenticated")?);
    let projector = receipt.iter().fold(projector, |projector, Text(receipt)| projector.receipt(receipt));
    call.reply(&ProjectView::report(&destination.iter().fold(projector, Projector::destination).project(&profile)))
}
