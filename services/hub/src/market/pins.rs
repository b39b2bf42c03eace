//! Tying an agent version to code. The bundle must verify, and the owner must hold the key that signed it.

use std::path::Path;

use clawmark::bundle::{self, BundleReport, Manifest, Policy, Trust, Verifier};
use clawmark::registry::AgentVersion;
use clawmark::request::Request;
use clawmark::{Id, PublicKey, Work};
use clawmark_host::now;

use super::PinnedVersion;
use super::evidence::VerifiedPin;
use crate::api::Refusal;
use crate::{Hub, content};

/// What the bundle's key signs, to prove to the hub called `destination` that whoever sends `version` holds it.
pub fn pin_request(version: &AgentVersion, destination: &str) -> Request {
    Request::new("hub.pin", version.id().as_str(), destination)
}

/// Judges whether a bundle is intact, and `owner`'s.
///
/// A pin is of the core alone and nothing is run, so any relay may have packed it and it may ask for anything.
pub fn verify_for_pin(file: &Path, owner: PublicKey) -> Result<BundleReport, clawmark::Error> {
    let claims = bundle::inspect(file, Work::default())?;
    let trust = Trust::new([owner], [claims.integrity.map_or(owner, |integrity| integrity.hop_pubkey)]);
    let policy = claims.manifest.as_ref().map(granting).unwrap_or_default();
    Verifier::new(&trust).policy(&policy).verify(file)
}

fn granting(manifest: &Manifest) -> Policy {
    let (mut policy, asked) = (Policy::default(), manifest.resources());
    (policy.max_memory_mb, policy.max_cpu_cores) = (asked.memory_mb, asked.cpu_cores);
    (policy.max_disk_mb, policy.max_runtime_seconds) = (asked.disk_mb, asked.max_runtime_seconds);
    (policy.allow_replication, policy.max_hops) = (true, u64::MAX);
    policy.allowed_egress = manifest.permissions().network_egress.iter().cloned().collect();
    policy
}

/// The proof is not remembered: sent again, it can only make the same version for the same owner.
pub(super) async fn check(hub: &Hub, owner: &Id, sent: PinnedVersion) -> Result<(AgentVersion, VerifiedPin), Refusal> {
    let PinnedVersion { document, bundle_sha256, proof } = sent;
    let version = AgentVersion::parse(document.as_bytes()).into_result()?;
    let pin =
        version.pin().ok_or_else(|| Refusal::invalid("body", "/document", "missing", "The version pins no code."))?;
    let (core_hash, owner_key) = (pin.core_hash, pin.owner_key);
    pin_request(&version, &hub.name).verify(proof.as_bytes(), owner_key, now()?).into_result()?;

    let file = content::copy_of(hub, owner, bundle_sha256, "the bundle").await?;
    let bundle = super::verify(hub, move || verify_for_pin(file.path(), owner_key)).await?.into_result()?;
    version.check_bundle(&bundle).into_result()?;
    Ok((version, VerifiedPin { bundle_sha256, core_hash, owner_key, proof }))
}
