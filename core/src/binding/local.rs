//! The local verifier: are the files that this client holds the ones that were bound?

use schemars::JsonSchema;
use serde::Serialize;

use super::destinations::{HOME, LOCAL_MITE_CLAW, OFFICE_3D};
use super::verify::check_version;
use super::{LocalState, Profile, Readiness, check_then, derefs_to_profile};
use crate::avatar::{Avatar, Files};
use crate::bundle::VerifiedBundle;
use crate::registry::{AgentVersion, VersionStatus};
use crate::report::Findings;
use crate::{Code, Digest, Error, Input, Reason, Report, Timestamp};

/// The local verifier's verdict.
pub type LocalReport = Report<LocalBinding, LocalDetails>;

/// What the three local destinations may show. It has no word for the marketplace or Arena.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Local")]
#[non_exhaustive]
pub struct LocalDetails {
    /// `bound` only if the verdict is accepted, whatever the profile claimed.
    pub local_mite_claw: LocalState,
    /// `ready` likewise.
    pub home: Readiness,
    /// `ready` likewise.
    pub office3d: Readiness,
    /// The running code that the avatar was shown to be tied to, if a bundle was given.
    pub core_hash: Option<Digest>,
    /// If it is accepted, the profile with these three states set, and all else as it was.
    pub binding: Option<Profile>,
}

/// Proof that a current profile binds the very bytes that were hashed. It is neither a listing nor an admission.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LocalBinding {
    profile: Profile,
    avatar: Avatar,
}

derefs_to_profile!(LocalBinding);

impl LocalBinding {
    /// The model that was hashed.
    pub fn avatar(&self) -> &Avatar {
        &self.avatar
    }
}

/// Holds a profile against an avatar's files, and if you have them, its agent version and running code.
#[derive(Debug, Clone)]
#[must_use]
pub struct LocalVerifier<'a> {
    now: Timestamp,
    version: Option<&'a AgentVersion>,
    bundle: Option<&'a VerifiedBundle>,
}

impl<'a> LocalVerifier<'a> {
    /// A verifier at the moment `now`.
    pub fn new(now: Timestamp) -> Self {
        Self { now, version: None, bundle: None }
    }

    /// Also requires that the profile names this version, and says what it says.
    pub fn version(self, version: &'a AgentVersion) -> Self {
        Self { version: Some(version), ..self }
    }

    /// As [`Self::version`], and also requires that the version pins this bundle's core.
    pub fn running(self, version: &'a AgentVersion, bundle: &'a VerifiedBundle) -> Self {
        Self { bundle: Some(bundle), ..self.version(version) }
    }

    /// Judges the profile as [`check`](super::check) does, inspects the model, and hashes both files.
    pub fn verify<'i>(
        &self,
        profile: &[u8],
        artifact: impl Into<Input<'i>>,
        runtime_manifest: &[u8],
    ) -> Result<LocalReport, Error> {
        let files = Files::read(artifact.into(), runtime_manifest)?;
        let outcome = check_then(profile, self.now, |profile| {
            let mut findings = self.check_agent(&profile);
            let avatar = findings.absorb(files.check(profile.package(), "/avatarPackage"));
            Ok(LocalBinding { avatar: findings.conclude(avatar)?, profile: bound_locally(&profile)? })
        });

        let binding = outcome.as_ref().ok().map(|local| local.profile.clone());
        let (local_mite_claw, home) = match binding {
            Some(_) => (LocalState::Bound, Readiness::Ready),
            None => (LocalState::Unbound, Readiness::NotReady),
        };
        let core_hash = binding.as_ref().and(self.bundle).map(|bundle| bundle.integrity().core_hash);
        Ok(Report::new(outcome, LocalDetails { local_mite_claw, office3d: home.clone(), home, core_hash, binding }))
    }

    fn check_agent(&self, profile: &Profile) -> Findings {
        let Some(version) = self.version else { return Findings::default() };
        let (message, named) = ("The profile names another agent version.", &profile.agent().agent_version_id);
        let mut findings = match Reason::unless_equal(Code::BindingUnbound, message, version.id(), named) {
            Some(reason) => reason.at("/agent/agentVersionId").into(),
            // Only a registry knows of a revocation. Offline, the evidence's expiry stands in for it.
            None => check_version(profile, &version.record(VersionStatus::Active)),
        };
        findings.extend(self.bundle.and_then(|bundle| version.mismatch_with(bundle)));
        findings
    }
}

fn bound_locally(profile: &Profile) -> Result<Profile, Findings> {
    profile.edited(|document| {
        document.set_within("destinations", LOCAL_MITE_CLAW, LocalState::Bound.as_str());
        document.set_within("destinations", HOME, Readiness::Ready.as_str());
        document.set_within("destinations", OFFICE_3D, Readiness::Ready.as_str());
    })
}
