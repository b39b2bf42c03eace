//! The listing gate: a pure function from facts to a decision.

use schemars::JsonSchema;
use serde::Serialize;

use super::decision::Candidate;
use super::fields::{APPROVAL, missing_evidence};
use super::rights::{check_conditions, check_rights};
use super::{Application, Decision, Moderation, ServerState};
use crate::avatar::Lifecycle;
use crate::document::shown;
use crate::json::Object;
use crate::registry::PackageRecord;
use crate::report::Findings;
use crate::{Code, Reason, Report, scan};

/// The gate's verdict. Only an `active` listing is accepted.
pub type GateReport = Report<Decision, GateDetails>;

/// The result of the listing gate.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Gate")]
#[non_exhaustive]
pub struct GateDetails {
    /// The listing's state. It is `review` if only a pending decision of the destination keeps it from being `active`.
    pub state: ServerState,
    /// The decision to sign. Null if the caller owns nothing to list, or if the request holds forbidden content.
    #[schemars(extend("x-if-accepted" = true))]
    pub decision: Option<Decision>,
}

/// Decides a listing.
pub fn gate(application: &Application) -> GateReport {
    let mut findings = scan::scan(&Object::of(application));
    let candidate = if findings.is_empty() { resolve(application, &mut findings) } else { None };
    if let Some(candidate) = &candidate {
        findings.extend_at("/registry/package/lifecycleStatus", candidate.package.check_lifecycle());
        findings.extend_at("/registry/package", candidate.version.check_hashes(&candidate.package.reference));
        findings.extend_at("/registry/package/lifecycleStatus", check_approval(application, candidate.package));
        match check_rights(application, candidate.package) {
            Ok(()) => findings.extend(check_conditions(application, candidate.package)),
            Err(reason) => findings.push(reason),
        }
        findings.extend_at("/activeListingId", check_only_listing(application, candidate));
    }
    findings.extend_at("/moderation", check_moderation(&application.moderation));
    findings.extend(check_evidence(application));

    let state = state_after(&findings);
    // A stranger gets no decision, because a signed rejection could be used against someone else's version.
    let is_a_stranger =
        findings.codes().any(|code| matches!(code, Code::BindingOwnerMismatch | Code::BindingAgentMismatch));
    let decision = candidate.filter(|_| !is_a_stranger).map(|candidate| candidate.decide(state, findings.codes()));
    Report::new(findings.finish(decision.clone()), GateDetails { state, decision })
}

/// Looks up the requested version and its package, and checks who owns the version.
fn resolve<'a>(application: &'a Application, findings: &mut Findings) -> Option<Candidate<'a>> {
    let registry = &application.registry;
    let target = application.agent_id.as_ref().zip(application.agent_version_id.as_ref());
    let unbound = || Reason::new(Code::BindingUnbound, "A listing is of an agent version, never of an avatar alone.");
    let (agent_id, version_id) = findings.record(target.ok_or_else(unbound))?;

    let version = findings.record(registry.version(version_id).map_err(|reason| reason.at("/agentVersionId")))?;
    findings.extend_at("/agentId", version.check_agent(agent_id));
    findings.extend_at("/registry/authenticatedSubject", registry.check_subject_is(&version.owner_subject_ref));
    findings.extend_at("/registry/agentVersion/status", version.check_status());

    let package = version.bound_package().and_then(|(id, package_version)| registry.package(id, package_version));
    let package = findings.record(package.map_err(|reason| reason.at("/registry/package")))?;
    Some(Candidate::new(application, agent_id, version, package))
}

fn check_approval(application: &Application, package: &PackageRecord) -> Option<Reason> {
    (application.commercial && package.lifecycle_status == Lifecycle::Verified)
        .then(|| Reason::new(Code::ListingNotApproved, "The package is verified, but not approved for commercial use."))
}

/// Allows one active listing per version. Applying again for the active listing does not count as a second one.
fn check_only_listing(application: &Application, candidate: &Candidate<'_>) -> Option<Reason> {
    let other = application.active_listing_id.as_ref().filter(|active| **active != candidate.listing_id)?;
    Some(Reason::new(Code::ListingDuplicate, "The agent version already has an active listing.").found(other))
}

fn check_moderation(moderation: &Moderation) -> Option<Reason> {
    match moderation {
        Moderation::Approved => None,
        Moderation::Pending => Some(Reason::new(Code::ListingInReview, "No moderator has decided yet.")),
        other => Some(
            Reason::new(Code::ListingModeration, "Moderation has not approved the listing.")
                .found(shown(&other.as_str().into())),
        ),
    }
}

/// Requires each evidence reference, except that for an approval which has not been given.
fn check_evidence(application: &Application) -> impl Iterator<Item = Reason> {
    let is_due = |key: &&str| *key != APPROVAL || application.moderation == Moderation::Approved;
    application.evidence.lacking().filter(is_due).map(|key| missing_evidence("/evidence", key))
}

fn state_after(findings: &Findings) -> ServerState {
    let only_waiting = findings
        .codes()
        .all(|code| matches!(code, Code::ListingInReview | Code::ListingNotApproved | Code::ListingTermsUnconfirmed));
    match (findings.is_empty(), only_waiting) {
        (true, _) => ServerState::Active,
        (false, true) => ServerState::Review,
        (false, false) => ServerState::Rejected,
    }
}
