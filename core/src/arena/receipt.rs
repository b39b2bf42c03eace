//! An admission as a receipt. Unlike a listing receipt it must be signed, because only a registry can admit.

use super::admission::report;
use super::{Admission, AdmissionReport};
use crate::avatar::PackageRef;
use crate::binding::{self, ArenaState, Profile};
use crate::json::read_all;
use crate::receipt::{self, Destination, Issuer, Provenance, RECEIPT, Signed};
use crate::report::Findings;
use crate::{Code, Error, Reason, Timestamp};

const SCHEMA: &str = "clawmark.admission.receipt.v1";

impl Admission {
    /// Signs the admission. The receipt expires no later than the admission does.
    pub fn receipt(&self, issuer: &Issuer<'_>) -> Result<Signed<Self>, Error> {
        issuer.sign(SCHEMA, self.clone(), Some(self.expires_at))
    }

    /// Verifies a stored receipt offline, against the destination's keys.
    pub fn restore(receipt: &[u8], destination: &Destination, now: Timestamp) -> AdmissionReport {
        report(Self::read(receipt, destination, now).map(|(admission, provenance)| (admission, Some(provenance), None)))
    }

    /// Like [`Self::restore`], and also checks that the receipt is for this profile, which becomes `admitted`.
    pub fn project(profile: &[u8], receipt: &[u8], destination: &Destination, now: Timestamp) -> AdmissionReport {
        let mut findings = Findings::default();
        let restored = findings.record(Self::read(receipt, destination, now));
        let projected = findings.record(binding::check_then(profile, now, |profile| {
            restored.iter().try_for_each(|(admission, _)| admission.check_is_for(&profile))?;
            profile.with_arena_state(&ArenaState::Admitted)
        }));
        let outcome = findings.finish(restored.zip(projected));
        report(outcome.map(|((admission, provenance), profile)| (admission, Some(provenance), Some(profile))))
    }

    fn read(receipt: &[u8], destination: &Destination, now: Timestamp) -> Result<(Self, Provenance), Findings> {
        RECEIPT.read(receipt, |document| {
            let provenance = Provenance::of(&document, SCHEMA, Some(destination), now)?;
            let admission = RECEIPT.fields(&document, |root| {
                read_all!(Self {
                    agent_id: root.required("agent_id"),
                    agent_version_id: root.required("agent_version_id"),
                    avatar_package: root.block("avatar_package", PackageRef::read),
                    compatibility_profile: root.non_blank("compatibility_profile"),
                    owner_digest: root.optional("owner_digest"),
                    core_hash: root.optional("core_hash"),
                    expires_at: root.required("expires_at"),
                })
            })?;
            Ok((admission, provenance))
        })
    }

    fn check_is_for(&self, profile: &Profile) -> Result<(), Findings> {
        let mut findings: Findings =
            profile.check_is_of(&self.agent_id, &self.agent_version_id, &Code::BindingUnbound).collect();
        findings.extend(receipt::check_package(&self.avatar_package, profile.package()));
        findings.extend(profile.check_owner_is(&self.agent_version_id, self.owner_digest));
        let (message, claimed) =
            ("The admission is for another protocol.", &profile.avatar_package().compatibility_profile);
        let other_protocol =
            Reason::unless_equal(Code::BindingIncompatible, message, &self.compatibility_profile, claimed);
        findings.extend_at("/avatarPackage/compatibilityProfile", other_protocol);
        findings.into_proof(|| ())
    }
}
