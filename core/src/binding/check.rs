//! Check: is the profile well formed and current?

use schemars::JsonSchema;
use serde::Serialize;

use super::read::{PROFILE, read};
use super::{Profile, derefs_to_profile};
use crate::json::Object;
use crate::report::Findings;
use crate::{Report, Timestamp};

/// The verdict on a profile alone.
pub type CheckReport = Report<CheckedProfile, BindingDetails>;

/// The result of checking a binding's profile.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Binding")]
#[non_exhaustive]
pub struct BindingDetails {
    /// The profile, if it is accepted. A rejected profile is never included, because it may hold a secret.
    pub binding: Option<Profile>,
}

/// Proof that a profile was well formed and current. It does not show that any destination has admitted it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckedProfile {
    profile: Profile,
}

derefs_to_profile!(CheckedProfile);

/// Checks whether a profile is well formed and current.
pub fn check(profile: &[u8], now: Timestamp) -> CheckReport {
    let outcome = check_then(profile, now, |profile| Ok(CheckedProfile { profile }));
    let binding = outcome.as_ref().ok().map(|checked| checked.profile.clone());
    Report::new(outcome, BindingDetails { binding })
}

/// Runs [`check`] and then `further`. Returns the value of `further` only if neither finds a reason.
pub(crate) fn check_then<T>(
    profile: &[u8],
    now: Timestamp,
    further: impl FnOnce(Profile) -> Result<T, Findings>,
) -> Result<T, Findings> {
    PROFILE.read(profile, |document| check_document_then(document, now, further))
}

/// [`check_then`] for a profile that arrived inside another document.
pub(crate) fn check_document_then<T>(
    document: Object,
    now: Timestamp,
    further: impl FnOnce(Profile) -> Result<T, Findings>,
) -> Result<T, Findings> {
    let mut findings = Findings::default();
    let value = read(document, Some(now), &mut findings).and_then(|profile| findings.record(further(profile)));
    findings.finish(value)
}
