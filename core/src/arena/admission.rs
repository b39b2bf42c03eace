//! The destination's decision on a handoff.

use schemars::JsonSchema;
use serde::Serialize;

use super::handoff::{ENVELOPE, open, within_envelope};
use crate::avatar::PackageRef;
use crate::binding::{self, ArenaState, Profile};
use crate::receipt::{Provenance, owner_digest};
use crate::registry::Facts;
use crate::report::Findings;
use crate::{Digest, Id, Report, Timestamp};

/// Proof that a destination's registry agreed with a profile. It is not a marketplace listing.
///
/// It comes from [`admit`], or from a receipt that the destination signed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Admission {
    pub(super) agent_id: Id,
    pub(super) agent_version_id: Id,
    pub(super) avatar_package: PackageRef,
    /// A digest that identifies the owner without naming them.
    pub(super) owner_digest: Option<Digest>,
    /// The protocol that the binding is admitted for.
    pub(super) compatibility_profile: String,
    /// The `.claw` core that the version pins, or null.
    pub(super) core_hash: Option<Digest>,
    /// Not serialised here, because a receipt's seal carries the expiry.
    #[serde(skip)]
    pub(super) expires_at: Timestamp,
}

impl Admission {
    /// The agent's id.
    pub fn agent_id(&self) -> &Id {
        &self.agent_id
    }

    /// The agent version's id.
    pub fn agent_version_id(&self) -> &Id {
        &self.agent_version_id
    }

    /// The avatar that the version binds.
    pub fn avatar_package(&self) -> &PackageRef {
        &self.avatar_package
    }

    /// The protocol that the binding is admitted for.
    pub fn compatibility_profile(&self) -> &str {
        &self.compatibility_profile
    }

    /// The `.claw` core that the version pins.
    pub fn core_hash(&self) -> Option<Digest> {
        self.core_hash
    }

    /// When the admission expires: with the binding's evidence, or with the receipt that it came from.
    pub fn expires_at(&self) -> Timestamp {
        self.expires_at
    }
}

/// The verdict on a handoff, or on an admission receipt.
pub type AdmissionReport = Report<Admission, AdmissionDetails>;

/// The result of checking a handoff or an admission receipt.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Admission")]
#[non_exhaustive]
pub struct AdmissionDetails {
    /// `admitted` if the verdict is accepted, and otherwise `rejected`, whatever the profile claimed.
    pub arena_global: ArenaState,
    /// The admission, if the verdict is accepted.
    pub admission: Option<Admission>,
    /// Who signed the receipt, if a receipt was checked.
    pub receipt: Option<Provenance>,
    /// The admitted profile with `arenaGlobal` set, and nothing else changed.
    pub binding: Option<Profile>,
}

/// Decides a handoff that has reached `destination`, by running [`binding::verify`] against that destination's `facts`.
pub fn admit(envelope: &[u8], destination: &str, facts: &Facts, now: Timestamp) -> AdmissionReport {
    let outcome = ENVELOPE.read(envelope, |envelope| {
        let mut findings = Findings::default();
        let admitted = open(envelope, destination, &mut findings).and_then(|profile| {
            let admitted = binding::check_document_then(profile, now, |profile| decide(profile, facts));
            findings.record(admitted.map_err(|reasons| reasons.into_iter().map(within_envelope).collect::<Findings>()))
        });
        findings.finish(admitted)
    });
    report(outcome.map(|(admission, profile)| (admission, None, Some(profile))))
}

fn decide(profile: Profile, facts: &Facts) -> Result<(Admission, Profile), Findings> {
    let verified = binding::check_against(profile, facts)?;
    let admission = Admission {
        agent_id: verified.agent().agent_id.clone(),
        agent_version_id: verified.agent().agent_version_id.clone(),
        avatar_package: verified.package().clone(),
        compatibility_profile: verified.avatar_package().compatibility_profile.clone(),
        owner_digest: Some(owner_digest(&verified.agent().agent_version_id, &verified.ownership().owner_subject_ref)),
        core_hash: verified.core_hash(),
        expires_at: verified.evidence().expires_at,
    };
    Ok((admission, verified.with_arena_state(&ArenaState::Admitted)?))
}

pub(super) fn report(outcome: Result<(Admission, Option<Provenance>, Option<Profile>), Findings>) -> AdmissionReport {
    let (outcome, arena_global, receipt, binding) = match outcome {
        Ok((admission, receipt, binding)) => (Ok(admission), ArenaState::Admitted, receipt, binding),
        Err(findings) => (Err(findings), ArenaState::Rejected, None, None),
    };
    let admission = outcome.as_ref().ok().cloned();
    Report::new(outcome, AdmissionDetails { arena_global, admission, receipt, binding })
}
