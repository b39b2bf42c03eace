//! Results about RFC-0007.

use clawmark::arena::{Admission, AdmissionReport, HandoffReport, Look, Session};
use clawmark::avatar::{Avatar, PackageRef, PackageReport};
use clawmark::binding::{ArenaState, BindingDetails, LocalReport, LocalState, ProjectReport, Readiness, Tie};
use clawmark::listing::{GateDetails, Marketplace, PublicListing};
use clawmark::receipt::Provenance;
use clawmark::registry::{PackageRecord, VersionRecord, VersionReport, VersionStatus};
use clawmark::{Digest, Id, Reason};
use schemars::JsonSchema;
use serde::Serialize;

use super::documents::{KeptEnvelope, KeptPackage, KeptProfile, KeptVersion};
use super::{Report, SignedReceipt};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Package")]
pub(crate) struct PackageView<'a> {
    /// The package, if it is accepted.
    package: Option<KeptPackage<'a>>,
    /// Its model.
    avatar: Option<&'a Avatar>,
    /// The runtime manifest that was made for a new package, if none was given.
    runtime_manifest: Option<String>,
    /// What a registry would hold of it, as `verified`.
    record: Option<PackageRecord>,
}

impl<'a> PackageView<'a> {
    pub(crate) fn report(report: &'a PackageReport, runtime_manifest: Option<String>) -> Report<'a, Self> {
        let (package, avatar) = report.proof().map(|proof| (proof.package().into(), proof.avatar())).unzip();
        Report::of(report, Self { package, avatar, runtime_manifest, record: report.proof().map(Into::into) })
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "Version")]
pub(crate) struct VersionView<'a> {
    /// The version, if it is accepted.
    agent_version: Option<KeptVersion<'a>>,
    /// What a registry would hold of it, as `active`.
    record: Option<VersionRecord>,
}

impl<'a> VersionView<'a> {
    pub(crate) fn report(report: &'a VersionReport) -> Report<'a, Self> {
        let (agent_version, record) =
            report.proof().map(|proof| (proof.into(), proof.record(VersionStatus::Active))).unzip();
        Report::of(report, Self { agent_version, record })
    }
}

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "Binding")]
pub(crate) struct BindingView<'a> {
    /// The profile, if it is accepted.
    binding: Option<KeptProfile<'a>>,
}

impl<'a> BindingView<'a> {
    pub(crate) fn report<Proof>(report: &'a clawmark::Report<Proof, BindingDetails>) -> Report<'a, Self> {
        Report::of(report, Self { binding: report.details().binding.as_ref().map(Into::into) })
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Local")]
pub(crate) struct LocalView<'a> {
    /// `bound` only if the verdict is accepted, whatever the profile claimed.
    local_mite_claw: &'a LocalState,
    /// `ready` likewise.
    home: &'a Readiness,
    /// `ready` likewise.
    office3d: &'a Readiness,
    /// What the avatar was shown to belong to, if it is accepted.
    tie: Option<Tie>,
    /// The running code that the avatar was shown to be tied to, if a bundle was given.
    core_hash: Option<Digest>,
    /// If it is accepted, the profile with these three states set.
    binding: Option<KeptProfile<'a>>,
}

impl<'a> LocalView<'a> {
    pub(crate) fn report(report: &'a LocalReport) -> Report<'a, Self> {
        let details = report.details();
        Report::of(
            report,
            Self {
                local_mite_claw: &details.local_mite_claw,
                home: &details.home,
                office3d: &details.office3d,
                tie: details.tie,
                core_hash: details.core_hash,
                binding: details.binding.as_ref().map(Into::into),
            },
        )
    }
}

impl Default for LocalView<'_> {
    fn default() -> Self {
        let not_ready = &Readiness::NotReady;
        Self {
            local_mite_claw: &LocalState::Unbound,
            home: not_ready,
            office3d: not_ready,
            tie: None,
            core_hash: None,
            binding: None,
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Project")]
pub(crate) struct ProjectView<'a> {
    /// The state, if the verdict is accepted.
    marketplace: Option<&'a Marketplace>,
    /// Whether the receipt was authenticated, or is only well formed.
    receipt: Option<&'a Provenance>,
    /// The profile with its marketplace state and listing set.
    binding: Option<KeptProfile<'a>>,
}

impl<'a> ProjectView<'a> {
    pub(crate) fn report(report: &'a ProjectReport) -> Report<'a, Self> {
        let details = report.details();
        let binding = details.binding.as_ref().map(Into::into);
        Report::of(
            report,
            Self { marketplace: details.marketplace.as_ref(), receipt: details.receipt.as_ref(), binding },
        )
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Gate")]
pub(crate) struct GateView<'a> {
    #[serde(flatten)]
    pub(crate) details: &'a GateDetails,
    /// What anyone may see. A rejected listing has none.
    pub(crate) public_listing: Option<PublicListing>,
    /// The receipt, in whichever state the listing is, if a key was given.
    pub(crate) signed_receipt: Option<SignedReceipt<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Handoff")]
pub(crate) struct HandoffView<'a> {
    /// The envelope, if the profile is accepted.
    envelope: Option<KeptEnvelope<'a>>,
}

impl<'a> HandoffView<'a> {
    pub(crate) fn report(report: &'a HandoffReport) -> Report<'a, Self> {
        Report::of(report, Self { envelope: report.proof().map(Into::into) })
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Admission")]
pub(crate) struct AdmissionView<'a> {
    /// `admitted` if the verdict is accepted, and otherwise `rejected`, whatever the profile claimed.
    arena_global: &'a ArenaState,
    /// What was admitted.
    admission: Option<&'a Admission>,
    /// Who signed the receipt, where one was judged.
    receipt: Option<&'a Provenance>,
    /// The admitted profile with `arenaGlobal` set.
    binding: Option<KeptProfile<'a>>,
    /// The receipt for a handoff that was admitted, if a key was given.
    signed_receipt: Option<SignedReceipt<'a>>,
}

impl<'a> AdmissionView<'a> {
    pub(crate) fn report(report: &'a AdmissionReport, signed_receipt: Option<SignedReceipt<'a>>) -> Report<'a, Self> {
        let details = report.details();
        Report::of(
            report,
            Self {
                arena_global: &details.arena_global,
                admission: report.proof(),
                receipt: details.receipt.as_ref(),
                binding: details.binding.as_ref().map(Into::into),
                signed_receipt,
            },
        )
    }
}

/// One competitor's look. It has no verdict: an agent competes with an avatar or without one.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Session")]
pub(crate) struct SessionView<'a> {
    /// The agent.
    agent_id: &'a Id,
    /// The version that competes.
    agent_version_id: &'a Id,
    /// What to draw.
    look: LookWord,
    /// The avatar, unless the look is the default.
    avatar_package: Option<&'a PackageRef>,
    /// Why a receipt that was offered did not count.
    reasons: &'a [Reason],
}

/// The destination's own default, or the avatar that the version was admitted with.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Look")]
enum LookWord {
    Default,
    Avatar,
}

impl<'a> From<&'a Session> for SessionView<'a> {
    fn from(session: &'a Session) -> Self {
        let (look, avatar_package) = match &session.look {
            Look::Default => (LookWord::Default, None),
            Look::Avatar(package) => (LookWord::Avatar, Some(package)),
        };
        let Session { agent_id, agent_version_id, reasons, .. } = session;
        Self { agent_id, agent_version_id, look, avatar_package, reasons }
    }
}
